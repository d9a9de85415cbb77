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

// Its inverse: the ratio at which the statistic has that score.
inline double critical_ratio(double variance, double score) {
  return std::pow(1 - std::min(variance, 2.0) / 9 + score * std::sqrt(variance / 9), 3);
}

// The level is 4% up to n = 500 and falls to 0.005% at a million, so that an estimated dimension is
// consistent. Several tests divide it equally (Bonferroni).
inline double critical_score(double size, int tests = 1) {
  const auto log_tail = [](double score) { return std::log(std::erfc(score / std::sqrt(2.0))); };
  double score = std::max(1.75, 0.28 * std::log(size));
  const double wanted = log_tail(score) - std::log(tests);
  // The slope of the log tail is about -(score + 1 / score).
  for (int step = 0; step < 6; ++step) score += (log_tail(score) - wanted) / (score + 1 / score);
  return score;
}

// For a statistic that is chi-square under the null, in a sample of this size.
inline bool significant(double statistic, double freedom, double size) {
  return freedom > 0 && normal_score(statistic / freedom, 2 / freedom) > critical_score(size);
}

}  // namespace suffice
