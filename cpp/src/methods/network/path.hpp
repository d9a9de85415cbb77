// From a network with many directions down to one, with the held-out loss on the way.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "methods/network/ensemble.hpp"

namespace suffice {

struct Tolerance {
  bool predicts = false;
  bool bounded = false;   // as the Brier score is, so that a few wild rows cannot make a gain
  double negligible = 0;  // a gain in the loss that counts as none
};

// The fewest directions, from `least` on, whose held-out loss is not significantly above the least.
// Under a penalty a needless direction costs almost nothing, so the losses are level, and the least
// of them would often pass the rule's one standard error by chance. A large gain is kept without
// significance if the aim is to predict, or if the loss is bounded and it passes that rule.
Index needed_dimension(const DimensionRule& rule, Index least, const Tolerance& tolerance);

// Each smaller dimension is a truncation of a larger one and a short refit.
class DimensionPath {
 public:
  // Follows each of `winners` down. With `automatic`, the search settles on a dimension of at most
  // `most`; otherwise on `wanted`.
  DimensionPath(const NetworkProblem& problem, std::vector<FoldEnsemble> winners, Index wanted,
                Index most, bool predicts);

  // Keeps it, if it is the best of its dimension.
  void keep(FoldEnsemble ensemble, bool finished);

  const FoldEnsemble& at(Index d) const;

  const Tolerance& tolerance() const { return tolerance_; }

  // The rule, given each row's held-out loss at 0, 1, ... directions. A dimension that the search
  // stepped over has the losses of the next smaller one, which it can only improve on.
  DimensionRule rule(std::function<double()> p_value) const;

 private:
  struct Step {
    FoldEnsemble ensemble;
    bool finished = false;
  };

  void descend(FoldEnsemble ensemble, Index wanted);
  void settle();
  Index chosen() const;

  const NetworkProblem& problem_;
  Index most_;
  Tolerance tolerance_;
  std::map<Index, Step> steps_;
};

}  // namespace suffice
