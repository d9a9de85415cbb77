// A subsample that misses none of the rows that matter most.
#pragma once

#include <cstdint>
#include <vector>

#include "linalg/matrix.hpp"

namespace suffice {

struct ProportionalDraw {
  std::vector<Index> rows;
  Eigen::ArrayXd chances;  // that each had of being drawn
};

// About `wanted` of the rows of positive weight, by systematic sampling. Two thirds of the chances
// go by importance, and the rest by weight, in case the importance misleads.
ProportionalDraw draw_in_proportion(const Eigen::ArrayXd& weights, const Eigen::ArrayXd& importance,
                                    Index wanted, std::uint64_t seed);

}  // namespace suffice
