#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "methods/prediction/score_fit.hpp"

namespace suffice {
namespace {

constexpr Index enough_errors = 10000;
constexpr Index most_quantiles = 1999;

void require_numeric(const Data& data) {
  if (!data.classes.empty()) fail("A regression needs a numeric y, but y holds labels.");
}

// The spread is fitted on the log scale, where it cannot turn negative, and has mean 0 there: how
// large the errors are is left to held-out rows, since these have helped to choose the scores.
Regression fit_surfaces(const ScoredRows& rows, const SmootherOptions& options) {
  const ScoreFit mean(rows, options);
  ScoredRows sizes = rows;
  sizes.y = mean.leave_one_out_residuals().cwiseAbs();
  const Vector shares = rows.weights / rows.weights.sum();
  for (Index j = 0; j < sizes.y.cols(); ++j) {
    auto column = sizes.y.col(j);
    const double typical = shares.dot(column);
    column = (column.array() / (typical > 0 ? typical : 1) + 0.01).log();
    column.array() -= shares.dot(column);
  }
  const SmootherOptions chosen{0, options.constant, options.seed, options.tuning_rows};
  return {mean.surface(), ScoreFit(sizes, chosen).surface(), {0, rows.y.cols()}};
}

// Errors over their spread, each with its row's weight.
using Errors = std::vector<std::pair<double, double>>;

void add_fold(const ScoredRows& rows, const std::vector<Index>& held_out, const Refit& refit,
              const SmootherOptions& options, std::vector<Errors>& errors) {
  Vector weights = rows.weights;
  weights(held_out).setZero();
  const Array scores = refit(held_out);
  const ScoredRows training({scores, rows.y, weights});
  const Regression fit = fit_surfaces(training, options);
  const Matrix unseen = training.scores(held_out, Eigen::placeholders::all);
  const Array mean = predict(fit.mean, unseen), log_spread = predict(fit.log_spread, unseen);
  for (Index k = 0; k < length(held_out); ++k) {
    for (Index j = 0; j < rows.y.cols(); ++j) {
      const double error = rows.y(held_out[k], j) - mean(k, j);
      errors[j].emplace_back(error * std::exp(-log_spread(k, j)), rows.weights[held_out[k]]);
    }
  }
}

// With equal weights the k-th of n errors stands at k / (n + 1), as in conformal prediction.
Vector quantiles_of(Errors errors, Index count) {
  std::sort(errors.begin(), errors.end());
  const auto n = static_cast<double>(errors.size());
  std::vector<double> positions;
  double total = 0;
  for (const auto& [error, weight] : errors) {
    positions.push_back(total + weight / 2);
    total += weight;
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
    quantiles[k] = (1 - share) * errors[below].first + share * errors[above].first;
  }
  return quantiles;
}

Array cross_fitted_quantiles(const ScoredRows& rows, const Refit& refit, Index folds,
                             const SmootherOptions& options) {
  std::vector<Index> order;
  for (Index i = 0; i < rows.weights.size(); ++i) {
    if (rows.weights[i] > 0) order.push_back(i);
  }
  const Index n = length(order);
  Random(options.seed).shuffle(order.data(), n);
  folds = std::min(folds, n);
  const Index size = std::min((n + folds - 1) / folds, enough_errors);
  const Index runs = n < 2 ? 0 : std::min(folds, (enough_errors + size - 1) / size);
  std::vector<Errors> errors(rows.y.cols());
  ProgressMeter meter(runs);
  for (Index fold = 0; fold < runs; ++fold, meter.advance()) {
    const Index first = fold * n / folds, last = std::min((fold + 1) * n / folds, first + size);
    std::vector<Index> held_out(order.begin() + first, order.begin() + last);
    std::sort(held_out.begin(), held_out.end());
    try {
      add_fold(rows, held_out, refit, options, errors);
    } catch (const InsufficientData&) {
      // The rest cannot be fitted without these rows, so they give no errors.
    }
  }
  Matrix table(std::min(length(errors[0]), most_quantiles), rows.y.cols());
  for (Index j = 0; j < table.cols(); ++j) table.col(j) = quantiles_of(errors[j], table.rows());
  return to_array(table);
}

}  // namespace

Smoothed smooth(const Data& data, const SmootherOptions& options, const Context& context) {
  const ContextScope scope(context);
  require_numeric(data);
  const ScoredRows rows(data);
  const ScoreFit fit(rows, options);
  return {to_array(rows.y - fit.residuals()), to_array(rows.y - fit.leave_one_out_residuals()),
          to_array(fit.gradients()), to_std(fit.bandwidth()), fit.surface()};
}

Surface fit_surface(const Data& data, const SmootherOptions& options, const Context& context) {
  const ContextScope scope(context);
  require_numeric(data);
  const ScoredRows rows(data);
  return ScoreFit(rows, options).surface();
}

Surface fit_classification(const Data& data, const SmootherOptions& options,
                           const Context& context) {
  const ContextScope scope(context);
  if (data.classes.empty() || data.y.cols() != 1)
    fail("A classification needs one column of labels.");
  ScoredRows rows(data);
  Matrix indicators = Matrix::Zero(rows.y.rows(), length(data.classes));
  for (Index i = 0; i < indicators.rows(); ++i) indicators(i, static_cast<Index>(rows.y(i, 0))) = 1;
  rows.y = std::move(indicators);
  Surface surface = ScoreFit(rows, options).surface();
  // No class is ruled out on the strength of fewer rows than there are.
  surface.least.assign(data.classes.size(), 0.5 / (in_effective_rows(rows.weights).sum() + 1));
  surface.greatest.assign(data.classes.size(), 1);
  surface.probabilities = true;
  return surface;
}

Regression fit_regression(const Data& data, const Refit& refit, Index folds,
                          const SmootherOptions& options, const Context& context) {
  const ContextScope scope(context);
  require_numeric(data);
  if (refit && folds < 2) fail("Cross-fitting needs at least 2 folds, but there are ", folds, ".");
  const ScoredRows rows(data);
  Regression regression = fit_surfaces(rows, options);
  if (refit) regression.quantiles = cross_fitted_quantiles(rows, refit, folds, options);
  return regression;
}

}  // namespace suffice
