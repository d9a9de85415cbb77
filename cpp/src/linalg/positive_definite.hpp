// Solving with a positive definite matrix of up to some thousands of rows, on the tuned kernels.
//
// cholesky.hpp leaves out columns that are nearly dependent, as a covariance matrix needs. This
// keeps every one, as interpolation needs.
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// A = U'U, for an upper triangular U.
class PositiveDefinite {
 public:
  // Reads the upper triangle.
  explicit PositiveDefinite(Matrix a);

  // Whether A was positive definite to working precision. If not, nothing else may be called.
  explicit operator bool() const { return factored_; }

  Matrix factor() const;  // U
  double log_determinant() const;

  void forward(MatrixRef b) const;   // b = inverse(U') b
  void backward(MatrixRef b) const;  // b = inverse(U) b
  Matrix solve(Matrix b) const;      // inverse(A) b
  Matrix inverse() const;

 private:
  Matrix upper_;
  bool factored_;
};

// The factor of a + jitter I, for the first of `jitter` times 1, 10, 100, ... that has one. `a`
// must be positive semidefinite but for rounding.
PositiveDefinite jittered(const Matrix& a, double jitter);

}  // namespace suffice
