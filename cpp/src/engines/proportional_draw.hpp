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
// go by importance, and the rest by weight, in case the importance misleads. Two such draws from
// the same rows overlap in all or none of them, unless one is `stratified`: it takes a random row
// from each run of rows whose chances sum to 1.
ProportionalDraw draw_in_proportion(const Eigen::ArrayXd& weights, const Eigen::ArrayXd& importance,
                                    Index wanted, std::uint64_t seed, bool stratified = false);

}  // namespace suffice
