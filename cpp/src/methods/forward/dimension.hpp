// The dimension of a forward method, by cross-validation.
#pragma once

#include <optional>
#include <vector>

#include "methods/forward/search.hpp"

namespace suffice {

struct ChosenDimension {
  Index dimension = 0;
  std::vector<double> losses;  // at 0, 1, ..., as a share of the first
  IndexFit fit;                // of dimension max(1, dimension), with its bandwidth tuned
};

// Adds directions, up to `most`, until the loss rises. The loss is that of the leave-one-out local
// fits. The basis has seen every row, so an allowance for its optimism is added.
ChosenDimension choose_dimension(Search& search, Index most);

}  // namespace suffice
