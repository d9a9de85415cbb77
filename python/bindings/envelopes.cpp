#include "suffice/envelopes.hpp"

#include "bindings.hpp"

namespace suffice::bindings {
namespace {

void bind_envelopes(py::module_& module) {
  py::native_enum<EnvelopeModel>(module, "EnvelopeModel", "enum.Enum")
      .value("response", EnvelopeModel::response)
      .value("predictor", EnvelopeModel::predictor)
      .value("logistic", EnvelopeModel::logistic)
      .value("poisson", EnvelopeModel::poisson)
      .value("cox", EnvelopeModel::cox)
      .finalize();
  py::native_enum<EnvelopeCriterion>(module, "EnvelopeCriterion", "enum.Enum")
      .value("guarded_bic", EnvelopeCriterion::guarded_bic)
      .value("bic", EnvelopeCriterion::bic)
      .value("aic", EnvelopeCriterion::aic)
      .value("likelihood_ratio", EnvelopeCriterion::likelihood_ratio)
      .value("cross_validation", EnvelopeCriterion::cross_validation)
      .finalize();
  py::native_enum<Ties>(module, "Ties", "enum.Enum")
      .value("efron", Ties::efron)
      .value("breslow", Ties::breslow)
      .finalize();
  Class<EnvelopeOptions>(module, "EnvelopeOptions")
      .def(py::init([](EnvelopeModel model, Index n_components, EnvelopeCriterion criterion,
                       Index most, double level, py::handle cv, bool scale) {
        return EnvelopeOptions{model, n_components, criterion, most, level, cv_of(cv), scale};
      }))
      .def_readwrite("n_components", &EnvelopeOptions::n_components)
      .def_readwrite("features", &EnvelopeOptions::features)
      .def_readwrite("ties", &EnvelopeOptions::ties)
      .def_readwrite("seed", &EnvelopeOptions::seed);
  Class<EnvelopeFit>(module, "EnvelopeFit")
      .attribute("reduction", &EnvelopeFit::reduction)
      .attribute("freedom", &EnvelopeFit::freedom)
      .attribute("log_likelihood", &EnvelopeFit::log_likelihood)
      .attribute("ordinary_log_likelihood", &EnvelopeFit::ordinary_log_likelihood)
      .attribute("sample_size", &EnvelopeFit::sample_size)
      .attribute("separated", &EnvelopeFit::separated)
      .attribute("centre", [](const EnvelopeFit& f) { return to_numpy(f.predictor.centre); })
      .attribute("coefficients",
                 [](const EnvelopeFit& f) { return to_numpy(f.predictor.coefficients); })
      .attribute("intercepts",
                 [](const EnvelopeFit& f) { return to_numpy(f.predictor.intercepts); })
      .attribute("rivals",
                 [](const EnvelopeFit& f) {
                   py::list rivals;
                   for (const EnvelopeRival& rival : f.rivals) {
                     rivals.append(py::make_tuple(to_numpy(rival.coefficients),
                                                  to_numpy(rival.interval_errors), rival.deficit));
                   }
                   return rivals;
                 })
      .attribute("standard_errors", &EnvelopeFit::standard_errors)
      .attribute("interval_errors", &EnvelopeFit::interval_errors)
      .attribute("ordinary_coefficients", &EnvelopeFit::ordinary_coefficients)
      .attribute("ordinary_standard_errors", &EnvelopeFit::ordinary_standard_errors)
      .attribute("log_likelihoods", &EnvelopeFit::log_likelihoods)
      .attribute("parameters", &EnvelopeFit::parameters)
      .attribute("criterion_values", &EnvelopeFit::criterion_values)
      .attribute("event_times", &EnvelopeFit::event_times)
      .attribute("cumulative_hazard", &EnvelopeFit::cumulative_hazard);

  module.def("fit_envelope", [](py::handle rows, const EnvelopeOptions& options) {
    const Data data = data_of(rows);
    return with_context([&](const Context& context) { return fit(options, data, context); });
  });
  module.def(
      "bootstrap_envelope", [](py::handle rows, const EnvelopeOptions& options, Index resamples,
                               bool residuals, std::uint64_t seed, py::handle progress) {
        const Data data = data_of(rows);
        return to_numpy(with_context(
            [&](const Context& context) {
              return bootstrap_envelope(data, options, {resamples, residuals, seed}, context);
            },
            progress));
      });
  module.def("concordance", [](py::handle rows) {
    const Data data = data_of(rows);
    return without_gil([&] { return concordance(data); });
  });
}

const Registration envelopes_registration(bind_envelopes);

}  // namespace
}  // namespace suffice::bindings
