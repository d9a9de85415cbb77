// From a network with many directions down to one, with the held-out loss on the way.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "methods/network/ensemble.hpp"

namespace suffice {

// The rule's choice among the candidates from `least` on, less any directions whose gain is not
// significant. Under a penalty a needless direction costs almost nothing, so the losses are level,
// and the least of them would often pass one standard error by chance. With classes a large gain is
// kept all the same: the Brier score is bounded, so a few wild rows cannot have made it. A gain of
// at most `negligible` counts as none.
Index needed_dimension(const NetworkProblem& problem, const DimensionRule& rule, Index least,
                       double negligible = 0);

// Each smaller dimension is a truncation of a larger one and a short refit.
class DimensionPath {
 public:
  // Follows each of `winners` down. With `automatic`, the search settles on a dimension of at most
  // `most`; otherwise on `wanted`.
  DimensionPath(const NetworkProblem& problem, std::vector<FoldEnsemble> winners, Index wanted,
                Index most);

  // Keeps it, if it is the best of its dimension.
  void keep(FoldEnsemble ensemble, bool finished);

  const FoldEnsemble& at(Index d) const;

  // What the noise of stochastic descent may leave of the loss, however exact y is.
  double resolution() const { return resolution_; }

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
  double resolution_;
  std::map<Index, Step> steps_;
};

}  // namespace suffice
