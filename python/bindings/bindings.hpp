// What every binding shares: views in, the GIL released, arrays out.
#pragma once

#include <pybind11/native_enum.h>
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <functional>
#include <tuple>

#include "suffice/errors.hpp"
#include "suffice/slicing.hpp"
#include "suffice/validation.hpp"

namespace suffice::bindings {

namespace py = pybind11;

// A file adds its functions to the module by defining a static Registration. They run after the
// shared types, such as Reduction, are registered.
struct Registration {
  explicit Registration(void (*bind)(py::module_&));
};

// A view of an aligned float32 or float64 array of one or two dimensions, or of a tuple (list of
// columns, list of their names or None). None gives an empty view. The object must outlive it.
MatrixView view_of(py::handle values);

// The view of a suffice.Rows, which must outlive it.
Data data_of(py::handle rows);

// The same where X may be a suffice._data.sparse.SparseColumns, and the view of one of those.
WideData wide_data_of(py::handle rows);
SparseView sparse_view_of(py::handle x);

// Of a suffice._data.sparse.WideRows, which also says whether y is censored.
WideData wide_rows_of(py::handle rows);

// From what suffice.validation.read_cv gives.
CrossValidation cv_of(py::handle cv);

// What suffice.inverse._base.read_slicing gives.
using SlicingParts = std::tuple<Index, SlicingRule, std::vector<double>>;

inline Slicing slicing_of(const SlicingParts& parts) {
  return {std::get<0>(parts), std::get<1>(parts), std::get<2>(parts)};
}

// Copies of any array-like of numbers, and of an array that view_of accepts.
std::vector<double> values_of(py::handle values);
Array array_of(py::handle values);

py::array_t<double> to_numpy(const std::vector<double>& values);
py::array_t<double> to_numpy(const Array& array);

void add_attribute(py::handle type, const char* name, std::function<py::object(py::handle)> get);

// A class whose read-only attributes all pass through one function. pybind11 would compile a
// dispatcher for each.
template <class T, class... Bases>
struct Class : py::class_<T, Bases...> {
  using Base = py::class_<T, Bases...>;
  Class(py::handle scope, const char* name) : Base(scope, name) {}

  // From a field, a method or a function of a T. Lists and matrices of doubles become NumPy arrays.
  template <class Get>
  Class& attribute(const char* name, Get get) {
    add_attribute(*this, name, [get](py::handle self) -> py::object {
      const T& owner = self.cast<const T&>();
      using Value = std::decay_t<std::invoke_result_t<Get, const T&>>;
      if constexpr (std::is_same_v<Value, std::vector<double>> || std::is_same_v<Value, Array>) {
        return to_numpy(std::invoke(get, owner));
      } else if constexpr (std::is_base_of_v<py::object, Value>) {
        return std::invoke(get, owner);
      } else {
        return py::cast(std::invoke(get, owner), py::return_value_policy::reference_internal, self);
      }
    });
    return *this;
  }

  template <class... Arguments>
  Class& def(Arguments&&... arguments) {
    Base::def(std::forward<Arguments>(arguments)...);
    return *this;
  }
};

// A context that raises KeyboardInterrupt on Ctrl-C, and calls progress(done, total) unless that is
// None. `progress` must outlive it.
Context interruptible(py::handle progress = py::none());

// Python before 3.14 ends a daemon thread that asks for the GIL during exit by unwinding its stack,
// which aborts the process at the first noexcept frame. These stop the thread instead, as 3.14
// does.
[[noreturn]] void wait_for_exit();

template <class Function>
auto outliving_python(Function function) {
  try {
    return function();
  } catch (const std::exception&) {
    throw;
  } catch (...) {
    wait_for_exit();
  }
}

template <class Function>
auto without_gil(Function function) {
  struct Release {
    PyThreadState* const state = PyEval_SaveThread();
    ~Release() {
      outliving_python([this] { PyEval_RestoreThread(state); });
    }
  } const release;
  return function();
}

// Calls function(context) without the GIL, answering Ctrl-C.
template <class Function>
auto with_context(Function function, py::handle progress = py::none()) {
  const Context context = interruptible(progress);
  return without_gil([&] { return function(context); });
}

// For a call back into Python, from any thread.
template <class Function>
auto with_gil(Function function) {
  return outliving_python([&] {
    const py::gil_scoped_acquire acquire;
    return outliving_python(function);
  });
}

}  // namespace suffice::bindings
