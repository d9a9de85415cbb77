#include "suffice/envelopes.hpp"

#include "bindings.hpp"
#include "suffice/envelopes.hpp"

namespace suffice::bindings {
namespace {

void bind_envelopes(py::module_& module) {
  py::enum_<EnvelopeModel>(module, "EnvelopeModel")
      .value("response", EnvelopeModel::response)
      .value("predictor", EnvelopeModel::predictor)
      .value("logistic", EnvelopeModel::logistic)
      .value("poisson", EnvelopeModel::poisson)
      .value("cox", EnvelopeModel::cox);
  py::enum_<EnvelopeCriterion>(module, "EnvelopeCriterion")
      .value("guarded_bic", EnvelopeCriterion::guarded_bic)
      .value("bic", EnvelopeCriterion::bic)
      .value("aic", EnvelopeCriterion::aic)
      .value("likelihood_ratio", EnvelopeCriterion::likelihood_ratio)
      .value("cross_validation", EnvelopeCriterion::cross_validation);
  py::enum_<Ties>(module, "Ties").value("efron", Ties::efron).value("breslow", Ties::breslow);
  py::class_<EnvelopeOptions>(module, "EnvelopeOptions")
      .def(py::init([](EnvelopeModel model, Index n_components, EnvelopeCriterion criterion,
                       Index most, double level, py::handle cv, bool scale) {
        return EnvelopeOptions{model, n_components, criterion, most, level, cv_of(cv), scale};
      }))
      .def_readwrite("n_components", &EnvelopeOptions::n_components)
      .def_readwrite("features", &EnvelopeOptions::features)
      .def_readwrite("ties", &EnvelopeOptions::ties)
      .def_readwrite("seed", &EnvelopeOptions::seed);
  py::class_<EnvelopeFit>(module, "EnvelopeFit")
      .def_readonly("reduction", &EnvelopeFit::reduction)
      .def_readonly("freedom", &EnvelopeFit::freedom)
      .def_readonly("log_likelihood", &EnvelopeFit::log_likelihood)
      .def_readonly("ordinary_log_likelihood", &EnvelopeFit::ordinary_log_likelihood)
      .def_readonly("sample_size", &EnvelopeFit::sample_size)
      .def_readonly("separated", &EnvelopeFit::separated)
      .def_property_readonly("centre",
                             [](const EnvelopeFit& f) { return to_numpy(f.predictor.centre); })
      .def_property_readonly(
          "coefficients", [](const EnvelopeFit& f) { return to_numpy(f.predictor.coefficients); })
      .def_property_readonly("intercepts",
                             [](const EnvelopeFit& f) { return to_numpy(f.predictor.intercepts); })
      .def_property_readonly(
          "rivals",
          [](const EnvelopeFit& f) {
            py::list rivals;
            for (const EnvelopeRival& rival : f.rivals) {
              rivals.append(py::make_tuple(to_numpy(rival.coefficients),
                                           to_numpy(rival.interval_errors), rival.deficit));
            }
            return rivals;
          })
      .def_property_readonly("standard_errors",
                             numpy_of<EnvelopeFit>(&EnvelopeFit::standard_errors))
      .def_property_readonly("interval_errors",
                             numpy_of<EnvelopeFit>(&EnvelopeFit::interval_errors))
      .def_property_readonly("ordinary_coefficients",
                             numpy_of<EnvelopeFit>(&EnvelopeFit::ordinary_coefficients))
      .def_property_readonly("ordinary_standard_errors",
                             numpy_of<EnvelopeFit>(&EnvelopeFit::ordinary_standard_errors))
      .def_property_readonly("log_likelihoods",
                             numpy_of<EnvelopeFit>(&EnvelopeFit::log_likelihoods))
      .def_property_readonly("parameters", numpy_of<EnvelopeFit>(&EnvelopeFit::parameters))
      .def_property_readonly("criterion_values",
                             numpy_of<EnvelopeFit>(&EnvelopeFit::criterion_values))
      .def_property_readonly("event_times", numpy_of<EnvelopeFit>(&EnvelopeFit::event_times))
      .def_property_readonly("cumulative_hazard",
                             numpy_of<EnvelopeFit>(&EnvelopeFit::cumulative_hazard));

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
