// From a network with many directions down to one, with the held-out loss on the way.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "methods/network/ensemble.hpp"

namespace suffice {

// Each smaller dimension is a truncation of a larger one and a short refit.
class DimensionPath {
 public:
  // Follows each of `winners` down. With `automatic`, the search settles on a dimension of at most
  // `most`; otherwise on `wanted`.
  DimensionPath(const NetworkProblem& problem, std::vector<FoldEnsemble> winners, Index wanted,
                Index most);

  const FoldEnsemble& at(Index d) const;

  // The rule, given each row's held-out loss at 0, 1, ... directions. A dimension that the search
  // stepped over has the losses of the next smaller one, which it can only improve on.
  DimensionRule rule(std::function<double()> p_value) const;

 private:
  struct Step {
    FoldEnsemble ensemble;
    bool polished = false;
  };

  void descend(FoldEnsemble ensemble, Index wanted);
  void settle();
  void keep(FoldEnsemble ensemble, bool polished);
  Index chosen() const;

  const NetworkProblem& problem_;
  Index most_;
  std::map<Index, Step> steps_;
};

}  // namespace suffice
