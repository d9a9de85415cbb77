// Networks of one design, one for each fold, trained in step and judged by their held-out rows.
#pragma once

#include <functional>
#include <vector>

#include "methods/network/problem.hpp"

namespace suffice {

struct FoldEnsemble {
  std::vector<NetworkWeights> members;  // for the first folds
  TrainingSettings settings;
  Index steps = 0;                  // that training from the start took to reach its least loss
  std::vector<double> losses = {};  // of each row, held out
  double loss = 0;                  // their mean

  Index dimension() const { return members[0].shape.dimension(); }
  bool curved() const { return !members[0].shape.curves.empty(); }

  // Sets `losses` and `loss`.
  void validate_on(const NetworkProblem& problem);
};

// The share of the peak learning rate at which a trained network goes on.
inline constexpr double restart_rate = 0.7;

// Trains on for that many steps at a falling rate, and keeps the state with the least loss.
FoldEnsemble refined(const NetworkProblem& problem, FoldEnsemble ensemble, Index steps);

// A way to build and train a network.
struct NetworkDesign {
  std::function<NetworkWeights(Index fold, Random& random)> start;
  TrainingSettings settings;
};

// Trains all the designs a little, and the better ones further (successive halving: Jamieson &
// Talwalkar 2016). Returns the best design without curves and the best with them, each trained to
// its end on all folds. One that is clearly beaten is left out, except the first if
// `keep_straight`. The best is first.
std::vector<FoldEnsemble> race_designs(const NetworkProblem& problem,
                                       const std::vector<NetworkDesign>& designs,
                                       bool keep_straight);

// Whether the rows' losses a are greater than b, by that many standard errors of their difference.
bool loses_to(const NetworkProblem& problem, const std::vector<double>& a,
              const std::vector<double>& b, double errors);

}  // namespace suffice
