#include "methods/prediction/risk_sets.hpp"

#include <algorithm>
#include <numeric>

namespace suffice {
namespace {

Vector bounded(const Vector& log_hazard) {
  return log_hazard.cwiseMax(-most_log_hazard).cwiseMin(most_log_hazard);
}

}  // namespace

RiskSets::RiskSets(const Matrix& y, Vector weights)
    : weights_(std::move(weights)), failed_(y.col(1)), times_(y.col(0)) {
  double* const first = times_.data();
  std::sort(first, first + y.rows());
  double* const last = std::unique(first, first + y.rows());
  for (Index i = 0; i < y.rows(); ++i)
    position_.push_back(std::lower_bound(first, last, y(i, 0)) - first);
  times_.conservativeResize(last - first);
  events_ = by_time(failed_);
}

Vector RiskSets::by_time(const Vector& values) const {
  Vector sums = Vector::Zero(times_.size());
  for (Index i = 0; i < values.size(); ++i) sums[position_[i]] += weights_[i] * values[i];
  return sums;
}

Vector RiskSets::at_risk(const Vector& values) const {
  Vector sums = by_time(values);
  for (Index t = sums.size() - 2; t >= 0; --t) sums[t] += sums[t + 1];
  return sums;
}

Vector RiskSets::failing(const Vector& values) const {
  return by_time(failed_.cwiseProduct(values));
}

Vector RiskSets::residuals(const Vector& log_hazard, Index last) const {
  const Vector relative = bounded(log_hazard).array().exp();
  Vector baseline = events_.array() / at_risk(relative).array().max(1e-300);
  std::partial_sum(baseline.begin(), baseline.end(), baseline.begin());
  return Vector::NullaryExpr(relative.size(), [&](Index i) {
    return (position_[i] <= last ? failed_[i] : 0) -
           relative[i] * baseline[std::min(position_[i], last)];
  });
}

Vector RiskSets::deviances(const Vector& log_hazard) const {
  const Vector own = bounded(log_hazard);
  const Vector mean = at_risk(own.array().exp()).array().max(1e-300) /
                      at_risk(Vector::Ones(own.size())).array().max(1e-300);
  return 2 * failed_.array() * (mean(position_).array().log() - own.array());
}

}  // namespace suffice
