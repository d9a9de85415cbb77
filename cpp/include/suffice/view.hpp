// Read-only views of the caller's numbers. A view never owns or copies them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace suffice {

using Index = std::int64_t;

enum class Scalar { float32, float64 };

template <class T>
constexpr Scalar scalar_of() {
  static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>, "use float or double");
  return std::is_same_v<T, float> ? Scalar::float32 : Scalar::float64;
}

// One column in memory. Strides count elements and may be zero or negative.
struct Column {
  const void* data = nullptr;
  Scalar scalar = Scalar::float64;
  Index stride = 1;

  double operator[](Index row) const {
    return scalar == Scalar::float32 ? static_cast<const float*>(data)[row * stride]
                                     : static_cast<const double*>(data)[row * stride];
  }
};

// A matrix of floats or doubles with any strides, or a table of separate columns.
class MatrixView {
 public:
  MatrixView() = default;

  template <class T>
  MatrixView(const T* data, Index rows, Index cols, Index row_stride, Index col_stride)
      : MatrixView(Column{data, scalar_of<T>(), row_stride}, rows, cols, col_stride) {}

  // Row-major and contiguous; one column by default.
  template <class T>
  MatrixView(const T* data, Index rows, Index cols = 1) : MatrixView(data, rows, cols, cols, 1) {}

  // One column.
  template <class T>
  MatrixView(const std::vector<T>& values)
      : MatrixView(values.data(), static_cast<Index>(values.size())) {}

  // An Eigen matrix, map or block, of any Eigen version.
  template <class M, class = decltype(std::declval<const M&>().rowStride())>
  MatrixView(const M& m) : MatrixView(m.data(), m.rows(), m.cols(), m.rowStride(), m.colStride()) {}

  // A table whose columns each hold `rows` values.
  MatrixView(std::vector<Column> columns, Index rows);

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  Column column(Index j) const;
  double operator()(Index i, Index j) const { return column(j)[i]; }

  // Whether the values of a row are adjacent in memory.
  bool has_contiguous_rows() const { return !columns_ && (col_stride_ == 1 || cols_ == 1); }

  // Names for the columns, used in error messages.
  void set_names(std::vector<std::string> names);
  // "column 3", or "column 'age'" once names are set.
  std::string describe_column(Index j) const;

 private:
  MatrixView(Column first, Index rows, Index cols, Index col_stride);

  Column first_;
  Index rows_ = 0, cols_ = 0, col_stride_ = 1;
  std::shared_ptr<const std::vector<Column>> columns_;
  std::shared_ptr<const std::vector<std::string>> names_;
};

// The rows to fit.
struct Data {
  MatrixView x;
  MatrixView y;
  // Optional, and not negative. A whole number is the same as that many copies of the row.
  MatrixView weights = {};
  // For a categorical response: y then holds positions in this list of distinct labels.
  std::vector<std::string> classes = {};
  // Optional: one number for each row. Rows that share it are not independent.
  MatrixView groups = {};
  // X was computed from other columns, as scores are. Its wild cells are then no wrong entries.
  bool derived = false;
};

}  // namespace suffice
