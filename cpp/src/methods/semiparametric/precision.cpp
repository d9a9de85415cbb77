#include "methods/semiparametric/precision.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "linalg/bases.hpp"
#include "linalg/scaling.hpp"
#include "methods/forward/dimension.hpp"
#include "methods/semiparametric/curves.hpp"

namespace suffice {
namespace {

constexpr Index variance_tuning_rows = 5000, most_variance_axes = 3;

// The logarithm of the precision at each row, as a curve in the index along `basis`.
Vector log_precisions(const Rows& sizes, const Vector& residuals, const Matrix& basis) {
  const Subsample few(sizes, variance_tuning_rows, 0);
  const Vector stretch = best_stretch(*few, few->index(basis), few->responses, 1.6);
  const Matrix index = sizes.index(basis);
  const Vector bandwidth = reference_bandwidth(index, sizes.weights).cwiseProduct(stretch);
  const RowCells cells = cell_tree_for(index, sizes.weights, bandwidth).assign(index);
  const Smoother smoother(index, sizes.weights, cells, bandwidth, curve_adaptivity);
  const Vector logs = -2 * LogScale(smoother, residuals).at_rows;
  // Standard errors need the weight spread over a fair number of rows.
  const double spared = std::clamp(50 / sizes.weights.sum(), 0.005, 0.5);
  const double highest = rough_quantile(logs, sizes.weights, 1 - spared);
  return (logs.array() - highest).min(0).max(-30);
}

}  // namespace

MeanResiduals::MeanResiduals(const Rows& rows, const IndexFit* fit)
    : importance(Vector::Ones(rows.size())) {
  Matrix residuals;
  if (fit) {
    const Matrix index = rows.index(fit->basis);
    const Vector bandwidth =
        reference_bandwidth(index, rows.weights).cwiseProduct(fit->best_stretch);
    const RowCells cells = cell_tree_for(index, rows.weights, bandwidth).assign(index);
    const Smoother smoother(index, rows.weights, cells, bandwidth, curve_adaptivity);
    const Curves curves(smoother, rows.responses);
    residuals =
        smoother.outside_shares(curves.sharp).cwiseInverse().asDiagonal() * curves.residuals;
    const Vector slopes = curves.wide.weighted_slopes(Vector()).rowwise().squaredNorm();
    for (Index i = 0; i < rows.size(); ++i) importance[i] = slopes[cells[i]];
  } else {
    residuals = standardised(rows.responses, rows.weights);
  }
  values = residuals.cols() == 1 ? Vector(residuals.col(0)) : Vector(residuals.rowwise().norm());
}

Rows size_rows(const Rows& rows, const Vector& residuals) {
  return {rows.z, rows.weights, standardised(log_sizes(residuals, rows.weights), rows.weights),
          {},     false,        rows.units};
}

Vector estimate_precisions(const Rows& rows, const Matrix& mean_basis, const MeanResiduals& mean,
                           bool own_index, std::uint64_t seed) {
  const Vector& residuals = mean.values;
  const Rows sizes = size_rows(rows, residuals);
  std::vector<Matrix> bases{mean_basis};
  if (own_index) {
    const Subsample few(sizes, std::max<Index>({4000, 100 * rows.features(), rows.size() / 40}),
                        seed);
    Search search(*few, seed);
    const ChosenDimension own = choose_dimension(search, 2, CrossValidation(2));
    if (own.dimension > 0) {
      bases.push_back(own.fit.basis);
      const Matrix both = side_by_side(own.fit.basis, mean_basis);
      if (both.cols() <= std::min(most_variance_axes, rows.features())) {
        bases.push_back(orthonormal_in_order(both));
      }
    }
  }
  // Each model, and each power of its weights, is judged by the variance that it would give a
  // loading.
  const Vector information = rows.weights.cwiseProduct(mean.importance);
  const Vector squares = information.cwiseProduct(residuals.cwiseAbs2());
  const auto variance = [&](const Vector& precisions) {
    return squares.dot(precisions.cwiseAbs2()) / std::pow(information.dot(precisions), 2);
  };
  Vector best;
  double lowest = variance(Vector::Ones(rows.size())) / (1 + 20 / rows.weights.sum());
  for (const Matrix& basis : bases) {
    const Vector logs = log_precisions(sizes, residuals, basis);
    for (const double power : {0.5, 0.75, 1.0}) {
      Vector precisions = (power * logs.array()).exp();
      const double found = variance(precisions);
      if (found < lowest) {
        lowest = found;
        best = std::move(precisions);
      }
    }
  }
  return best;
}

}  // namespace suffice
