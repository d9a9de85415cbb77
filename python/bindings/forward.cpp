#include "suffice/forward.hpp"
#include "bindings.hpp"
#include "suffice/forward_blocks.hpp"

namespace suffice::bindings {
namespace {

// Binds the fit with Options{shared, more...} as name(rows, shared, start, progress, more...).
template <class Options, class... More>
void bind_method(py::module_& module, const char* name) {
  module.def(name, [](py::handle rows, ForwardOptions shared, py::handle start, py::handle progress,
                      More... more) {
    const Data data = data_of(rows);
    shared.start = view_of(start);
    return with_context(
        [&](const Context& context) { return fit(Options{shared, more...}, data, context); },
        progress);
  });
}

void bind_blocks(py::module_& module) {
  py::native_enum<BlockMethod>(module, "BlockMethod", "enum.Enum")
      .value("mave", BlockMethod::mave)
      .value("dmave", BlockMethod::dmave)
      .value("sliced_regression", BlockMethod::sliced_regression)
      .finalize();
  module.def("step_on_block",
             [](py::handle sample, py::handle block, py::handle directions, BlockMethod method,
                Index n_slices, std::vector<double> bandwidth) {
               const Data fitted = data_of(sample), part = data_of(block);
               const MatrixView start = view_of(directions);
               const BlockOptions options{method, n_slices, std::move(bandwidth)};
               const BlockStep step = with_context([&](const Context& context) {
                 return step_on_block(fitted, part, start, options, context);
               });
               return py::make_tuple(to_numpy(step.directions), to_numpy(step.mean), step.weight);
             });
  module.def("reduction_along", [](py::handle sample, py::handle directions) {
    const Data data = data_of(sample);
    const MatrixView view = view_of(directions);
    return with_context(
        [&](const Context& context) { return reduction_along(data, view, context); });
  });
}

void bind_forward(py::module_& module) {
  bind_blocks(module);
  py::native_enum<Target>(module, "Target", "enum.Enum")
      .value("mean", Target::mean)
      .value("central", Target::central)
      .value("variance", Target::variance)
      .value("moments", Target::moments)
      .finalize();
  Class<TargetOptions>(module, "TargetOptions").def(py::init<Target, Index>());
  Class<ForwardOptions>(module, "ForwardOptions")
      .def(py::init([](Index n_components, Index max_components, double bandwidth,
                       Index max_iterations, double tolerance, std::uint64_t seed, py::handle cv,
                       Index n_principal) {
        return ForwardOptions{n_components, max_components, bandwidth, {},         max_iterations,
                              tolerance,    seed,           cv_of(cv), n_principal};
      }));
  Class<ForwardFit>(module, "ForwardFit")
      .attribute("reduction", &ForwardFit::reduction)
      .attribute("n_principal", &ForwardFit::n_principal)
      .attribute("bandwidth", &ForwardFit::bandwidth)
      .attribute("losses", &ForwardFit::losses)
      .attribute("average_derivative", &ForwardFit::average_derivative);

  bind_method<MaveOptions, TargetOptions>(module, "fit_mave");
  bind_method<DmaveOptions>(module, "fit_dmave");
  bind_method<SlicedRegressionOptions, Index>(module, "fit_sliced_regression");
  bind_method<OpgOptions, TargetOptions, bool>(module, "fit_opg");
  bind_method<AverageDerivativeOptions>(module, "fit_average_derivative");
  bind_method<StructureAdaptiveOptions>(module, "fit_structure_adaptive");
  bind_method<SemiparametricLeastSquaresOptions>(module, "fit_semiparametric_least_squares");
  bind_method<KullbackLeiblerOptions, bool>(module, "fit_kullback_leibler");
  bind_method<KernelDiscriminantOptions>(module, "fit_kernel_discriminant");

  module.def("fit_opg_from_gradients",
             [](py::handle x, py::handle gradients, py::handle weights, Index n_components) {
               const Data data{view_of(x), view_of(gradients), view_of(weights)};
               return with_context([&](const Context& context) {
                 return fit(KnownGradientOptions{n_components}, data, context);
               });
             });
}

const Registration forward_registration(bind_forward);

}  // namespace
}  // namespace suffice::bindings
