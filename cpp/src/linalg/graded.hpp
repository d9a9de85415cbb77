// Factorisations that keep their relative accuracy when variances differ by many powers of ten.
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// rows = lower * orthonormal, by Gram-Schmidt. It is the Cholesky factor of rows rows', found
// without squaring the condition number.
struct RowFactor {
  explicit RowFactor(Matrix rows);

  // Of rows rows'. Infinite if the rows are dependent to working precision.
  double log_determinant() const;
  Matrix inverse_lower() const;

  Matrix lower, orthonormal;
};

// The inverse of a lower triangular matrix.
Matrix invert_lower(const Matrix& lower);

// rows rows'.
Matrix row_gram(const Matrix& rows);

// Jacobi rotations, applied to both sides of `symmetric` and to the rows of `rows`, until no entry
// exceeds `tolerance` times the root of the product of its two diagonal entries. Cheap if few do.
// Returns whether any did.
bool diagonalise(Matrix& symmetric, Matrix& rows, double tolerance);

// The orthogonal matrix that turns these rows into orthogonal ones: the eigenvectors of rows rows'.
// Also applies it.
Matrix turn_orthogonal(Matrix& rows);

}  // namespace suffice
