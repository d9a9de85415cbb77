// A skewed column agrees with a rare class by chance far more often than the chi-square law says:
// one or two of its outliers need only fall in that class. Such a column must pay more.
#pragma once

#include "methods/wide/outcome.hpp"

namespace suffice {

class Skew {
 public:
  // Of a response with no rare values.
  Skew() = default;
  Skew(const Scores& scores, const Vector& roots, double size);

  bool matters() const { return share_ < 0.4; }

  // How much larger than `threshold` a chi-square statistic must be, for this column of Z, to be as
  // unlikely as the chi-square law takes that threshold to be.
  double surcharge(const Vector& column, double threshold) const;

 private:
  double share_ = 0.5, size_ = 0;  // of the rare class, or of one as skewed as the first score
  Vector roots_;
  Vector rare_;  // the score that is large in it; empty if there are several classes
};

}  // namespace suffice
