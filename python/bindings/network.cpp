#include "bindings.hpp"
#include "suffice/network_reduction.hpp"

namespace suffice::bindings {
namespace {

void bind_network(py::module_& module) {
  py::enum_<NetworkLoss>(module, "NetworkLoss")
      .value("mean", NetworkLoss::mean)
      .value("distribution", NetworkLoss::distribution)
      .value("poisson", NetworkLoss::poisson)
      .value("cox", NetworkLoss::cox);
  py::class_<HeldOutFit>(module, "HeldOutFit")
      .def_property_readonly("train", [](const HeldOutFit& f) { return to_numpy(f.fold.train); })
      .def_property_readonly("test", [](const HeldOutFit& f) { return to_numpy(f.fold.test); })
      .def_property_readonly("outputs", numpy_of<HeldOutFit>(&HeldOutFit::outputs))
      .def_property_readonly("directions", numpy_of<HeldOutFit>(&HeldOutFit::directions));
  using Fit = NetworkReductionFit;
  py::class_<Fit, Reduction>(module, "NetworkReductionFit")
      .def_property_readonly("losses", numpy_of<Fit>(&Fit::losses))
      .def_property_readonly("link", [](const Fit& f) { return f.link; })
      .def_readonly("full_loss", &Fit::full_loss)
      .def_readonly("held_out", &Fit::held_out)
      .def_readonly("principal_scores", &Fit::principal_scores)
      .def("predict", [](const Fit& f, py::handle scores) {
        return to_numpy(predict(f.link, view_of(scores)));
      });
  module.def("fit_network_reduction",
             [](py::handle rows, Index n_components, Index max_components, py::handle start,
                NetworkLoss loss, py::handle offset, bool predicts, py::handle cv, double effort,
                std::uint64_t seed, py::handle progress) {
               WideData data = wide_data_of(rows);
               data.censored = rows.attr("censored").cast<bool>();
               NetworkReductionOptions options{n_components, max_components, view_of(start)};
               options.training = {loss, view_of(offset), {}, {}, effort, seed};
               options.predicts = predicts;
               if (!cv.is_none()) options.training.cv = cv_of(cv);
               return with_context(
                   [&](const Context& context) { return fit(options, data, context); }, progress);
             });
}

const Registration network_registration(bind_network);

}  // namespace
}  // namespace suffice::bindings
