#include "bindings.hpp"
#include "suffice/network_reduction.hpp"

namespace suffice::bindings {
namespace {

void bind_network(py::module_& module) {
  py::native_enum<NetworkLoss>(module, "NetworkLoss", "enum.Enum")
      .value("mean", NetworkLoss::mean)
      .value("distribution", NetworkLoss::distribution)
      .value("poisson", NetworkLoss::poisson)
      .value("cox", NetworkLoss::cox)
      .finalize();
  Class<HeldOutFit>(module, "HeldOutFit")
      .attribute("train", [](const HeldOutFit& f) { return to_numpy(f.fold.train); })
      .attribute("test", [](const HeldOutFit& f) { return to_numpy(f.fold.test); })
      .attribute("outputs", &HeldOutFit::outputs)
      .attribute("directions", &HeldOutFit::directions);
  using Fit = NetworkReductionFit;
  Class<Fit, Reduction>(module, "NetworkReductionFit")
      .attribute("losses", &Fit::losses)
      .attribute("link", [](const Fit& f) { return f.link; })
      .attribute("full_loss", &Fit::full_loss)
      .attribute("held_out", &Fit::held_out)
      .attribute("principal_scores", &Fit::principal_scores)
      .def("predict", [](const Fit& f, py::handle scores) {
        return to_numpy(predict(f.link, view_of(scores)));
      });
  module.def("fit_network_reduction",
             [](py::handle rows, Index n_components, Index max_components, py::handle start,
                NetworkLoss loss, py::handle offset, bool predicts, py::handle cv, double effort,
                std::uint64_t seed, py::handle progress) {
               const WideData data = wide_rows_of(rows);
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
