// The mean and variance of a test statistic when trailing scores carry nothing about y.
//
// Under hypothesis k the scores v that are left after k axes are noise, and the statistic is
// |sum_i g_i|^2 / n, where g_i stacks a_i (x) v_i and c_i (x) (v_i v_i' - I) / sqrt(2) for features
// a and c of the response. Its limit is a weighted sum of chi-squares, with mean sum_i |g_i|^2 / n
// and variance 2 sum_{i != j} (g_i'g_j)^2 / n^2. Leaving out i = j is what keeps the size of the
// test under heavy tails, and inner products never form the covariance of g, of order p^4.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/sample.hpp"
#include "engines/features.hpp"
#include "simd/product.hpp"

namespace suffice {

struct Hypothesis {
  // The trace of the covariance of v, and of its square: both the number of scores left, unless
  // there is shrinkage.
  double trace, squares;
  bool with_trace = true;  // whether the statistic includes the trace of v v' - I
};

// What else was estimated, when the one second-moment feature is a numeric response.
enum class Nuisance {
  none,
  axes,        // the leading eigenvectors of the feature's own matrix
  centre,      // those, and the mean of x, which matters if y has a linear trend
  regression,  // those, and the least squares fit whose residuals are the feature
};

struct NullProblem {
  // The scores are (x - mean) map, with this covariance; `band` is as in ProductShape.
  const Sample& sample;
  const Vector& mean;
  const Matrix& map;
  const Matrix& covariance;
  Index band = simd::unbounded;

  // Hypothesis k removes the first k of these orthonormal rows from the scores.
  Matrix axes = {};
  std::vector<Hypothesis> hypotheses = {};

  // The features a and c, and each row's slice. Hypothesis k also removes from a the first k
  // orthonormal rows of `explained`.
  std::optional<Features> first = {}, second = {};
  Matrix explained = {};
  const std::int32_t* slice = nullptr;

  // If the sample is only a part of the rows that sample.mass describes: each row's chance of being
  // in it.
  const double* chances = nullptr;

  Nuisance nuisance = Nuisance::none;
  Vector eigenvalues = {};  // for any nuisance: along the axes, those of avg c z z'
  Vector trend = {};        // for Nuisance::centre: the covariance of the scores with the feature
};

struct NullMoments {
  Eigen::ArrayXd mean, variance;  // one for each hypothesis
};

// The variance sums over the pairs of about `pair_rows` rows, drawn in proportion to |g_i|^2. If
// the sample has groups, g is summed within each.
NullMoments null_moments(const NullProblem& problem, Index pair_rows);

// Enough for a decision. Few rows a column leave little room for error, and then all are used.
inline Index quick_pair_rows(const Sample& sample) {
  return sample.rows() <= 4 * sample.cols() ? 1024 : 96;
}

// Enough for a p-value.
inline Index thorough_pair_rows(const Sample& sample) {
  return sample.mass.count > 1024 && sample.cols() <= 40 ? 512 : 1024;
}

}  // namespace suffice
