#include "methods/wide/sparse_view.hpp"

#include "base/message.hpp"
#include "base/parallel.hpp"
#include "linalg/product.hpp"
#include "validation/copies.hpp"

namespace suffice {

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
