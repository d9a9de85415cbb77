// The evidence that a moment method has of directions beyond given ones, and how large it would be
// if there were none. The tests of dimension and the automatic rule both stand on this.
#pragma once

#include "engines/null_moments.hpp"
#include "methods/inverse/method.hpp"

namespace suffice {

// The centred functions of y whose moments with z are the evidence: one row for each slice, or for
// each row of z.sample if y is not sliced or the method has a basis.
Matrix response_features(const Standardized& z, const Method& method);

// The average of feature z', a row for each feature.
Matrix first_moments(const Standardized& z, const Method& method);

// For hypotheses k = 0 to axes.rows(): that nothing is left after the first k axes.
//
// First moments give the statistic n sum_{j>k} l_j of Li (1991). Second moments give
// (n / 2) sum_b |G' block_b G|^2, for G the rest of the space: the statistic of Shao, Cook &
// Weisberg (2007) for SAVE, and of Li (1992) for pHd.
class TailEvidence {
 public:
  // `means` includes the first moments, and `blocks` may be empty. z and method must outlive it.
  TailEvidence(const Standardized& z, const Method& method, Matrix axes, bool means,
               const std::vector<Matrix>& blocks);

  const Matrix& axes() const { return axes_; }
  const Eigen::ArrayXd& statistic() const { return statistic_; }
  // The statistic less the part that is held fixed and not tested. Null moments are those of this.
  const Eigen::ArrayXd& tested() const { return tested_; }
  // Of the statistic's chi-square limit for normal X; NaN if the limit is not one.
  Eigen::ArrayXd freedom() const;

  // For normal X independent of y, from the moments alone; for one kind of moments only.
  NullMoments normal_null() const;

  // For any X, from z.sample, which may be only the latest batch of the rows behind z.
  NullMoments measured_null(NullBudget budget) const;

 private:
  void add_first_moments();
  void add_second_moments(const std::vector<Matrix>& blocks);

  const Standardized& z_;
  const Method& method_;
  const Matrix axes_;
  const bool means_, second_;
  std::vector<Hypothesis> hypotheses_;
  Eigen::ArrayXd statistic_, tested_;
  Matrix explained_;    // orthonormal rows: the combinations of features that the axes explain
  Vector eigenvalues_;  // of the first block, along the axes
  double unit_ = 1;     // of the statistic, for features of unit size
};

}  // namespace suffice
