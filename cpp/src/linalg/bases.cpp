#include "linalg/bases.hpp"

#include <algorithm>

#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"

namespace suffice {

Axes principal_axes(const Matrix& symmetric, Index count) {
  const Spectrum spectrum(symmetric);
  return {spectrum.values(), spectrum.vectors(count < 0 ? symmetric.rows() : count).transpose()};
}

Matrix nearest_orthonormal(const Matrix& basis) {
  if (basis.cols() == 0) return basis;
  const Axes axes = principal_axes(gram(basis));
  if (!(axes.values.minCoeff() > 1e-4 * axes.values[0])) return orthonormal_in_order(basis);
  const Matrix scaled = axes.vectors * axes.values.cwiseSqrt().cwiseInverse().asDiagonal();
  return product(basis, product(scaled, Matrix(axes.vectors.transpose())));
}

Matrix orthonormal_in_order(const Matrix& basis) {
  Matrix rows = basis.transpose();
  orthonormalize_rows(rows);
  return rows.transpose();
}

Matrix side_by_side(const Matrix& left, const Matrix& right) {
  if (left.cols() == 0) return right;
  if (right.cols() == 0) return left;
  Matrix both(left.rows(), left.cols() + right.cols());
  both << left, right;
  return both;
}

Matrix confined_to_complement(Matrix symmetric, const Matrix& basis) {
  if (basis.cols() == 0) return symmetric;
  add_product(symmetric, basis, product(basis.transpose(), symmetric), -1);
  add_product(symmetric, product(symmetric, basis), Matrix(basis.transpose()), -1);
  return symmetric;
}

double separation(const Matrix& a, const Matrix& b) {
  return (b - product(a, product(a.transpose(), b))).norm();
}

double log_determinant(const Matrix& symmetric) {
  return Spectrum(symmetric).values().array().log().sum();
}

}  // namespace suffice
