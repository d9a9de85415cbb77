// Looking for the lowest of an envelope's many local minima.
#pragma once

#include "methods/envelopes/objective.hpp"

namespace suffice {

// A maximum whose log likelihood is this far below the best has no part in intervals up to 99.9%.
inline constexpr double largest_deficit = 5.5;

// Leaves the best few, best first, and one for each minimum.
void keep_distinct(std::vector<SplitOptimum>& found);

class EnvelopeSearch {
 public:
  // Minima are told apart down to a small change of a log likelihood on this many rows.
  EnvelopeSearch(EnvelopeObjective objective, double sample_size);

  const EnvelopeObjective& objective() const { return objective_; }

  // A few good minima of one dimension more than `previous`, best first. It starts from the best
  // additions to that subspace, and from the leading eigenvectors.
  std::vector<SplitOptimum> grow(const SplitSpace& previous) const;

  // Minima of the same dimension, best first, from a wider search: more starts, and exchanges of
  // one direction for another until none helps.
  std::vector<SplitOptimum> widen(const SplitSpace& start) const;

 private:
  // From each start; given the best so far, only while there is a prospect of beating it.
  std::vector<SplitOptimum> descend(std::vector<SplitSpace> starts,
                                    const SplitOptimum* best = nullptr) const;

  EnvelopeObjective objective_;
  std::vector<Matrix> frames_;
  double sample_size_, tolerance_;
};

}  // namespace suffice
