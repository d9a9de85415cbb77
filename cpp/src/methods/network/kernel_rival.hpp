// The exact kernel machine as a rival to the network. It tends to win with few rows, and by far
// when y has no noise.
#pragma once

#include <functional>

#include "methods/network/problem.hpp"
#include "methods/prediction/kernel_directions.hpp"

namespace suffice {

class KernelRival {
 public:
  // Fits on the problem's folds, and finds the held-out loss at 1, 2, ... directions: up to
  // `wanted` or, if that is automatic, until more gain nothing. For the loss NetworkLoss::mean.
  KernelRival(const Data& data, const NetworkProblem& problem, Index wanted, Index most,
              std::function<double()> p_value);

  // Each row's held-out loss, as the networks' is measured.
  std::vector<double> losses(Index d);
  std::vector<HeldOutFit> held_out(Index d);

  KernelDirections machine;
  DimensionRule rule;

 private:
  const NetworkProblem& problem_;
};

}  // namespace suffice
