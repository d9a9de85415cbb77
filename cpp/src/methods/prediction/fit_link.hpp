// Choosing among links, or averaging them, by held-out loss.
#pragma once

#include "methods/prediction/strategies.hpp"

namespace suffice {

struct NamedStrategy {
  LinkKind kind;
  LinkStrategy fit;  // for the problem's own y; empty for a network, which makes its own folds
};

LinkFit fit_best_link(const LinkProblem& problem, std::vector<NamedStrategy> strategies,
                      const LinkOptions& options);

}  // namespace suffice
