// Sums over the rows still at risk at each time, as Cox's partial likelihood needs them. Tied times
// follow Breslow.
#pragma once

#include <vector>

#include "linalg/matrix.hpp"

namespace suffice {

inline constexpr double most_log_hazard = 30;  // in either direction

class RiskSets {
 public:
  RiskSets(const Matrix& y, Vector weights);

  const Vector& times() const { return times_; }    // distinct and rising
  const Vector& events() const { return events_; }  // the weight of those at each
  // For each time, the weighted sum of `values` over the rows at risk.
  Vector at_risk(const Vector& values) const;
  // The same over the rows whose event is at that time.
  Vector failing(const Vector& values) const;

  // For each row, its events less those expected of it, up to the time in position `last`.
  Vector residuals(const Vector& log_hazard, Index last) const;
  Vector residuals(const Vector& log_hazard) const {
    return residuals(log_hazard, times_.size() - 1);
  }
  // Each row's term of minus twice the log partial likelihood, less the log of the set's weight.
  Vector deviances(const Vector& log_hazard) const;

 private:
  Vector by_time(const Vector& values) const;

  Vector weights_, failed_, times_, events_;
  std::vector<Index> position_;  // of each row's time
};

}  // namespace suffice
