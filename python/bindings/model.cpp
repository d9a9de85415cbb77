// The model file and the scorer.
#include <pybind11/stl/filesystem.h>

#include "fields.hpp"
#include "suffice/scorer.hpp"

namespace suffice::bindings {
namespace {

void bind_linear_predictor(py::module_& module) {
  py::native_enum<Link>(module, "Link", "enum.Enum")
      .value("identity", Link::identity)
      .value("logistic", Link::logistic)
      .value("exponential", Link::exponential)
      .value("mixture", Link::mixture)
      .finalize();
  py::class_<LinearPredictor>(module, "LinearPredictor")
      .def(py::init(
          [](Link link, py::handle centre, py::handle coefficients, py::handle intercepts) {
            return LinearPredictor{link, values_of(centre), array_of(coefficients),
                                   values_of(intercepts)};
          }))
      .def_readonly("link", &LinearPredictor::link);
  module.def("predict_linear", [](const LinearPredictor& predictor, py::handle x) {
    const MatrixView rows = view_of(x);
    return to_numpy(
        with_context([&](const Context& context) { return predict(predictor, rows, context); }));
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
      .def_readwrite("survival", &Model::survival, copy)
      .def_readwrite("region", &Model::region, copy)
      .def_readwrite("probabilities", &Model::probabilities, copy)
      .def_readwrite("linear", &Model::linear, copy)
      .def_property(
          "encoding", [](const Model& model) { return std::optional<Encoder>(model.encoding); },
          [](Model& model, const Encoder& encoder) { model.encoding = encoder.encoding(); })
      .def_property_readonly("n_features", &Model::n_features)
      .def_readwrite("classes", &Model::classes)
      .def_readwrite("stream", &Model::stream, copy)
      .def_readwrite("python", &Model::python)
      .def("to_json", &to_json)
      .def(py::pickle([](const Model& model) { return to_json(model); },
                      [](const std::string& text) { return from_json(text); }));
  module.def("save", [](const Model& model, const std::filesystem::path& path) {
    without_gil([&] { save(model, path); });
  });
  module.def("load", [](const std::filesystem::path& path) {
    return without_gil([&] { return load(path); });
  });
}

// A scorer, with the names of its inputs as the keys of a dict.
struct KeyedScorer : Scorer {
  explicit KeyedScorer(Model given) : Scorer(std::move(given)) {
    for (Index j = 0; j < n_features(); ++j) {
      if (encoder().uses(j)) keys.emplace_back(j, py::str(encoder().encoding().inputs[j].name));
    }
  }
  std::vector<std::pair<Index, py::str>> keys;
};

// The rows to score, and the shape of their results. They are a view, of which a flat array is one
// row; a dict, which is one row; or a list that TableView takes.
class Request {
 public:
  Request(const KeyedScorer& scorer, py::handle x, Index width, bool flat) {
    if (PyDict_Check(x.ptr())) {
      read_dict(scorer, x);
    } else if (PyList_Check(x.ptr())) {
      shape_[axes_++] = table_.emplace(x).table.rows;
    } else {
      read_view(x);
    }
    few_ = (axes_ == 0 || shape_[0] <= 16) && scorer.n_features() <= 1000;
    if (!flat) shape_[axes_++] = width;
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

  // Calls score(rows, executor). A few rows take less time than it does to give up the GIL and get
  // it back.
  template <class Score>
  void run(Score score) const {
    const auto on = [&](const Executor& executor) {
      if (table_) return score(RawRows(table_->table), executor);
      if (!fields_.empty()) return score(RawRows(fields_), executor);
      score(view_, executor);
    };
    if (few_) return on(Executor());
    const Executor executor = threads(interruptible());
    without_gil([&] { on(executor); });
  }

 private:
  void read_view(py::handle x) {
    view_ = view_of(x);
    const Index n = view_.rows();
    if (PyTuple_Check(x.ptr()) || py::reinterpret_borrow<py::array>(x).ndim() != 1) {
      shape_[axes_++] = n;
      return;
    }
    const Column values = view_.column(0);
    view_ = values.scalar == Scalar::float32
                ? MatrixView(static_cast<const float*>(values.data), 1, n, 0, values.stride)
                : MatrixView(static_cast<const double*>(values.data), 1, n, 0, values.stride);
  }

  void read_dict(const KeyedScorer& scorer, py::handle row) {
    fields_.resize(scorer.n_features());
    alive_.reserve(scorer.keys.size());
    for (const auto& [j, key] : scorer.keys) {
      PyObject* const value = PyDict_GetItemWithError(row.ptr(), key.ptr());
      if (!value && PyErr_Occurred()) throw py::error_already_set();
      if (!value) {
        throw py::value_error("The row has no field named " + std::string(py::repr(key)) +
                              ". If its value is missing, give it None.");
      }
      fields_[j] = field_of(value, alive_);
    }
  }

  MatrixView view_;
  std::optional<TableView> table_;
  Fields fields_;
  std::vector<py::object> alive_;
  py::ssize_t shape_[2] = {};
  int axes_ = 0;
  bool few_ = false;
};

Output output_of(py::array& array) {
  if (array.itemsize() == sizeof(float)) return static_cast<float*>(array.mutable_data());
  return static_cast<double*>(array.mutable_data());
}

void bind_scorer(py::module_& module) {
  py::class_<KeyedScorer>(module, "Scorer")
      .def(py::init<Model>())
      .def_property_readonly("model", &Scorer::model, py::return_value_policy::copy)
      .def_property_readonly("encoder", &Scorer::encoder, py::return_value_policy::copy)
      .def_property_readonly("n_features", &Scorer::n_features)
      .def_property_readonly("n_components", &Scorer::n_components)
      .def_property_readonly("n_outputs", &Scorer::n_outputs)
      .def("transform",
           [](const KeyedScorer& scorer, py::handle x, py::handle out) {
             const Request request(scorer, x, scorer.n_components(), false);
             py::array scores = request.result(out);
             const Output target = output_of(scores);
             request.run(
                 [&](const auto& rows, const Executor& on) { scorer.transform(rows, target, on); });
             return scores;
           })
      .def("predict",
           [](const KeyedScorer& scorer, py::handle x, py::handle out, bool flat) {
             const Request request(scorer, x, scorer.n_outputs(), flat && scorer.n_outputs() <= 1);
             py::array values = request.result(out);
             const Output target = output_of(values);
             request.run(
                 [&](const auto& rows, const Executor& on) { scorer.predict(rows, target, on); });
             return values;
           })
      .def("predict_survival",
           [](const KeyedScorer& scorer, py::handle x, py::handle given) {
             const std::vector<double> times = values_of(given);
             const Request request(scorer, x, static_cast<Index>(times.size()), false);
             py::array curves = request.result(py::none());
             const Output target = output_of(curves);
             request.run([&](const auto& rows, const Executor& on) {
               scorer.predict_survival(rows, times, target, on);
             });
             return curves;
           })
      .def("distance",
           [](const KeyedScorer& scorer, py::handle x) {
             const Request request(scorer, x, 1, true);
             py::array distances = request.result(py::none());
             const Output target = output_of(distances);
             request.run(
                 [&](const auto& rows, const Executor& on) { scorer.distance(rows, target, on); });
             return distances;
           })
      .def("predict_interval",
           [](const KeyedScorer& scorer, py::handle x, double level, bool flat) {
             const Request request(scorer, x, scorer.n_outputs(), flat && scorer.n_outputs() <= 1);
             py::array lower = request.result(py::none()), upper = request.result(py::none());
             const Output low = output_of(lower), high = output_of(upper);
             request.run([&](const auto& rows, const Executor& on) {
               scorer.predict_interval(rows, level, low, high, on);
             });
             return py::make_tuple(lower, upper);
           });
}

const Registration model_registration([](py::module_& module) {
  bind_linear_predictor(module);
  bind_model(module);
  bind_scorer(module);
});

}  // namespace
}  // namespace suffice::bindings
