// Groups weighted values of y into a bounded number of small cells.
#pragma once

#include <optional>
#include <vector>

#include "engines/bins.hpp"
#include "linalg/matrix.hpp"

namespace suffice {

// Rows, or the cells of earlier rows. Weights are positive.
struct Points {
  Matrix y;
  Vector weights;
  Vector levels;  // points of different levels never share a cell

  Index size() const { return y.rows(); }
};

struct Quantised {
  Points cells;  // each at the mean of its points
  std::vector<Index> of_earlier, of_later;
};

// One response is sliced within each level by `plan`, or not at all without one. Several, which
// have one level, are put in at most `most` clusters. Either way, few distinct values stay apart.
Quantised quantise(const Points& earlier, const Points& later, const std::optional<SlicePlan>& plan,
                   Index most);

}  // namespace suffice
