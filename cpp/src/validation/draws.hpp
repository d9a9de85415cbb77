// Random counts, for rows that stand for many observations.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/random.hpp"

namespace suffice {

// A binomial variate: by geometric waiting times (Devroye 1986, X.4), or, once the rarer outcome
// has a mean of 64, by the rounded normal law.
inline double binomial(double trials, double probability, Random& random) {
  if (probability > 0.5) return trials - binomial(trials, 1 - std::min(probability, 1.0), random);
  const double mean = trials * probability;
  if (!(mean > 0)) return 0;
  if (mean >= 64) {
    const double spread = std::sqrt(mean * (1 - probability));
    return std::clamp(std::round(mean + spread * random.normal()), 0.0, trials);
  }
  const double rate = 1 / std::log1p(-probability);
  double successes = 0;
  while ((trials -= 1 + std::floor(rate * std::log1p(-random.uniform()))) >= 0) ++successes;
  return successes;
}

}  // namespace suffice
