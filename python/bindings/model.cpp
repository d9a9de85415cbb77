// The model file and the scorer.
#include <pybind11/stl/filesystem.h>

#include "bindings.hpp"

namespace suffice::bindings {
namespace {

void bind_linear_predictor(py::module_& module) {
  py::enum_<Link>(module, "Link")
      .value("identity", Link::identity)
      .value("logistic", Link::logistic)
      .value("exponential", Link::exponential)
      .value("mixture", Link::mixture);
  py::class_<LinearPredictor>(module, "LinearPredictor")
      .def(py::init(
          [](Link link, py::handle centre, py::handle coefficients, py::handle intercepts) {
            return LinearPredictor{link, values_of(centre), array_of(coefficients),
                                   values_of(intercepts)};
          }))
      .def_readonly("link", &LinearPredictor::link);
  module.def("predict_linear", [](const LinearPredictor& predictor, py::handle x) {
    const MatrixView rows = view_of(x);
    const Context context = interruptible();
    return to_numpy(without_gil([&] { return predict(predictor, rows, context); }));
  });
}

void bind_model(py::module_& module) {
  // Getters copy, so that no Python object points into a member that may be replaced.
  constexpr auto copy = py::return_value_policy::copy;
  py::class_<Model>(module, "Model")
      .def(py::init<>())
      .def("set_reduction",
           [](Model& model, py::handle from) {
             Reduction& to = model.reduction;
             to.mean = values_of(from.attr("mean"));
             to.components = array_of(from.attr("components"));
             to.reconstruction = array_of(from.attr("reconstruction"));
             to.scale = values_of(from.attr("scale"));
             to.score_scale = values_of(from.attr("score_scale"));
             to.eigenvalues = values_of(from.attr("eigenvalues"));
             to.dimension = from.attr("dimension").cast<Index>();
             to.rank = from.attr("rank").cast<Index>();
             to.status = {from.attr("converged").cast<bool>(),
                          from.attr("iterations").cast<Index>()};
           })
      .def_readonly("reduction", &Model::reduction, copy)
      .def_readwrite("feature_names", &Model::feature_names)
      .def_readwrite("regression", &Model::regression, copy)
      .def_readwrite("probabilities", &Model::probabilities, copy)
      .def_readwrite("linear", &Model::linear, copy)
      .def_property_readonly("n_features", &Model::n_features)
      .def_readwrite("classes", &Model::classes)
      .def_readwrite("stream", &Model::stream, copy)
      .def_readwrite("python", &Model::python)
      .def(py::pickle([](const Model& model) { return to_json(model); },
                      [](const std::string& text) { return from_json(text); }));
  module.def("save", &save, py::call_guard<py::gil_scoped_release>());
  module.def("load", &load, py::call_guard<py::gil_scoped_release>());
}

// The rows to score, and the shape of their results. A flat array is one row.
class Request {
 public:
  Request(py::handle x, Index width, bool flat) : rows(view_of(x)) {
    const bool one_row =
        !PyTuple_Check(x.ptr()) && py::reinterpret_borrow<py::array>(x).ndim() == 1;
    if (!one_row) shape_[axes_++] = rows.rows();
    if (!flat) shape_[axes_++] = width;
    if (!one_row) return;
    const Column values = rows.column(0);
    rows =
        values.scalar == Scalar::float32
            ? MatrixView(static_cast<const float*>(values.data), 1, rows.rows(), 0, values.stride)
            : MatrixView(static_cast<const double*>(values.data), 1, rows.rows(), 0, values.stride);
  }

  // `out` if it suits, or a new array if it is None.
  py::array result(py::handle out) const {
    if (out.is_none())
      return py::array_t<double>(py::array::ShapeContainer(shape_, shape_ + axes_));
    if (py::isinstance<py::array_t<double, py::array::c_style>>(out) ||
        py::isinstance<py::array_t<float, py::array::c_style>>(out)) {
      auto array = py::reinterpret_borrow<py::array>(out);
      if (array.writeable() && (array.flags() & py::detail::npy_api::NPY_ARRAY_ALIGNED_) &&
          std::equal(shape_, shape_ + axes_, array.shape(), array.shape() + array.ndim())) {
        return array;
      }
    }
    const py::tuple shape(py::cast(std::vector<py::ssize_t>(shape_, shape_ + axes_)));
    throw py::value_error("out must be a writable, C-ordered float32 or float64 array of shape " +
                          std::string(py::str(shape)) + ".");
  }

  // A few rows take less time than it does to give up the GIL and get it back.
  template <class Score>
  void run(Score score) const {
    if (rows.rows() <= 16 && rows.cols() <= 1000) return score(Executor());
    const Executor executor = threads(interruptible());
    without_gil([&] { score(executor); });
  }

  MatrixView rows;

 private:
  py::ssize_t shape_[2] = {};
  int axes_ = 0;
};

Output output_of(py::array& array) {
  if (array.itemsize() == sizeof(float)) return static_cast<float*>(array.mutable_data());
  return static_cast<double*>(array.mutable_data());
}

void bind_scorer(py::module_& module) {
  py::class_<Scorer>(module, "Scorer")
      .def(py::init<Model>())
      .def_property_readonly("model", &Scorer::model, py::return_value_policy::copy)
      .def_property_readonly("n_features", &Scorer::n_features)
      .def_property_readonly("n_components", &Scorer::n_components)
      .def_property_readonly("n_outputs", &Scorer::n_outputs)
      .def("transform",
           [](const Scorer& scorer, py::handle x, py::handle out) {
             const Request request(x, scorer.n_components(), false);
             py::array scores = request.result(out);
             const Output target = output_of(scores);
             request.run([&](const Executor& on) { scorer.transform(request.rows, target, on); });
             return scores;
           })
      .def("predict",
           [](const Scorer& scorer, py::handle x, py::handle out, bool flat) {
             const Request request(x, scorer.n_outputs(), flat && scorer.n_outputs() <= 1);
             py::array values = request.result(out);
             const Output target = output_of(values);
             request.run([&](const Executor& on) { scorer.predict(request.rows, target, on); });
             return values;
           })
      .def("predict_interval", [](const Scorer& scorer, py::handle x, double level, bool flat) {
        const Request request(x, scorer.n_outputs(), flat && scorer.n_outputs() <= 1);
        py::array lower = request.result(py::none()), upper = request.result(py::none());
        const Output low = output_of(lower), high = output_of(upper);
        request.run([&](const Executor& on) {
          scorer.predict_interval(request.rows, level, low, high, on);
        });
        return py::make_tuple(lower, upper);
      });
}

const Registration registration([](py::module_& module) {
  bind_linear_predictor(module);
  bind_model(module);
  bind_scorer(module);
});

}  // namespace
}  // namespace suffice::bindings
