#include "engines/bandwidth.hpp"

namespace suffice {

Vector tempered_losses(const Matrix& residuals) {
  const Eigen::ArrayXd squares = residuals.rowwise().squaredNorm();
  return 2 * squares / (1 + (1 + squares).sqrt());  // pseudo-Huber
}

void require_valid_bandwidth(double bandwidth) {
  if (bandwidth == 0 || (bandwidth >= 1e-6 && bandwidth <= 1e6)) return;
  fail("bandwidth must be between 1e-6 and 1e6 standard deviations, but is ", bandwidth, ".");
}

Vector choose_bandwidth(const Matrix& index, const Matrix& responses, const Vector& weights,
                        const Vector& start, double adaptivity, const std::vector<Index>& units) {
  constexpr double ratio = 1.4;
  Vector best = start;
  // Cells are a little finer than `start` needs, since the search may go below it.
  const RowCells cells = cell_tree_for(index, weights, start / ratio).assign(index);
  const auto loss = [&](const Vector& bandwidth) {
    const Smoother smoother(index, weights, cells, bandwidth, adaptivity);
    return tempered_losses(smoother.leave_one_out_residuals(responses, units));
  };
  Vector lowest = loss(best);
  const auto walk = [&](Index axis, double factor) {
    int steps = 0;
    for (; steps < 3; ++steps) {
      Vector trial = best;
      trial[axis] *= factor;
      Vector losses = loss(trial);
      // Narrowing adds variance that a lucky sample hides, so it must gain more than its noise.
      const Vector gains = weights.cwiseProduct(lowest - losses);
      if (!(gains.sum() > (factor < 1 ? 1.5 : 0) * gains.norm())) break;
      lowest = std::move(losses);
      best = trial;
    }
    return steps > 0;
  };
  // The last axis is usually the smoothest, and widening it lets the others narrow.
  for (Index axis = index.cols() - 1; axis >= 0; --axis) {
    if (!walk(axis, ratio)) walk(axis, 1 / ratio);
  }
  return best;
}

}  // namespace suffice
