#include "methods/forward/dimension.hpp"

#include <algorithm>
#include <cmath>

#include "engines/bandwidth.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

// The share of the noise that one linear combination of the responses can hold.
double concentration(const Rows& rows) {
  const Matrix covariance =
      product(rows.responses.transpose(), rows.weights.asDiagonal() * rows.responses, {true});
  return covariance.norm() / covariance.trace();
}

// How far the loss falls by chance, in units of one row's noise, when the d-th direction is
// searched for and there is none. The constants put it near the 95th percentile in simulations.
double allowance(Index p, Index d, double n) {
  return ((d == 1 ? 3.0 : 2.6) * static_cast<double>(p - d) + 10) * std::pow(n / 400, 0.07);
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
  const double unit = concentration(*rows) / n;

  std::vector<double> losses{1};
  std::optional<IndexFit> best;
  for (Index d = 1; d <= most; ++d) {
    IndexFit fit = search.approach(d, rows->size(), best ? best->basis : Matrix());
    search.tune({}, fit);
    refine(*rows, rough_options(), fit);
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
    const double optimism = allowance(p, d, n) * noise + 0.001;
    losses.push_back(losses.back() * (1 - step.relative + optimism));
    const bool improves = losses[d] < losses[d - 1];
    if (improves || !best) best = std::move(fit);
    if (!improves) return {d - 1, std::move(losses), std::move(*best)};
    before = std::move(after);
  }
  return {most, std::move(losses), std::move(*best)};
}

}  // namespace suffice
