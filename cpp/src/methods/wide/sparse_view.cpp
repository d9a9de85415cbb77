#include "methods/wide/sparse_view.hpp"

#include <cmath>

#include "base/message.hpp"
#include "base/parallel.hpp"
#include "linalg/product.hpp"

namespace suffice {

void check_structure(const SparseView& x) {
  if (x.rows < 0 || x.cols < 0 || !x.starts || x.starts[0] != 0) {
    fail("The sparse X is malformed: its first column must start at 0.");
  }
  for (Index j = 0; j < x.cols; ++j) {
    if (x.starts[j + 1] < x.starts[j]) fail("The sparse X is malformed at column ", j, ".");
  }
  Index row = x.rows, place = 0, col = 0;
  for (Index j = 0; j < x.cols; ++j) {
    for (Index k = x.starts[j], before = -1; k < x.starts[j + 1]; before = x.row_of[k++]) {
      if (x.row_of[k] <= before || x.row_of[k] >= x.rows) {
        fail("The sparse X is malformed: the rows of column ", j, " must rise and be in range.");
      }
      if (!std::isfinite(x.values[k]) && x.row_of[k] < row) row = x.row_of[k], place = k, col = j;
    }
  }
  if (row == x.rows) return;
  fail("X contains ", std::isnan(x.values[place]) ? "NaN (a missing value)" : "infinity",
       " in column ", col, ", first in row ", row, ". Drop or impute such rows.");
}

Matrix centred_product(const SparseView& x, const Vector& mean, const Matrix& b) {
  Matrix result = Matrix::Zero(x.rows, b.cols());
  for_each_block({0, x.cols}, 4096, [&](Range block) {
    for (Index j = block.begin; j < block.end; ++j) {
      for (Index k = x.starts[j]; k < x.starts[j + 1]; ++k) {
        for (Index c = 0; c < b.cols(); ++c) result(x.row_of[k], c) += x.values[k] * b(j, c);
      }
    }
  });
  result.rowwise() -= product(mean.transpose(), b).row(0);
  return result;
}

Array transform(const SparseView& x, const MatrixView& mean, const MatrixView& components,
                const Context& context) {
  const ContextScope scope(context);
  check_structure(x);
  if (mean.rows() != x.cols || mean.cols() != 1 || components.cols() != x.cols) {
    fail("X has ", x.cols, " columns, but the reduction has ", components.cols(), ".");
  }
  return to_array(centred_product(x, to_matrix(mean), to_matrix(components).transpose()));
}

}  // namespace suffice
