// A fitted function of the scores. It holds no training rows, and its size and cost are bounded
// whatever their number.
#pragma once

#include <cstdint>
#include <vector>

#include "suffice/reduction.hpp"

namespace suffice {

// A tree of axis-parallel splits with a local linear fit in each leaf. Near a split the two sides
// are blended, so the function is continuous. Plain data, so that a file can hold it.
struct Surface {
  struct Node {
    std::int32_t axis;  // -1 for a leaf
    std::int32_t next;  // the side below the threshold, with the other after it; or a leaf's plane
    double threshold;
    double blend;  // the half-width of the zone in which both sides count
  };

  // For each score: its training range, to which it is clamped, and the planes' origin.
  std::vector<double> lower, upper, origin;
  std::vector<double> least, greatest;  // for each output: the range to which it is clamped
  bool probabilities = false;           // the outputs are then scaled to sum to 1
  std::vector<Node> nodes;              // the root first; children come after their parent
  std::vector<double> planes;  // leaves x outputs x (the value at the origin, then the slopes)

  Index dimension() const { return static_cast<Index>(lower.size()); }
  Index outputs() const { return static_cast<Index>(least.size()); }

  // One row of finite scores. It allocates nothing, uses no threads and may run concurrently.
  void evaluate(const double* scores, double* out) const noexcept;

  // Throws InvalidArgument unless the fields are consistent. Call it on one that was not fitted.
  void validate() const;
};

// The most scores and the most levels of splits that a surface can have.
inline constexpr Index most_surface_scores = 12, most_surface_depth = 64;

}  // namespace suffice
