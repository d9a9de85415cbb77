// The evidence that a moment method has of directions beyond given ones, and how large it would be
// if there were none. The tests of dimension and the automatic rule both stand on this.
#pragma once

#include "engines/null_moments.hpp"
#include "methods/inverse/method.hpp"

namespace suffice {

// The method's centred functions of y. Those that are not of the slices are known at z.sample.
Features response_features(const Standardized& z);

// For each feature c, the average of c z or of c (zz' - I).
struct FeatureMoments {
  Features features;
  Index contrasts = 1;              // how many of the features are linearly independent
  Matrix means = {};                // first moments: a row for each feature
  std::vector<Matrix> blocks = {};  // second moments
  Matrix scale = {};                // if not empty, the blocks are those of this matrix times z
  Vector centring = {};  // if the blocks are about slice means: what that took from each trace

  // The sum of their squares outside the span of some directions in z.
  double outside(Matrix directions) const;
};

FeatureMoments first_moments(const Standardized& z);

// The same kind of moments as `all`, with the mid-rank of the slice as the one feature.
FeatureMoments trend_of(const Standardized& z, const FeatureMoments& all);

// If `within_slices`, the moments are about each slice's own mean, in those directions in which the
// means differ by more than noise. Taking out the noise too would bias them when slices are small.
FeatureMoments second_moments(const Standardized& z, bool within_slices);

// For hypotheses k = 0 to axes.rows(): that nothing is left after the first k axes.
//
// First moments give the statistic n sum_{j>k} l_j of Li (1991). Second moments give
// (n / 2) sum_b |G' block_b G|^2, for G the rest of the space: the statistic of Shao, Cook &
// Weisberg (2007) for SAVE, and of Li (1992) for pHd.
class TailEvidence {
 public:
  // Either kind of moments may be null. z must outlive it. `published` blocks, if given, replace
  // the second moments in statistic(), but not in tested().
  TailEvidence(const Standardized& z, Matrix axes, const FeatureMoments* first,
               const FeatureMoments* second, const std::vector<Matrix>* published = nullptr);

  const Matrix& axes() const { return axes_; }
  const Eigen::ArrayXd& statistic() const { return statistic_; }
  // The statistic less the parts that are not tested. Null moments are those of this.
  const Eigen::ArrayXd& tested() const { return tested_; }
  // Of the statistic's chi-square limit for normal X; NaN if the limit is not one.
  Eigen::ArrayXd freedom() const;
  // The statistic for moments whose squares sum to 1.
  double unit() const { return z_.moments.mass.size() * (second_ ? unit_ / 2 : 1); }

  // For normal X independent of y, from the moments alone; for one kind of moments only.
  NullMoments normal_null() const;

  // For any X, from z.sample, within its groups. See null_moments for `pair_rows`.
  NullMoments measured_null(Index pair_rows) const;

 private:
  void add_first_moments(Matrix rest);
  void add_second_moments(const FeatureMoments& second);

  const Standardized& z_;
  const Matrix axes_;
  std::optional<Features> first_, second_;
  Index contrasts_;
  Matrix scale_, covariance_;  // as in FeatureMoments, and the covariance of the scaled z
  std::vector<Hypothesis> hypotheses_;
  Eigen::ArrayXd statistic_, tested_;
  Matrix explained_;    // orthonormal rows: the combinations of features that the axes explain
  Vector eigenvalues_;  // of the first block, along the axes
  double unit_ = 1;     // of the statistic, for features of unit size
};

}  // namespace suffice
