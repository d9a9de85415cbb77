// Symmetric eigenproblems, solved only as far as they are asked.
#pragma once

#include <memory>

#include "linalg/matrix.hpp"

namespace suffice {

// All eigenvalues of a symmetric matrix, by falling magnitude, and its leading eigenvectors.
class Spectrum {
 public:
  explicit Spectrum(const ConstMatrixRef& symmetric);

  // The spectrum of factor' factor, through the smaller of the two Gram matrices.
  static Spectrum of_factor(const ConstMatrixRef& factor);

  const Vector& values() const { return values_; }

  // The matrix whose spectrum this is.
  Matrix matrix() const;

  // The first `count` eigenvectors, as orthonormal rows.
  Matrix vectors(Index count) const;

 private:
  struct Tridiagonal;

  Matrix solved_;
  Vector values_;
  Matrix vectors_;                                  // of a small matrix, all at once
  std::shared_ptr<const Tridiagonal> tridiagonal_;  // of a large one, to find them on request
  Matrix factor_;                                   // if the problem solved was factor factor'
};

// Removes from row i its part in the orthonormal rows before it, twice for accuracy, and normalises
// it. Returns the share of its length that was left.
double orthonormalize_row(MatrixRef rows, Index i);

// Makes the rows orthonormal, in order, keeping the span of each leading set. A row that the
// earlier ones span is replaced by some direction that they do not; returns how many were.
Index orthonormalize_rows(MatrixRef rows);

}  // namespace suffice
