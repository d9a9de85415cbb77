// Weighted ranks of a response.
#pragma once

#include <cstdint>
#include <vector>

#include "linalg/matrix.hpp"

namespace suffice {

// Rows grouped by their value, in rising order.
struct RankLevels {
  std::vector<std::int32_t> of_row;
  Vector shares;  // of the total weight

  Index count() const { return shares.size(); }
  // The middle of each level's share of (0, 1).
  Vector mid_ranks() const;
  // Merges neighbours: level k becomes group[k]. Groups rise, and may skip numbers.
  RankLevels merged(const std::vector<Index>& group) const;
};

// One level for each distinct value. Sorts in parallel, and polls.
RankLevels distinct_levels(const Vector& values, const Vector& weights);

// One level for each slice.
RankLevels slice_levels(const Vector& values, const Vector& weights, Index n_slices);

// A transform of ranks in (0, 1) that is close to standard normal.
inline Vector rank_scores(const Vector& ranks) {
  return (ranks.array().max(1e-12) / (1 - ranks.array()).max(1e-12)).log() / 1.75;
}

}  // namespace suffice
