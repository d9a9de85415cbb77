// When a statistic with a scaled chi-square law counts as more than noise in an automatic rule.
#pragma once

#include <algorithm>
#include <cmath>

namespace suffice {

// The normal score of a statistic at `ratio` times its null mean, given its null variance over the
// mean squared: Wilson and Hilferty's cube root.
inline double normal_score(double ratio, double variance) {
  return (std::cbrt(ratio) - 1 + variance / 9) / std::sqrt(variance / 9);
}

// It is 1.75 up to n = 500 and 3.9 at a million, so that an estimated dimension is consistent.
inline double critical_score(double size) { return std::max(1.75, 0.28 * std::log(size)); }

// For a statistic that is chi-square under the null, in a sample of this size.
inline bool significant(double statistic, double freedom, double size) {
  return freedom > 0 && normal_score(statistic / freedom, 2 / freedom) > critical_score(size);
}

}  // namespace suffice
