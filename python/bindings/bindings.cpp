#include "bindings.hpp"
#include "suffice/wide.hpp"

#include <chrono>
#include <thread>

namespace suffice::bindings {
namespace {

template <class T>
bool holds(py::handle values) {
  return py::isinstance<py::array_t<T, 0>>(values);
}

template <class T>
MatrixView typed_view(const py::array& array) {
  constexpr auto size = static_cast<py::ssize_t>(sizeof(T));
  const py::ssize_t last = array.ndim() - 1;
  if (last < 0 || last > 1 || !(array.flags() & py::detail::npy_api::NPY_ARRAY_ALIGNED_)) {
    throw py::type_error("Expected an aligned array of one or two dimensions.");
  }
  return {static_cast<const T*>(array.data()), array.shape(0), last == 1 ? array.shape(1) : 1,
          array.strides(0) / size, array.strides(last) / size};
}

MatrixView array_view(py::handle values) {
  if (holds<double>(values)) return typed_view<double>(py::reinterpret_borrow<py::array>(values));
  if (holds<float>(values)) return typed_view<float>(py::reinterpret_borrow<py::array>(values));
  throw py::type_error("Expected an array of float32 or float64.");
}

template <class T>
const T* contiguous(py::handle values, Index least) {
  if (!py::isinstance<py::array_t<T, py::array::c_style>>(values) ||
      py::reinterpret_borrow<py::array>(values).size() < least) {
    throw py::value_error("The sparse X is malformed: its arrays do not match its shape.");
  }
  return static_cast<const T*>(py::reinterpret_borrow<py::array>(values).data());
}

}  // namespace

MatrixView view_of(py::handle values) {
  if (values.is_none()) return {};
  if (!py::isinstance<py::tuple>(values)) return array_view(values);
  const auto table = py::reinterpret_borrow<py::tuple>(values);
  const auto named = [&](MatrixView view) {
    if (!table[1].is_none()) view.set_names(table[1].cast<std::vector<std::string>>());
    return view;
  };
  if (py::isinstance<py::array>(table[0])) return named(array_view(table[0].attr("T")));
  std::vector<Column> columns;
  Index rows = 0;
  for (const py::handle entry : py::list(table[0])) {
    const MatrixView column = array_view(entry);
    if (column.cols() != 1 || (!columns.empty() && column.rows() != rows)) {
      throw py::value_error("The columns of a table must be flat and of one length.");
    }
    rows = column.rows();
    columns.push_back(column.column(0));
  }
  return named({std::move(columns), rows});
}

Data data_of(py::handle rows) {
  return {view_of(rows.attr("x")),       view_of(rows.attr("y")),
          view_of(rows.attr("weights")), rows.attr("labels").cast<std::vector<std::string>>(),
          view_of(rows.attr("groups")),  rows.attr("derived").cast<bool>()};
}

SparseView sparse_view_of(py::handle x) {
  const auto [rows, cols] = x.attr("shape").cast<std::pair<Index, Index>>();
  const Index* const starts = contiguous<Index>(x.attr("starts"), cols + 1);
  return {rows, cols, starts, contiguous<std::int32_t>(x.attr("row_of"), starts[cols]),
          contiguous<double>(x.attr("values"), starts[cols])};
}

WideData wide_data_of(py::handle rows) {
  const py::object x = rows.attr("x");
  WideData data;
  data.y = view_of(rows.attr("y"));
  data.weights = view_of(rows.attr("weights"));
  data.classes = rows.attr("labels").cast<std::vector<std::string>>();
  data.groups = view_of(rows.attr("groups"));
  if (py::hasattr(x, "row_of")) {
    data.x = sparse_view_of(x);
  } else {
    data.x = view_of(x);
  }
  return data;
}

WideData wide_rows_of(py::handle rows) {
  WideData data = wide_data_of(rows);
  data.censored = rows.attr("censored").cast<bool>();
  return data;
}

std::vector<double> values_of(py::handle values) {
  const auto array = values.cast<py::array_t<double, py::array::c_style | py::array::forcecast>>();
  return {array.data(), array.data() + array.size()};
}

Array array_of(py::handle values) {
  const MatrixView view = view_of(values);
  return {view.rows(), view.cols(), values_of(values)};
}

py::array_t<double> to_numpy(const std::vector<double>& values) {
  return py::array_t<double>(static_cast<py::ssize_t>(values.size()), values.data());
}

py::array_t<double> to_numpy(const Array& array) {
  return py::array_t<double>({array.rows, array.cols}, array.values.data());
}

void wait_for_exit() {
  while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

Context interruptible(py::handle progress) {
  const py::handle report = progress.is_none() ? py::handle() : progress;
  return {0, [report](Progress state) {
            return with_gil([&] {
              if (PyErr_CheckSignals() != 0) throw py::error_already_set();
              if (report) report(state.done, state.total);
              return true;
            });
          }};
}

}  // namespace suffice::bindings
