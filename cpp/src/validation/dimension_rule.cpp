#include <algorithm>
#include <cmath>
#include <limits>

#include "base/message.hpp"
#include "suffice/validation.hpp"

namespace suffice {

// Student's t has nearly the normal score (f - 1) sqrt(log(1 + t^2 / f) / (f - 3/2)) for f degrees
// of freedom (Gleason 2000, "A note on a proposed Student t approximation").
bool MeanEstimate::positive(double level) const {
  if (!(mean > 0 && freedom > 0)) return false;
  const double f = std::max(freedom, 2.0), t = mean / standard_error;
  const double score = (f - 1) * std::sqrt(std::log1p(t * t / f) / (f - 1.5));
  return std::erfc(score / std::sqrt(2.0)) / 2 <= level;
}

MeanEstimate estimate_mean(const Units& units, const std::vector<double>& values) {
  if (length(values) != units.rows()) {
    fail("There are ", units.rows(), " rows, but ", values.size(), " values.");
  }
  std::vector<double> sums(units.count()), weights(units.count());
  double sum = 0, total = 0;
  for (Index i = 0; i < units.rows(); ++i) {
    const Index u = units.labels()[i];
    if (u < 0 || std::isnan(values[i])) continue;
    const double weight = units.weights()[i];
    sums[u] += weight * values[i], sum += weight * values[i];
    weights[u] += weight, total += weight;
  }
  const double mean = sum / total;
  double variance = 0, squares = 0;
  for (Index u = 0; u < units.count(); ++u) {
    if (weights[u] == 0) continue;
    const double observations = units.frequencies() ? weights[u] : 1;
    variance += std::pow((sums[u] - mean * weights[u]) / total, 2) / observations;
    squares += std::pow(weights[u] / total, 2) / observations;
  }
  // 1 / squares is the effective number of units. A single one says nothing of the error.
  const double freedom = 1 / squares - 1;
  if (!(freedom > 1e-9)) return {mean, std::numeric_limits<double>::infinity(), 0};
  return {mean, std::sqrt(variance / (1 - squares)), freedom};
}

DimensionRule::DimensionRule(Units units, std::function<double()> p_value)
    : units_(std::move(units)), p_value_(std::move(p_value)) {}

void DimensionRule::add(std::vector<double> losses) {
  const double mean = estimate_mean(units_, losses).mean;
  means_.push_back(std::isnan(mean) ? std::numeric_limits<double>::infinity() : mean);
  losses_.push_back(std::move(losses));
}

MeanEstimate DimensionRule::gain(Index from, Index to) const {
  for (const Index d : {from, to}) require_between("A dimension", d, 0, length(losses_) - 1);
  std::vector<double> falls = losses_[from];
  for (Index i = 0; i < length(falls); ++i) falls[i] -= losses_[to][i];
  return estimate_mean(units_, falls);
}

// The one-standard-error rule (Breiman, Friedman, Olshen & Stone 1984, 3.4.3), on paired losses.
Index DimensionRule::smallest_adequate(Index least) const {
  const Index best = std::min_element(means_.begin() + least, means_.end()) - means_.begin();
  // A gain within rounding of the first loss is none, however steady.
  const double rounding = std::isfinite(means_[0]) ? 1e-14 * std::abs(means_[0]) : 0;
  for (Index d = least; d < best; ++d) {
    const MeanEstimate lost = gain(d, best);
    if (std::isfinite(means_[d]) && lost.mean <= lost.standard_error + rounding) return d;
  }
  return best;
}

Index DimensionRule::dimension() const {
  if (length(means_) < 2) return 0;
  if (!p_value_) return smallest_adequate(0);
  constexpr double level = 0.05 / 2;  // either of two tests may find a direction in noise
  const Index found = smallest_adequate(1);
  const MeanEstimate gained = gain(0, found);
  if (gained.positive(level)) return found;
  // A heavy tail of y hides even a great gain from that test. But over the permutations of n rows,
  // the squared correlation of y and its predictions has the mean 1 / (n - 1) whatever their
  // tails, and it is at least the share gained. Markov's inequality then gives a p-value.
  if (means_[0] > 0 && gained.freedom * level * gained.mean >= means_[0]) return found;
  if (tested_ < 0) tested_ = p_value_();
  return tested_ <= level ? found : 0;
}

// The test of dependence is not consulted: it could only turn 0 into the least positive candidate.
bool DimensionRule::settled(Index patience) const {
  return length(means_) > 1 && length(means_) - 1 - smallest_adequate(0) >= patience;
}

}  // namespace suffice
