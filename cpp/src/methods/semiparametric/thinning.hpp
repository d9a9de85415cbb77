// A part of many rows that estimates their second moments, and so their standard errors, well.
#pragma once

#include <vector>

#include "base/sample.hpp"
#include "suffice/reduction.hpp"

namespace suffice {

struct ThinnedRows {
  Array x, y;
  std::vector<double> weights;
  std::vector<double> counts;  // of the observations that each row stands for

  Data data() const { return {x, y, weights}; }
};

// Keeps one ordinary row in `step` < 256, with `step` times its weight. The further out a row lies
// in any column, the likelier it is kept, so that rare categories and heavy tails are all there.
ThinnedRows thin_rows(const Sample& sample, Index step);

}  // namespace suffice
