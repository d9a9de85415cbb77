// The mean and variance of a test statistic when trailing scores carry nothing about y.
//
// Under hypothesis k the scores v that are left after k axes are noise, and the statistic is
// |sum_i g_i|^2 / n, where g_i stacks a_i (x) v_i and c_i (x) (v_i v_i' - I) / sqrt(2) for features
// a and c of the response. Its limit is a weighted sum of chi-squares, with mean sum_i |g_i|^2 / n
// and variance 2 sum_{i != j} (g_i'g_j)^2 / n^2. Leaving out i = j is what keeps the size of the
// test under heavy tails, and inner products never form the covariance of g, of order p^4.
#pragma once

#include <cstdint>
#include <vector>

#include "base/sample.hpp"
#include "linalg/matrix.hpp"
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
  // The scores are (x - mean) map, where `band` is as in ProductShape.
  const Sample& sample;
  const Vector& mean;
  const Matrix& map;
  Index band = simd::unbounded;

  // Hypothesis k removes the first k of these orthonormal rows from the scores.
  Matrix axes = {};
  std::vector<Hypothesis> hypotheses = {};

  // Row i has the features in row group[i] of these tables, or in row i if there are no groups. Any
  // may have no columns. `explained` holds coordinates of `first` along orthonormal directions, of
  // which hypothesis k removes the first k.
  const std::int32_t* group = nullptr;
  Matrix first = {}, explained = {}, second = {};

  Nuisance nuisance = Nuisance::none;
  Vector eigenvalues = {};  // for any nuisance: along the axes, those of avg c z z'
  Vector trend = {};        // for Nuisance::centre: the covariance of the scores with the feature
};

// How many rows to read. The result is exact if there are no more than that.
struct NullBudget {
  Index mean_rows;  // evenly spaced
  Index pair_rows;  // for the variance, drawn from those in proportion to |g_i|^2

  // Enough for a p-value.
  static NullBudget thorough(const Sample& sample);
};

struct NullMoments {
  Eigen::ArrayXd mean, variance;  // one for each hypothesis
  // If some rows were not read: the squared relative standard error of the mean, and whether there
  // are signs of heavy tails, so that the few rows that matter most were probably missed.
  double error = 0;
  bool doubtful = false;
};

NullMoments null_moments(const NullProblem& problem, NullBudget budget);

}  // namespace suffice
