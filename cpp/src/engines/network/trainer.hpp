// Stochastic gradient descent on one network.
#pragma once

#include <vector>

#include "engines/network/objective.hpp"
#include "engines/network/weights.hpp"

namespace suffice {

struct WeightedRows {
  std::vector<Index> rows;
  std::vector<double> weights;
};

struct TrainingSettings {
  double decay = 0;  // of every weight, at each step, as a multiple of the learning rate
  // A group lasso on each column's loadings and on each rise of a curve. It is in standard errors
  // of the gradient, so it means the same for any loss, noise and number of rows.
  double lasso = 0;
  double dropout = 0;
  double rate = 0.01;  // Adam's, at its peak
};

class NetworkTrainer {
 public:
  // The objective and the rows must outlive the trainer.
  NetworkTrainer(NetworkWeights start, const NetworkObjective& objective, const WeightedRows& rows,
                 const TrainingSettings& settings, Index batch, Random random);

  // Takes steps while the learning rate goes in a line between these shares of its peak.
  void run(Index steps, double from, double to);

  // The average of the recent steps' weights, which predicts better than the last.
  NetworkWeights averaged() const;

 private:
  const Index* next_batch();
  void update(const FloatVector& gradient, double share);

  NetworkWeights weights_;
  const NetworkObjective* objective_;
  const WeightedRows* rows_;
  TrainingSettings settings_;
  Index batch_, steps_ = 0, taken_ = 0;
  Random random_;
  FloatVector first_, second_, average_, masks_;
  std::vector<Index> order_;
};

}  // namespace suffice
