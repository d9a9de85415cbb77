#include "bindings.hpp"

namespace suffice::bindings {
namespace {

MomentOptions make_options(Kernel kernel, Index n_components, Index n_slices, SlicingRule rule,
                           std::vector<double> edges, double shrinkage, double alpha) {
  return {kernel, n_components, {n_slices, rule, std::move(edges)}, shrinkage, alpha};
}

py::tuple pickled(const MomentStream& stream) {
  const MomentOptions& o = stream.options();
  const StreamState state = stream.state();
  py::dict numbers;
  for (const auto& [name, values] : state.numbers) numbers[py::str(name)] = to_numpy(values);
  return py::make_tuple(py::make_tuple(o.kernel, o.n_components, o.slicing.n_slices, o.slicing.rule,
                                       o.slicing.edges, o.shrinkage, o.alpha),
                        numbers, state.classes);
}

MomentStream unpickled(const py::tuple& saved) {
  StreamState state{{}, saved[2].cast<std::vector<std::string>>()};
  for (const auto& [name, values] : py::dict(saved[1])) {
    const auto array =
        values.cast<py::array_t<double, py::array::c_style | py::array::forcecast>>();
    state.numbers[name.cast<std::string>()].assign(array.data(), array.data() + array.size());
  }
  return {py::type::of<MomentOptions>()(*py::tuple(saved[0])).cast<MomentOptions>(), state};
}

// A Python stream never changes: each step returns a new one, so that threads may share it.
void bind(py::module_& module) {
  py::enum_<Kernel>(module, "Kernel")
      .value("sir", Kernel::sir)
      .value("save", Kernel::save)
      .value("sir_ii", Kernel::sir_ii)
      .value("sir_alpha", Kernel::sir_alpha)
      .value("directional_regression", Kernel::directional_regression)
      .value("phd", Kernel::phd)
      .value("phd_residual", Kernel::phd_residual)
      .value("ols", Kernel::ols)
      .value("cumulative_sir", Kernel::cumulative_sir)
      .value("cumulative_save", Kernel::cumulative_save)
      .value("cumulative_dr", Kernel::cumulative_dr);
  py::enum_<SlicingRule>(module, "SlicingRule")
      .value("balanced", SlicingRule::balanced)
      .value("dr", SlicingRule::dr);
  py::class_<MomentOptions>(module, "MomentOptions").def(py::init(&make_options));

  py::class_<MomentResult, Reduction>(module, "MomentResult")
      .def_property_readonly("slice_edges",
                             [](const MomentResult& r) { return to_numpy(r.slice_edges); })
      .def_property_readonly("slice_sizes",
                             [](const MomentResult& r) { return to_numpy(r.slice_sizes); })
      .def_readonly("shrinkage", &MomentResult::shrinkage)
      .def_readonly("unbalanced", &MomentResult::unbalanced);

  py::class_<MomentStream>(module, "MomentStream")
      .def(py::init<MomentOptions>())
      .def("added",
           [](MomentStream stream, const MomentOptions& options, py::handle rows) {
             const Data data = data_of(rows);
             const Context context = interruptible();
             stream.set_options(options);
             without_gil([&] { stream.add(data, context); });
             return stream;
           })
      .def("merged",
           [](MomentStream stream, const MomentOptions& options, const MomentStream& other) {
             const Context context = interruptible();
             stream.set_options(options);
             without_gil([&] { stream.merge(other, context); });
             return stream;
           })
      .def("result",
           [](const MomentStream& stream) {
             const Context context = interruptible();
             return without_gil([&] { return stream.result(context); });
           })
      .def_property_readonly("options", [](const MomentStream& stream) { return stream.options(); })
      .def_property_readonly("rows", &MomentStream::rows)
      .def(py::pickle(&pickled, &unpickled));

  module.def("fit_moments", [](const MomentOptions& options, py::handle rows) {
    const Data data = data_of(rows);
    const Context context = interruptible();
    MomentStream stream(options);
    MomentResult result = without_gil([&] { return stream.fit(data, context); });
    return std::make_pair(std::move(stream), std::move(result));
  });
}

const Registration registration(bind);

}  // namespace
}  // namespace suffice::bindings
