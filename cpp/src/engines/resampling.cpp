#include "engines/resampling.hpp"

#include <algorithm>
#include <cmath>

namespace suffice {
namespace {

// Marsaglia & Tsang (2000), for shape >= 1.
double gamma_variate(double shape, Random& random) {
  const double d = shape - 1.0 / 3, c = 1 / std::sqrt(9 * d);
  while (true) {
    const double x = random.normal(), v = std::pow(1 + c * x, 3);
    if (v > 0 && std::log(1 - random.uniform()) <= x * x / 2 + d * (1 - v + std::log(v))) {
      return d * v;
    }
  }
}

}  // namespace

Observations::Observations(const double* weights, Index rows) : weights_(weights), size_(rows) {
  for (Index i = 0; i < rows; ++i) mass_.add(weights ? weights[i] : 1);
  if (mass_.rows() > std::max(1e7, 10.0 * static_cast<double>(rows))) return;
  rows_.reserve(static_cast<std::size_t>(mass_.rows()));
  for (Index i = 0; i < rows; ++i) {
    const double weight = weights ? weights[i] : 1;
    rows_.insert(rows_.end(), mass_.whole ? static_cast<std::size_t>(weight) : weight > 0, i);
  }
}

void Observations::bootstrap(Random& random, double* weights) const {
  std::fill_n(weights, size_, 0.0);
  const Index count = length(rows_);
  for (Index draw = 0; draw < count; ++draw) {
    const Index row = rows_[random.below(count)];
    weights[row] += weight(row);
  }
  // The Bayesian bootstrap (Rubin 1981) has the same spread, at a cost free of the frequencies.
  for (Index i = 0; count == 0 && i < size_; ++i) {
    if (weights_[i] > 0) weights[i] = gamma_variate(weights_[i], random);
  }
}

const std::vector<Index>& Observations::rows() const {
  if (rows_.empty()) {
    fail<TooLarge>("The weights stand for ", mass_.rows(),
                   " observations, too many to permute. Use an asymptotic test.");
  }
  return rows_;
}

}  // namespace suffice
