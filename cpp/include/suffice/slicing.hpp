// How a response is cut into slices.
#pragma once

#include <vector>

#include "suffice/reduction.hpp"

namespace suffice {

enum class SlicingRule {
  balanced,  // as equal in weight as ties allow
  dr,        // the slices of R's dr package
};

// A categorical y, or one with at most n_slices distinct values, gets a slice per value. Ties are
// never split, and a slice of a numeric y that is too small for the method joins its neighbour.
struct Slicing {
  // 2 to 10,000. Automatic takes the method's default, or a slice per value if y has at most 20
  // values, with 5 rows each on average.
  Index n_slices = automatic;
  SlicingRule rule = SlicingRule::balanced;
  // If given, these replace the rule: slice h holds edges[h - 1] < y <= edges[h].
  std::vector<double> edges = {};
};

}  // namespace suffice
