// The objective of the inverse regression estimator. With zeta_h = f_h m_h for all slices but the
// last, it is n vec(zeta - CB')' Gamma^-1 vec(zeta - CB'), where Gamma is the asymptotic covariance
// of zeta.
#pragma once

#include "methods/inverse/row_problem.hpp"

namespace suffice {

class Discrepancy {
 public:
  struct Minimum {
    Matrix basis;  // rank x d, orthonormal
    double value;
    Status status;
  };

  // Gamma is the covariance of e (x) z, for the residuals e of the slice indicators from their fit
  // on z. The fit uses only the part of z in the span of `basis`.
  Discrepancy(const Standardized& z, const Matrix& basis);

  // The statistic is of Hotelling's kind, as Gamma is estimated. The correction makes it a score
  // test.
  ChiSquare test(double value, Index freedom) const;
  ChiSquare test_dimension(double value, Index d) const;

  // The least value over C.
  double at(const Matrix& basis) const;

  // Alternating generalised least squares, over bases in the span of the orthonormal `within`.
  Minimum minimise(Matrix basis, const Matrix& within, Index most_rounds = 2000) const;

 private:
  struct Solution {
    Matrix values;
    double value;
  };

  Solution given(const Matrix& basis) const;
  Solution solve(const Matrix& design) const;

  Index rank_, count_;
  double size_;
  Matrix root_, target_;  // root' root is the inverse of Gamma; root vec(zeta)
};

}  // namespace suffice
