// The criteria of the central solution space. Let a be the least squares
// fit of z on a polynomial in B'z. At the true B, E g(y) (z - a)' = 0 for any g, whatever the law
// of X. The first-order estimators minimise its norm, for g from slices, windows or a polynomial,
// weighted by the inverse covariance of g given B'z. The SAVE form minimises sum_h f_h |I - V_h(z)
// - cov(a) + V_h(a)|^2.
#pragma once

#include "engines/features.hpp"
#include "engines/optimiser.hpp"
#include "methods/inverse/row_problem.hpp"
#include "methods/nonelliptical/polynomial_fit.hpp"

namespace suffice {

// It refers to the rows, which must be in order of their slices, and its objectives refer to it.
class Criteria {
 public:
  Criteria(const Standardized& z, const WhiteRows& rows, Index degree);

  // The log-determinant of the covariance of g given B'z. The estimators' own criteria have many
  // local minima, and this one leads to the right basin.
  SubspaceObjective unexplained() const;

  // The estimator's criterion, with the weights that suit `start`.
  SubspaceObjective around(const Matrix& start) const;

  // The partial correlations of z with the slice indicators, given the polynomial; for the SAVE
  // form, also the spread of the residuals.
  ChiSquare misfit(const Matrix& basis, double size) const;

 private:
  // Adds SAVE's test that the columns after the first k have the same covariance in every slice.
  // The two tests share the level.
  ChiSquare with_spread(const ChiSquare& means, const Matrix& columns, Index k) const;

  PolynomialFit fit_at(const Matrix& basis, bool squares) const;
  Matrix residual_sums(const PolynomialFit& fit) const;  // of z - a in each slice
  double second_order(const Matrix& basis, Matrix& gradient) const;

  const Standardized& z_;
  const WhiteRows& rows_;
  const Index degree_;
  const SliceIds slice_of_;
  Vector shares_;
  Matrix sums_;                      // of z in each slice
  Features functions_, indicators_;  // centred g
  std::vector<Matrix> deficits_;     // I - V_h(z), for the SAVE form
};

}  // namespace suffice
