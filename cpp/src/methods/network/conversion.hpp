// From the networks of training to the plain Network.
#pragma once

#include <vector>

#include "methods/network/ensemble.hpp"

namespace suffice {

// Trains the members on all rows at a falling rate, for this share of the steps they have taken.
void train_on_all_rows(const NetworkProblem& problem, FoldEnsemble& ensemble, double share = 0.6);

// The members, which share their curves and table, as a Network. Its scores are the curves'
// columns and then the columns of the table that have a gain. Their ranges are left empty.
Network plain_network(const NetworkObjective& objective,
                      const std::vector<NetworkWeights>& members);

// Makes the network a function of new scores s, given that its present ones are
// map (1, s). The rows of `scores` give their ranges.
void change_scores(Network& network, const Matrix& map, const MatrixView& scores,
                   const std::vector<double>& weights);

// Each member's outputs for the rows that its fold holds out.
std::vector<HeldOutFit> held_out_fits(const NetworkProblem& problem, const FoldEnsemble& ensemble);

}  // namespace suffice
