// Fitting a Network to given scores.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "suffice/network.hpp"
#include "suffice/validation.hpp"

namespace suffice {

// What is fitted, and so what the network's outputs are.
enum class NetworkLoss {
  mean,          // the mean of each column of y by least squares, or the classes' probabilities
  distribution,  // the means of loss_responses() for the distribution; for labels, as `mean`
  poisson,       // the mean of a count, over exp(offset)
  cox,           // the log relative hazard; y holds a time, and 1 for an event or 0 if censored
};

struct NetworkOptions {
  NetworkLoss loss = NetworkLoss::mean;
  MatrixView offset = {};  // for `poisson`: the log of each row's exposure
  // Each fold trains one member. Without `cv` or `folds`, their number follows from that of the
  // rows: five that hold out every row of a small table, down to two that hold out a few thousand.
  std::optional<CrossValidation> cv = {};
  std::vector<Fold> folds = {};  // ready made, in place of `cv`
  double effort = 1;             // multiplies the number of training steps
  std::uint64_t seed = 0;
};

// What one member says of the rows that it had not seen.
struct HeldOutFit {
  Fold fold;
  Array outputs;          // for each of fold.rows().test, as Network::evaluate gives them
  Array directions = {};  // in a reduction: the member's own, d x p, in X's units
};

struct NetworkFit {
  Network network;  // its last steps were taken on all rows
  std::vector<HeldOutFit> held_out;
};

// `data.x` holds the scores, at most Network::most_inputs of them. Penalties are chosen by held-out
// loss.
NetworkFit fit_network(const Data& data, const NetworkOptions& options = {},
                       const Context& context = {});

}  // namespace suffice
