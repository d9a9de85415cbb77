// Finding a value among the knots of a piecewise-linear curve.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "base/message.hpp"

namespace suffice {

// The knot below the value, never the last, and the share of the way to the next. A value outside
// the knots goes to the nearer end. The search does not branch on the value.
inline std::pair<Index, double> locate_knot(const std::vector<double>& knots, double value) {
  Index below = 0;
  for (Index count = length(knots) - 1; count > 1; count -= count / 2) {
    below += knots[below + count / 2] <= value ? count / 2 : 0;
  }
  const double share = (value - knots[below]) / (knots[below + 1] - knots[below]);
  return {below, std::min(1.0, std::max(0.0, share))};
}

}  // namespace suffice
