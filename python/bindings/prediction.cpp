#include "bindings.hpp"

namespace suffice::bindings {
namespace {

py::tuple pickled(const Surface& s) {
  py::list nodes;
  for (const Surface::Node& node : s.nodes) {
    nodes.append(py::make_tuple(node.axis, node.next, node.threshold, node.blend));
  }
  return py::make_tuple(s.lower, s.upper, s.origin, s.least, s.greatest, s.probabilities, nodes,
                        to_numpy(s.planes));
}

Surface unpickled(const py::tuple& saved) {
  using Node = std::tuple<std::int32_t, std::int32_t, double, double>;
  Surface surface{values_of(saved[0]),
                  values_of(saved[1]),
                  values_of(saved[2]),
                  values_of(saved[3]),
                  values_of(saved[4]),
                  saved[5].cast<bool>(),
                  {},
                  values_of(saved[7])};
  for (const auto& [axis, next, threshold, blend] : saved[6].cast<std::vector<Node>>()) {
    surface.nodes.push_back({axis, next, threshold, blend});
  }
  surface.validate();
  return surface;
}

void bind_surfaces(py::module_& module) {
  py::class_<Surface>(module, "Surface")
      .def_property_readonly("lower", [](const Surface& s) { return to_numpy(s.lower); })
      .def_property_readonly("upper", [](const Surface& s) { return to_numpy(s.upper); })
      .def("predict",
           [](const Surface& surface, py::handle scores) {
             const MatrixView view = view_of(scores);
             const Context context = interruptible();
             return to_numpy(without_gil([&] { return predict(surface, view, context); }));
           })
      .def(py::pickle(&pickled, &unpickled));

  py::class_<Regression>(module, "Regression")
      .def_readonly("mean", &Regression::mean)
      .def("predict_interval",
           [](const Regression& regression, py::handle scores, double level) {
             const MatrixView view = view_of(scores);
             const Context context = interruptible();
             const auto bounds =
                 without_gil([&] { return predict_interval(regression, view, level, context); });
             return py::make_tuple(to_numpy(bounds.first), to_numpy(bounds.second));
           })
      .def(py::pickle(
          [](const Regression& r) {
            return py::make_tuple(pickled(r.mean), pickled(r.log_spread), to_numpy(r.quantiles));
          },
          [](const py::tuple& saved) {
            Regression regression{unpickled(saved[0]), unpickled(saved[1]), array_of(saved[2])};
            regression.validate();
            return regression;
          }));
}

// `refit` takes the held-out rows and returns all scores, or None if the rest are too few.
Refit refit_of(py::handle refit) {
  if (refit.is_none()) return {};
  return [refit](const std::vector<Index>& held_out) {
    const py::gil_scoped_acquire acquire;
    const py::object scores = refit(held_out);
    if (scores.is_none()) throw InsufficientData("Too few rows are left to fit.");
    return array_of(scores);
  };
}

void bind(py::module_& module) {
  bind_surfaces(module);
  py::class_<SmootherOptions>(module, "SmootherOptions")
      .def(py::init<double, bool, std::uint64_t>())
      .def_readonly("constant", &SmootherOptions::constant);
  py::class_<Smoothed>(module, "Smoothed")
      .def_property_readonly("values", [](const Smoothed& s) { return to_numpy(s.values); })
      .def_property_readonly("leave_one_out",
                             [](const Smoothed& s) { return to_numpy(s.leave_one_out); })
      .def_property_readonly("gradients", [](const Smoothed& s) { return to_numpy(s.gradients); })
      .def_property_readonly("bandwidth", [](const Smoothed& s) { return to_numpy(s.bandwidth); })
      .def_property_readonly("surface", [](const Smoothed& s) { return s.surface; });

  module.def("smooth", [](py::handle rows, const SmootherOptions& options) {
    const Data data = data_of(rows);
    const Context context = interruptible();
    return without_gil([&] { return smooth(data, options, context); });
  });
  module.def(
      "fit_surface", [](py::handle rows, double bandwidth, std::uint64_t seed, Index tuning_rows) {
        const Data data = data_of(rows);
        const Context context = interruptible();
        return without_gil(
            [&] { return fit_surface(data, {bandwidth, false, seed, tuning_rows}, context); });
      });
  module.def("fit_classification", [](py::handle rows, const SmootherOptions& options) {
    const Data data = data_of(rows);
    const Context context = interruptible();
    return without_gil([&] { return fit_classification(data, options, context); });
  });
  module.def("fit_regression", [](py::handle rows, py::handle refit, Index folds,
                                  const SmootherOptions& options, py::handle progress) {
    const Data data = data_of(rows);
    const Refit callback = refit_of(refit);
    const Context context = interruptible(progress);
    return without_gil([&] { return fit_regression(data, callback, folds, options, context); });
  });
}

const Registration registration(bind);

}  // namespace
}  // namespace suffice::bindings
