// Small operations on bases held as the columns of a p x d matrix.
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// The eigenvalues of a symmetric matrix by falling magnitude, and eigenvectors as columns.
struct Axes {
  Vector values;
  Matrix vectors;
};

// With the leading `count` eigenvectors, or all of them.
Axes principal_axes(const Matrix& symmetric, Index count = -1);

// The orthonormal basis of the same span that is closest to `basis` (its polar factor). Dependent
// columns are replaced by directions that the others do not span.
Matrix nearest_orthonormal(const Matrix& basis);

// Gram-Schmidt on the columns, with the same replacement.
Matrix orthonormal_in_order(const Matrix& basis);

// The columns of both; either may be empty.
Matrix side_by_side(const Matrix& left, const Matrix& right);

// Q M Q, for Q the projector on the complement of the orthonormal `basis`.
Matrix confined_to_complement(Matrix symmetric, const Matrix& basis);

// The root of the sum of squared sines between two orthonormal bases of equal dimension.
double separation(const Matrix& a, const Matrix& b);

// Of a symmetric matrix; not finite unless it is positive definite.
double log_determinant(const Matrix& symmetric);

}  // namespace suffice
