#include "suffice/prediction.hpp"
#include "bindings.hpp"
#include "suffice/model.hpp"
#include "suffice/training_region.hpp"
#include "suffice/wide.hpp"

namespace suffice::bindings {
namespace {

// A part of a model pickles as the text of a file that holds nothing else.
template <class Part>
auto pickled_as(std::optional<Part> Model::* part) {
  return py::pickle(
      [part](const Part& value) {
        Model model;
        model.python = "{}";
        model.*part = value;
        if (model.probabilities) model.classes.resize(model.probabilities->outputs());
        return to_json(model);
      },
      [part](const std::string& text) { return (from_json(text).*part).value(); });
}

// Runs work(the view of `values`, a context) without the GIL.
template <class Work>
auto on_view(py::handle values, Work work) {
  const MatrixView view = view_of(values);
  return with_context([&](const Context& context) { return work(view, context); });
}

py::array_t<double> predicted(const FittedLink& link, py::handle scores) {
  return to_numpy(
      on_view(scores, [&](auto& x, auto& context) { return predict(link, x, context); }));
}

void bind_links(py::module_& module) {
  py::native_enum<LinkKind>(module, "LinkKind", "enum.Enum")
      .value("linear", LinkKind::linear)
      .value("surface", LinkKind::surface)
      .value("network", LinkKind::network)
      .value("kernel", LinkKind::kernel)
      .value("auto", LinkKind::best)
      .finalize();
  Class<FittedLink>(module, "FittedLink")
      .attribute("seen_lower", &FittedLink::seen_lower)
      .attribute("seen_upper", &FittedLink::seen_upper)
      .attribute("exponential", &FittedLink::exponential)
      .attribute("members",
                 [](const FittedLink& link) {
                   std::vector<std::pair<LinkKind, double>> members;
                   for (const LinkMember& member : link.members)
                     members.emplace_back(kind_of(member), member.weight);
                   return members;
                 })
      .def("predict", &predicted)
      .def(pickled_as(&Model::probabilities));
  Class<Regression>(module, "Regression")
      .attribute("mean", &Regression::mean)
      .attribute("n_errors", [](const Regression& r) { return r.quantiles.rows; })
      .def("predict_interval",
           [](const Regression& regression, py::handle scores, double level, py::handle offset) {
             const MatrixView offsets = view_of(offset);
             const auto bounds = on_view(scores, [&](auto& x, auto& context) {
               return predict_interval(regression, x, level, context, offsets);
             });
             return py::make_tuple(to_numpy(bounds.first), to_numpy(bounds.second));
           })
      .def(pickled_as(&Model::regression));
  Class<Survival>(module, "Survival")
      .attribute("risk", &Survival::risk)
      .def("curves",
           [](const Survival& survival, py::handle scores, py::handle given) {
             const std::vector<double> times = values_of(given);
             return to_numpy(on_view(scores, [&](auto& x, auto& context) {
               return predict_survival(survival, x, times, context);
             }));
           })
      .def(pickled_as(&Model::survival));
  Class<TrainingRegion>(module, "TrainingRegion")
      .def(py::init([](py::handle rows, py::handle given) {
        const MatrixView weights = view_of(given);
        const auto fit_to = [&](const auto& x) {
          return with_context(
              [&](const Context& on) { return fit_training_region(x, weights, on); });
        };
        return py::hasattr(rows, "row_of") ? fit_to(sparse_view_of(rows)) : fit_to(view_of(rows));
      }))
      .def("distances",
           [](const TrainingRegion& region, py::handle rows) {
             return to_numpy(
                 on_view(rows, [&](auto& x, auto& on) { return distances(region, x, on); }));
           })
      .def(pickled_as(&Model::region));
}

// `refit` takes a fold's number and training weights, and returns all scores, or None if those rows
// are too few.
Refit refit_of(py::handle refit) {
  if (refit.is_none()) return {};
  return [refit](Index number, const Fold& fold) {
    return with_gil([&] {
      const py::object scores = refit(number, to_numpy(fold.train));
      if (scores.is_none()) throw InsufficientData("Too few rows are left to fit.");
      return array_of(scores);
    });
  };
}

// From a suffice.prediction._link.LinkSettings, which must outlive them.
LinkOptions options_of(py::handle settings) {
  LinkOptions options;
  options.kind = settings.attr("kind").cast<LinkKind>();
  options.constant = settings.attr("constant").cast<bool>();
  options.bandwidth = settings.attr("bandwidth").cast<double>();
  options.cv = cv_of(settings.attr("cv"));
  for (const py::handle fold : settings.attr("folds"))
    options.folds.push_back({values_of(fold[py::int_(0)]), values_of(fold[py::int_(1)])});
  options.refit = refit_of(settings.attr("refit"));
  options.offsets = view_of(settings.attr("offset"));
  options.gradients = view_of(settings.attr("gradients"));
  options.censored = settings.attr("censored").cast<bool>();
  options.seed = settings.attr("seed").cast<std::uint64_t>();
  if (const py::object given = settings.attr("given"); !given.is_none()) {
    options.given = {given.cast<FittedLink>(), {}};
    for (const py::handle predictions : settings.attr("given_held_out"))
      options.given->held_out.push_back(array_of(predictions));
  }
  return options;
}

void bind_fitting(py::module_& module) {
  Class<LinkFit>(module, "LinkFit")
      .def(py::init([](py::handle rows, py::handle settings, py::handle progress) {
        const Data data = data_of(rows);
        const LinkOptions options = options_of(settings);
        return with_context(
            [&](const Context& context) { return fit_link(data, options, context); }, progress);
      }))
      .attribute("link", [](const LinkFit& fit) { return fit.link; })
      .attribute("loss", &LinkFit::loss)
      .attribute("constant_loss", &LinkFit::constant_loss)
      .attribute("rows", &LinkFit::rows)
      .attribute("weights", &LinkFit::weights)
      .attribute("predictions", &LinkFit::predictions)
      .attribute("candidates",
                 [](const LinkFit& fit) {
                   std::vector<std::pair<LinkKind, double>> losses;
                   for (const LinkFit::Candidate& candidate : fit.candidates)
                     losses.emplace_back(candidate.kind, candidate.loss);
                   return losses;
                 })
      .def("regression",
           [](const LinkFit& fit, py::handle rows, py::handle settings, bool intervals) {
             const Data data = data_of(rows);
             const LinkOptions options = options_of(settings);
             LinkFit bare;
             if (!intervals) bare.link = fit.link;
             return with_context([&](const Context& context) {
               return regression_of(intervals ? fit : bare, data, options, context);
             });
           })
      .def("survival", [](const LinkFit& fit, py::handle rows) {
        const Data data = data_of(rows);
        return with_context(
            [&](const Context& context) { return survival_of(fit, data, context); });
      });
  module.def("martingale_residuals", [](py::handle y, py::handle weights, Index count) {
    return to_numpy(martingale_residuals(view_of(y), view_of(weights), count));
  });
}

void bind_smoother(py::module_& module) {
  Class<Smoothed>(module, "Smoothed")
      .attribute("values", &Smoothed::values)
      .attribute("leave_one_out", &Smoothed::leave_one_out)
      .attribute("gradients", &Smoothed::gradients)
      .attribute("bandwidth", &Smoothed::bandwidth)
      .attribute("surface", [](const Smoothed& s) { return FittedLink(s.surface); });
  module.def("smooth", [](py::handle rows, double bandwidth, std::uint64_t seed) {
    const Data data = data_of(rows);
    return with_context(
        [&](const Context& context) { return smooth(data, {bandwidth, seed}, context); });
  });
  module.def("fit_surface",
             [](py::handle rows, double bandwidth, std::uint64_t seed, Index tuning_rows) {
               const Data data = data_of(rows);
               return with_context([&](const Context& context) {
                 return FittedLink(fit_surface(data, {bandwidth, seed, tuning_rows}, context));
               });
             });
}

const Registration prediction_registration([](py::module_& module) {
  bind_links(module);
  bind_fitting(module);
  bind_smoother(module);
});

}  // namespace
}  // namespace suffice::bindings
