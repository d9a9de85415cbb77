// The dimension of a forward method, and its number of principal components, by cross-validation.
#pragma once

#include <vector>

#include "methods/forward/search.hpp"

namespace suffice {

struct ChosenDimension {
  Index dimension = 0;
  std::vector<double> losses;  // held-out, at 0, 1, ..., as a share of the first
  IndexFit fit;                // of dimension max(1, dimension), with its bandwidth tuned
};

// Adds directions, up to `most`, while the held-out loss falls. Each fold finds its directions from
// its own starts: a fit to all rows, used as a start, would carry the held-out rows with it.
ChosenDimension choose_dimension(Search& search, Index most, const CrossValidation& cv = {});

// How many of the first predictors give the least held-out loss, at a dimension that is given or,
// if `automatic`, chosen up to `most`.
Index choose_features(const Search& search, Index dimension, Index most, const CrossValidation& cv);

// The start with the least held-out loss, or none if that is a constant's. It is for residuals,
// which a needless direction hardly harms, so it holds out fewer rows and asks for no significance.
std::optional<IndexFit> best_predicting_index(Search& search, Index most,
                                              const CrossValidation& cv);

}  // namespace suffice
