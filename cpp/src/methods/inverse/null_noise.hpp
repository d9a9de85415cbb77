// How large second-moment evidence is when there is nothing in it, for X that need not be normal.
//
// For directions that say nothing about y, with t the part of z in them, the statistic
// n sum_b |block_b|^2 is n |average of psi|^2 with psi = g (x) (tt' - I). Its mean is E |psi|^2 and
// its variance 2 E (psi'psi*)^2. These are fourth moments, so they come from a sample of the rows.
#pragma once

#include <vector>

#include "linalg/panel.hpp"
#include "methods/inverse/method.hpp"

namespace suffice {

// The trace of the covariance of t, and of its square: both the number of directions, unless there
// is shrinkage.
struct Spread {
  double trace, squares;
};

// The statistic's mean and variance as multiples of their values for normal X.
struct Inflation {
  double mean = 1;
  double variance = 1;  // for a given mean
  double error = 0;     // the squared relative standard error of `mean`
};

// The statistic's mean and variance for normal X.
double normal_mean(const Contrast& contrast, Spread spread);
double normal_relative_variance(const Contrast& contrast, Spread spread);  // over the mean squared

class NoiseProbe {
 public:
  // Needs z.sample, which may be only the latest batch of the rows behind z.
  NoiseProbe(const Standardized& z, const Contrast& contrast);

  Inflation inflation(Spread spread) const;
  Inflation inflation() const { return inflation(spread_); }  // before any direction is removed

  // Takes a unit vector, orthogonal to those taken before, out of t.
  void remove(const Vector& direction);

 private:
  struct Row {
    Index index;
    double norm;      // |t|^2
    double residual;  // g, if it is not a function of the slice
    double gain;      // the row's weight in E |psi|^2 / |tt' - I|^2, over its chance of being kept
    double chance;
  };

  bool measure(Index wanted);
  double between(const Row& a, const Row& b) const;  // g'g*
  void thin(std::vector<Row>& rows, Index wanted) const;
  Matrix project(const std::vector<Row>& rows, const ConstMatrixRef& map, Index band) const;

  const Standardized& z_;
  const Contrast& contrast_;
  const RowReader reader_;
  const Spread spread_;
  std::vector<Row> rows_;    // for the mean
  std::vector<Row> paired_;  // fewer, for the variance
  Matrix paired_t_;
  double error_ = 0;
};

}  // namespace suffice
