#include "methods/wide/skew.hpp"

#include <algorithm>
#include <cmath>

namespace suffice {
namespace {

double skewness(const Vector& values, const Vector& roots) {
  double sum = 0;
  for (Index i = 0; i < values.size(); ++i) {
    if (roots[i] > 0) sum += values[i] * values[i] * values[i] / roots[i];
  }
  return sum;
}

}  // namespace

Skew::Skew(const Scores& scores, const Vector& roots, double size) : size_(size), roots_(roots) {
  if (scores.ordered || scores.values.cols() == 1) {
    rare_ = scores.values.col(0);
    const double skew = skewness(rare_, roots);
    rare_ *= skew;
    share_ = (1 - std::abs(skew) / std::sqrt(skew * skew + 4)) / 2;
    return;
  }
  // In a class of share s, the squares of orthonormal scores sum to 1 / s - 1.
  for (Index i = 0; i < roots.size(); ++i) {
    const double weight = roots[i] * roots[i], squares = scores.values.row(i).squaredNorm();
    if (weight > 0) share_ = std::min(share_, weight / (weight + squares));
  }
}

// A saddlepoint approximation, given the size of the class: tilt the rows' chances of being in it
// until the likelihood ratio reaches the threshold, and see what the chi-square statistic is there.
double Skew::surcharge(const Vector& column, double threshold) const {
  const double skew = skewness(column, roots_), spread = share_ * (1 - share_);
  const double side = std::copysign(1.0, rare_.size() > 0 ? rare_.dot(column) : skew);
  if (side * skew * (1 - 2 * share_) < 0.04 * std::sqrt(spread * size_)) return 0;
  double intercept = std::log(share_ / (1 - share_)),
         slope = std::sqrt(threshold / size_ / spread) / 2;
  double ratio = 1;
  for (int step = 0; step < 8; ++step) {
    double mean = 0, variance = 0, covariance = 0, entropy = 0;
    for (Index i = 0; i < column.size(); ++i) {
      if (roots_[i] == 0) continue;
      const double weight = roots_[i] * roots_[i], value = side * column[i] / roots_[i];
      const double odds = std::clamp(intercept + slope * value, -30.0, 30.0), e = std::exp(odds);
      const double chance = e / (1 + e);
      mean += weight * chance;
      variance += weight * chance * (1 - chance);
      covariance += weight * chance * value;
      entropy += weight * (std::log1p(e) - chance * odds);
    }
    const double deviance = -2 * (mean * std::log(mean) + (1 - mean) * std::log1p(-mean) + entropy);
    if (!(deviance > 0)) break;
    ratio = covariance * covariance / (mean * (1 - mean)) / deviance;
    intercept += std::clamp((share_ - mean) / variance, -1.0, 1.0);
    slope *= std::clamp(std::pow(threshold / size_ / deviance, 0.4), 0.5, 2.0);
  }
  return std::max(0.0, ratio - 1) * threshold;
}

}  // namespace suffice
