// Between the networks of training and the plain Network.
#pragma once

#include <vector>

#include "methods/network/ensemble.hpp"

namespace suffice {

// Trains the members on all rows for a while, at a falling rate.
void train_on_all_rows(const NetworkProblem& problem, FoldEnsemble& ensemble);

// The members, which share their curves and table, as a Network. Its scores are the curves'
// columns and then the columns of the table that have a gain. Their ranges are left empty.
Network plain_network(const NetworkObjective& objective,
                      const std::vector<NetworkWeights>& members);

// Makes the network a function of new scores s, given that its present ones are
// map (1, s). The rows of `scores` give their ranges.
void change_scores(Network& network, const Matrix& map, const MatrixView& scores,
                   const std::vector<double>& weights);

// The inverse of plain_network for one member, on a shape whose table and curves hold the
// network's inputs.
NetworkWeights trainable(const Network& network, Index member, const NetworkObjective& objective,
                         NetworkShape shape);

// Each member's outputs for the rows that its fold holds out.
std::vector<HeldOutFit> held_out_fits(const NetworkProblem& problem, const FoldEnsemble& ensemble);

}  // namespace suffice
