// Python's raw rows and columns as the core's fields and tables.
#pragma once

#include "bindings.hpp"
#include "suffice/encoder.hpp"

namespace suffice::bindings {

// Text is not copied: `alive` gains the objects that the field points into.
Field field_of(py::handle value, std::vector<py::object>& alive);

// A table from (rows, columns). A column is None, an array of floats, or (int32 codes, labels).
// The tuple must outlive it.
class TableView {
 public:
  explicit TableView(py::handle parts);
  Table table;

 private:
  std::vector<py::object> alive_;
};

}  // namespace suffice::bindings
