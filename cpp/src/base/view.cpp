#include "suffice/view.hpp"

#include "base/message.hpp"

namespace suffice {

MatrixView::MatrixView(Column first, Index rows, Index cols, Index col_stride)
    : first_(first), rows_(rows), cols_(cols), col_stride_(col_stride) {
  if (rows < 0 || cols < 0) fail("A matrix cannot have the shape ", rows, " x ", cols, ".");
  if (!first.data && rows > 0 && cols > 0) fail("A matrix with values has a null pointer.");
}

MatrixView::MatrixView(std::vector<Column> columns, Index rows)
    : rows_(rows), cols_(length(columns)) {
  if (rows < 0) fail("A table cannot have ", rows, " rows.");
  for (const Column& entry : columns) {
    if (!entry.data && rows > 0) fail("A column with values has a null pointer.");
  }
  columns_ = std::make_shared<const std::vector<Column>>(std::move(columns));
}

Column MatrixView::column(Index j) const {
  if (columns_) return (*columns_)[j];
  const Index bytes = first_.scalar == Scalar::float32 ? sizeof(float) : sizeof(double);
  return {static_cast<const char*>(first_.data) + j * col_stride_ * bytes, first_.scalar,
          first_.stride};
}

void MatrixView::set_names(std::vector<std::string> names) {
  if (length(names) != cols_) fail("There are ", names.size(), " names for ", cols_, " columns.");
  names_ = std::make_shared<const std::vector<std::string>>(std::move(names));
}

std::string MatrixView::describe_column(Index j) const {
  return names_ ? message("column '", (*names_)[j], "'") : message("column ", j);
}

}  // namespace suffice
