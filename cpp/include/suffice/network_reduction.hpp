// Reduction by a network y ~ g(Bx) (Kapla, Fertl & Bura 2022). Its link is global, so unlike a
// local smoother it does not fade with many directions. X may be sparse, and wider than it is tall.
#pragma once

#include <vector>

#include "suffice/link.hpp"
#include "suffice/network_fit.hpp"
#include "suffice/wide.hpp"

namespace suffice {

struct NetworkReductionOptions {
  Index n_components = automatic;
  Index max_components = Network::most_inputs;  // the largest dimension that `automatic` tries
  // Directions to start from, one per row, in X's units, in place of those of the moments. If they
  // number n_components, no other start is tried. Held-out losses are optimistic if they were
  // fitted to the same rows.
  MatrixView start = {};
  // Its loss sets the target: `mean` gives the mean subspace and `distribution` the central one. A
  // censored y always gets `cox`.
  NetworkOptions training = {};
  // Whether the scores are for prediction. `automatic` then also keeps directions that lower the
  // held-out loss by several percent, even if the rows are too few to rule out chance.
  bool predicts = false;
};

// Its eigenvalues are those of the mean outer product of the link's gradients, on the whitened
// scale.
struct NetworkReductionFit : Reduction {
  // The held-out loss at 0, 1, ... directions, as a share of the first. A dimension that the search
  // stepped over repeats the loss before it.
  std::vector<double> losses;
  double full_loss = 0;  // the same share for the best network before any truncation
  // Of the scores that transform() gives: the networks, or a kernel machine if that did better.
  FittedLink link;
  std::vector<HeldOutFit> held_out;
  Index principal_scores = 0;  // the number to which X was first shrunk, or 0 if it was not
};

NetworkReductionFit fit(const NetworkReductionOptions& options, const WideData& data,
                        const Context& context = {});

}  // namespace suffice
