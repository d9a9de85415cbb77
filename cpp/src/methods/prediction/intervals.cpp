// Prediction intervals: the quantiles of held-out errors, each over the spread expected of it.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "methods/prediction/fit_link.hpp"

namespace suffice {
namespace {

constexpr Index most_quantiles = 1999;
using Eigen::placeholders::all;

// With equal weights the k-th of n errors stands at k / (n + 1), as in conformal prediction. Here n
// counts units, since the errors of one unit may be alike.
Vector quantiles_of(const Vector& errors, const std::vector<double>& weights, double n,
                    Index count) {
  std::vector<Index> order(errors.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return errors[a] < errors[b]; });
  std::vector<double> positions;
  double total = 0;
  for (const Index i : order) {
    positions.push_back(total + weights[i] / 2);
    total += weights[i];
  }
  Vector quantiles(count);
  for (Index k = 0; k < count; ++k) {
    const double rank = (n + 1) * static_cast<double>(k + 1) / static_cast<double>(count + 1);
    const double at = std::clamp((rank - 0.5) * total / n, positions.front(), positions.back());
    const Index above =
        std::lower_bound(positions.begin(), positions.end(), at) - positions.begin();
    const Index below = std::max<Index>(above - 1, 0);
    const double share =
        above > 0 ? (at - positions[below]) / (positions[above] - positions[below]) : 0;
    quantiles[k] = (1 - share) * errors[order[below]] + share * errors[order[above]];
  }
  return quantiles;
}

// The rows' worth of independent errors: n / (1 + (m - 1) r), for units of mean size m whose errors
// have the correlation r. It is taken from the variance of their sums by unit.
double independent_errors(const Vector& errors, const Units& units) {
  const Eigen::Map<const Vector> weights(units.weights().data(), units.rows());
  if (!units.clustered()) return units.size();
  const Vector signs = errors.array().sign();
  const Vector centred = signs.array() - weights.dot(signs) / weights.sum();
  const double together = to_matrix(units.sums(centred)).squaredNorm();
  const double alone = weights.dot(centred.cwiseAbs2()) * weights.sum();
  const double rows = weights.sum() * weights.sum() / weights.squaredNorm();
  return together > 0 ? std::max(std::min(alone / together, rows), units.size()) : rows;
}

// For the log of the errors' size, from the scores and then the means. The surface reads two scores
// at most, and in place of the others the first mean.
std::vector<NamedStrategy> spread_strategies(Index d, Index q, std::uint64_t seed) {
  Matrix projection = Matrix::Identity(std::min<Index>(d, 3), d + q);
  if (d > 2) projection.row(2) = Vector::Unit(d + q, d);
  const auto surface = [=, fit = surface_strategy(0, seed)](const LinkRows& rows, bool tune) {
    LinkMember member =
        fit({rows.x * projection.transpose(), rows.y, rows.weights, rows.units}, tune);
    member.projection = to_array(projection);
    return member;
  };
  return {{LinkKind::linear, linear_strategy()}, {LinkKind::surface, surface}};
}

FittedLink even_spread(const FittedLink& mean) {
  const Index q = mean.outputs();
  FittedLink spread = mean;
  spread.members = {
      {LinearLink{to_array(Matrix::Zero(q, mean.dimension())), std::vector<double>(q)}}};
  spread.exponential = false;
  spread.least = spread.greatest = std::vector<double>(q);
  return spread;
}

}  // namespace

Regression regression_of(const LinkFit& fit, const Data& data, const LinkOptions& options,
                         const Context& context) {
  const ContextScope scope(context);
  if (!data.classes.empty() || options.censored)
    fail("A regression needs a numeric y, but y holds labels or censored times.");
  const LinkProblem problem(data, options);
  const Index d = fit.link.dimension(), q = fit.link.outputs(), n = length(fit.rows);
  Regression regression{fit.link, even_spread(fit.link), {0, q}};
  for (Index j = 0; j < q; ++j) {
    if (fit.link.least[j] >= 0) regression.nonnegative.push_back(j);
  }
  if (n == 0) return regression;

  const LinkRows held = problem.listed(fit.rows, fit.weights);
  const Matrix means = to_matrix(fit.predictions);
  Matrix errors = held.y.leftCols(q) - means;
  if (problem.outcome == LinkTarget::counts) {
    const Eigen::ArrayXd exposure = held.y.col(1).array().exp();
    errors = (held.y.col(0).array() - exposure * means.col(0).array()) / exposure.sqrt();
  }
  const Units units(fit.weights, held.units, problem.units.frequencies());

  // On the log scale the spread cannot turn negative. Its own held-out values divide the errors.
  const Eigen::RowVectorXd typical =
      held.weights.transpose() / held.weights.sum() * errors.cwiseAbs();
  if (!options.constant && (typical.array() > 0).all() && units.count() > 1) {
    Matrix inputs(n, d + q), sizes = errors.cwiseAbs() * typical.cwiseInverse().asDiagonal();
    inputs << to_matrix(fit.scores), means;
    sizes = (sizes.array() + 0.01).log();
    LinkOptions own;
    own.seed = options.seed;
    const LinkFit spread = fit_best_link({inputs, std::move(sizes), units},
                                         spread_strategies(d, q, options.seed), own);
    regression.log_spread = spread.link;
    Matrix logs = to_matrix(predict(spread.link, inputs));
    logs(spread.rows, all) = to_matrix(spread.predictions);
    errors.array() *= (-logs.array()).exp();
  }

  const double observed = units.frequencies() ? units.size() : static_cast<double>(n);
  Matrix table(static_cast<Index>(std::min<double>(observed, most_quantiles)), q);
  for (Index j = 0; j < q; ++j) {
    const Vector own = errors.col(j);
    table.col(j) = quantiles_of(own, fit.weights, independent_errors(own, units), table.rows());
  }
  regression.quantiles = to_array(table);
  regression.validate();
  return regression;
}

Regression fit_regression(const Data& data, const LinkOptions& options, const Context& context) {
  const ContextScope scope(context);
  return regression_of(fit_link(data, options), data, options);
}

}  // namespace suffice
