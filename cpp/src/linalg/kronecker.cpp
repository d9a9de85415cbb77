#include "linalg/kronecker.hpp"

#include "linalg/product.hpp"

namespace suffice {

Matrix kronecker(const Matrix& a, const Matrix& b) {
  Matrix result(a.rows() * b.rows(), a.cols() * b.cols());
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.cols(); ++j)
      result.block(i * b.rows(), j * b.cols(), b.rows(), b.cols()) = a(i, j) * b;
  }
  return result;
}

Matrix kronecker_times(const Matrix& first, const Matrix& second, const Matrix& columns) {
  const Index width = columns.cols(), inner = second.cols(), outer = second.rows();
  Matrix half = Matrix::Zero(first.cols(), outer * width);
  for (Index k = 0; k < first.cols(); ++k) {
    add_product(Eigen::Map<Matrix>(&half(k, 0), outer, width), second,
                columns.middleRows(k * inner, inner));
  }
  Matrix result = Matrix::Zero(first.rows() * outer, width);
  add_product(Eigen::Map<Matrix>(result.data(), first.rows(), outer * width), first, half);
  return result;
}

Matrix kronecker_sandwich(const Matrix& first, const Matrix& second, const Matrix& symmetric) {
  Matrix result =
      kronecker_times(first, second, kronecker_times(first, second, symmetric).transpose());
  mirror_upper(result);
  return result;
}

}  // namespace suffice
