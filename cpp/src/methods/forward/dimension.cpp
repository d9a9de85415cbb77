#include "methods/forward/dimension.hpp"

#include <algorithm>
#include <cmath>

#include "engines/bandwidth.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

// The noise that one row adds to the search for a direction, as a share of the loss: 1 for a single
// normal response. Several responses dilute it. Short tails raise it, as tempering spares them.
double row_noise(const Rows& rows, const Vector& constant_losses) {
  const Matrix covariance =
      product(rows.responses.transpose(), rows.weights.asDiagonal() * rows.responses, {true});
  if (!(covariance.trace() > 0)) return 1;
  if (covariance.rows() > 1) return covariance.norm() / covariance.trace();
  constexpr double normal_loss = 0.71;
  return std::pow(
      std::max(1.0, rows.weights.dot(constant_losses) / covariance.trace() / normal_loss), 2);
}

// How far the loss falls by chance, in units of one row's noise, when the d-th direction is
// searched for and there is none. The constants put it near the 95th percentile in simulations.
double allowance(Index p, Index d, double n) {
  return ((d == 1 ? 2.85 : 2.6) * static_cast<double>(p - d) + 10) * std::pow(n / 400, 0.07);
}

struct Gain {
  double relative;  // the fall in loss, as a share of the loss before
  double variance;  // of that share
};

Gain gain(const Rows& rows, const RowLosses& before, const RowLosses& after) {
  const Vector falls = row_gains(rows, before, after);
  const double total =
      row_gains(rows, before, {Vector::Zero(rows.size()), after.support}).sum() + 1e-300;
  const Vector deviations = (falls - rows.weights * (falls.sum() / rows.weights.sum())) / total;
  return {falls.sum() / total, deviations.squaredNorm()};
}

}  // namespace

ChosenDimension choose_dimension(Search& search, Index most) {
  const Index p = search.sample().features();
  const Subsample rows = search.subsample(std::max<Index>(30000, 200 * p));
  const double n = rows->weights.sum();
  const Matrix centred =
      rows->responses.rowwise() - rows->weights.transpose() * rows->responses / n;
  RowLosses before{tempered_losses(centred * n / (n - 1)), Vector::Ones(rows->size())};
  const double unit = row_noise(*rows, before.losses) / n;

  std::vector<double> losses{1};
  std::optional<IndexFit> best;
  for (Index d = 1; d <= most; ++d) {
    IndexFit fit = search.approach(d, rows->size(), best ? best->basis : Matrix());
    search.tune({}, fit);
    search.refine_on(*rows, fit);
    const Vector bandwidth =
        reference_bandwidth(rows->index(fit.basis), rows->weights).cwiseProduct(fit.best_stretch);
    RowLosses after = row_losses(*rows, fit.basis, bandwidth);
    Gain step = gain(*rows, before, after);
    if (d > 1 && step.relative > 0) {
      // The gain must come from the last direction, not from a better fit along the others.
      const Gain nested =
          gain(*rows, row_losses(*rows, fit.basis.leftCols(d - 1), bandwidth.head(d - 1)), after);
      if (nested.relative < step.relative) step = nested;
    }
    const double noise =
        step.relative > 0 ? std::max(unit, step.variance / (4 * step.relative)) : unit;
    double optimism = allowance(p, d, n) * noise + (d == 1 ? 0.001 : 0.003);
    if (d > 1 && step.relative > optimism) {
      // With little noise, the luck of the cells matters too. Halving their number shows how much.
      optimism += std::clamp(
          gain(*rows, row_losses(*rows, fit.basis, bandwidth, 0.5), after).relative, 0.0, 0.1);
    }
    losses.push_back(losses.back() * (1 - step.relative + optimism));
    const bool improves = losses[d] < losses[d - 1];
    if (improves || !best) best = std::move(fit);
    if (!improves) return {d - 1, std::move(losses), std::move(*best)};
    before = std::move(after);
  }
  return {most, std::move(losses), std::move(*best)};
}

}  // namespace suffice
