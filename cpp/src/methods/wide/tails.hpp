// A column with outliers agrees by chance with a rare class, or with outlying residuals, far more
// often than the chi-square law says: one or two rows need only coincide. Such a column pays more.
#pragma once

#include <vector>

#include "methods/wide/outcome.hpp"

namespace suffice {

// A histogram of a vector over the rows, as if it had unit variance.
struct Histogram {
  Histogram() = default;
  Histogram(const Vector& values, const Vector& roots);

  std::vector<double> shares, means;  // of the bins that are not empty
  double skewness = 0, kurtosis = 0;  // in excess of the normal's
};

class Tails {
 public:
  // Of a normal response.
  Tails() = default;
  // Of the first score or, among several classes, of the rarest.
  Tails(const Scores& scores, const Vector& roots, double size);

  // From now on, allows for these residuals too: a column for each direction.
  void set_residuals(const Matrix& residuals);

  bool matter() const;

  // How much larger than `threshold` a chi-square statistic must be, for this column of Z, to be as
  // unlikely as the chi-square law takes that threshold to be.
  double surcharge(const Vector& column, double threshold) const;

 private:
  double size_ = 0;
  Vector roots_, score_;  // the latter is empty if there are several classes
  Histogram response_;
  std::vector<Histogram> residuals_;  // those far from normal
};

}  // namespace suffice
