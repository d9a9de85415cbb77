#include "linalg/matrix.hpp"

#include <algorithm>

namespace suffice {

Matrix to_matrix(const MatrixView& view) {
  Matrix matrix(view.rows(), view.cols());
  for (Index j = 0; j < view.cols(); ++j) {
    const Column column = view.column(j);
    for (Index i = 0; i < view.rows(); ++i) matrix(i, j) = column[i];
  }
  return matrix;
}

Array to_array(const ConstMatrixRef& matrix) {
  Array array{matrix.rows(), matrix.cols(), std::vector<double>(matrix.size())};
  Eigen::Map<Matrix>(array.values.data(), array.rows, array.cols) = matrix;
  return array;
}

void mirror_upper(MatrixRef square) {
  constexpr Index block = 32;  // keeps both sides of the copy in cache
  const Index size = square.rows();
  for (Index first = 0; first < size; first += block) {
    for (Index i = first + 1; i < size; ++i) {
      for (Index j = first; j < std::min(first + block, i); ++j) square(i, j) = square(j, i);
    }
  }
}

}  // namespace suffice
