#include <string>

#include "bindings.hpp"
#include "suffice/checks.hpp"

namespace suffice::bindings {
namespace {

void bind_checks(py::module_& module) {
  module.def("check_rows", [](py::handle rows) { require_valid_rows(data_of(rows)); });
  module.def("require_finite", [](py::handle x, const std::string& name) {
    const MatrixView view = view_of(x);
    without_gil([&] { require_finite(view, name); });
  });
  module.def("require_memory",
             [](double doubles, const std::string& job) { require_memory(doubles, job); });
}

const Registration checks_registration(bind_checks);

}  // namespace
}  // namespace suffice::bindings
