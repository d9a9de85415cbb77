#include "methods/network/problem.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engines/row_blocks.hpp"
#include "engines/subsets.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"

namespace suffice {
namespace {

// Training takes about a million rows through a network, so it would see further ones only once.
constexpr Index most_training_rows = Index{1} << 18;

template <class Values>
std::vector<double> picked(const Values& values, const std::vector<Index>& rows) {
  std::vector<double> result(rows.size());
  for (Index i = 0; i < length(rows); ++i) result[i] = values[rows[i]];
  return result;
}

bool has_own_folds(const NetworkOptions& options) {
  return !options.folds.empty() || (options.cv && !options.cv->splits.empty());
}

// The caller's own splits may part copies, so those are then not merged.
std::vector<double> row_weights(const Units& units, const NetworkOptions& options) {
  return has_own_folds(options) ? units.weights() : units.merged_weights();
}

std::vector<Index> rows_to_keep(const std::vector<double>& weights, std::uint64_t seed) {
  std::vector<Index> rows;
  for (Index i = 0; i < length(weights); ++i) {
    if (weights[i] > 0) rows.push_back(i);
  }
  return spread_among(std::move(rows), most_training_rows, seed);
}

std::vector<Fold> make_folds(const NetworkProblem& problem, const Matrix& y, const Units& all_units,
                             const NetworkOptions& options) {
  std::vector<Fold> folds = options.folds;
  if (has_own_folds(options)) {
    if (folds.empty()) {
      const Folds given(all_units, {}, *options.cv);
      for (Index f = 0; f < given.size(); ++f) folds.push_back(given[f]);
    }
    for (Fold& fold : folds) {
      if (length(fold.train) != all_units.rows() || length(fold.test) != all_units.rows()) {
        fail("A fold needs two weights for each of the ", all_units.rows(), " rows.");
      }
      fold = {picked(fold.train, problem.kept), picked(fold.test, problem.kept)};
    }
    return folds;
  }
  // Five folds of a small table. A larger one holds out a smaller share, and uses only as many
  // folds as hold out 3,000 rows, or two.
  const Index n = problem.rows();
  const Index count = std::max(std::clamp<Index>(n / 1000, 5, 8), n / 4000);
  const Folds dealt(problem.units, y, options.cv.value_or(count), options.seed);
  const Index enough = std::max<Index>(2, (3000 * count + n - 1) / n);
  for (Index f = 0; f < dealt.size() && (options.cv || f < enough); ++f) folds.push_back(dealt[f]);
  return folds;
}

WeightedRows positive_rows(const std::vector<double>& weights) {
  WeightedRows result;
  for (Index i = 0; i < length(weights); ++i) {
    if (!(weights[i] > 0)) continue;
    result.rows.push_back(i);
    result.weights.push_back(weights[i]);
  }
  return result;
}

}  // namespace

NetworkProblem::NetworkProblem(const Sample& sample, const Units& all_units,
                               const NetworkOptions& options)
    : kept(rows_to_keep(row_weights(all_units, options), options.seed)),
      units(all_units.take(kept).reweighted(picked(row_weights(all_units, options), kept))),
      effort(options.effort),
      seed(options.seed),
      given_rows_(sample.rows()),
      classes_(length(sample.classes)),
      loss_(options.loss),
      y_(Eigen::Map<const Matrix>(sample.y, sample.rows(), sample.responses)(
          kept, Eigen::indexing::all)) {
  if (!(effort > 0 && effort <= 1000)) fail("effort must be above 0 and at most 1000.");
  if ((y_.rowwise() - y_.row(0)).isZero(0)) fail<InsufficientData>("y is constant.");
  Vector offset;
  if (options.offset.rows() > 0) {
    if (options.offset.rows() != sample.rows() || options.offset.cols() != 1) {
      fail("The offset needs one number for each of the ", sample.rows(), " rows.");
    }
    require_finite(options.offset, "The offset");
    offset = Vector::Map(picked(options.offset.column(0), kept).data(), rows());
  }
  all = positive_rows(units.weights());
  objective = make_objective(loss_, y_, classes_, Vector::Map(all.weights.data(), rows()), offset);
  for (const Fold& fold : make_folds(*this, y_, all_units, options)) {
    Part part{positive_rows(fold.train), positive_rows(fold.test)};
    if (!part.train.rows.empty() && !part.test.rows.empty()) folds.push_back(std::move(part));
  }
  if (folds.empty()) fail<InsufficientData>("No fold has rows both to fit and to hold out.");
  batch = rows() < 2000 ? 48 : rows() < 8000 ? 96 : 144;
}

void NetworkProblem::report(double share) const {
  const Index now = std::max(reported_, static_cast<Index>(100 * share));
  percent_.advance(now - reported_);
  reported_ = now;
}

std::vector<double> NetworkProblem::fold_losses(Index fold, FloatMatrix outputs) const {
  const WeightedRows& test = folds[fold].test;
  return objective->losses({test.rows.data(), outputs}, test.weights);
}

std::vector<double> NetworkProblem::pooled(const std::vector<std::vector<double>>& losses) const {
  std::vector<double> sums(rows()), weights(rows());
  for (Index f = 0; f < length(losses); ++f) {
    const WeightedRows& test = folds[f].test;
    for (Index k = 0; k < length(test.rows); ++k) {
      // A fit that has overflowed must lose, and NaN would be taken for a row not held out.
      const double loss = std::isfinite(losses[f][k]) ? losses[f][k] : 1e100;
      sums[test.rows[k]] += test.weights[k] * loss;
      weights[test.rows[k]] += test.weights[k];
    }
  }
  for (Index i = 0; i < rows(); ++i) {
    sums[i] = weights[i] > 0 ? sums[i] / weights[i] : std::numeric_limits<double>::quiet_NaN();
  }
  return sums;
}

std::vector<double> NetworkProblem::null_losses() const {
  std::vector<std::vector<double>> losses;
  for (Index f = 0; f < length(folds); ++f) {
    const Index q = objective->outputs();
    FloatMatrix outputs = FloatMatrix::Zero(length(folds[f].test.rows), simd::whole_blocks(q));
    outputs.leftCols(q).rowwise() = objective->baseline.transpose();
    losses.push_back(fold_losses(f, std::move(outputs)));
  }
  return pooled(losses);
}

Fold NetworkProblem::original_fold(Index fold) const {
  Fold result{std::vector<double>(given_rows_), std::vector<double>(given_rows_)};
  const auto& [train, test] = folds[fold];
  for (Index k = 0; k < length(train.rows); ++k) {
    result.train[kept[train.rows[k]]] = train.weights[k];
  }
  for (Index k = 0; k < length(test.rows); ++k) result.test[kept[test.rows[k]]] = test.weights[k];
  return result;
}

// The gradient of the loss at the fit that ignores X: y itself, the indicators of the classes, or
// martingale residuals. Many columns are summed at random into a few, which keeps their geometry.
Matrix NetworkProblem::responses() const {
  constexpr Index most = 32;
  const Index q = objective->outputs(), count = std::min(q, most);
  Matrix mix = Matrix::Identity(q, count), result(rows(), count);
  Random random(seed);
  if (q > most) mix = mix.unaryExpr([&](double) { return random.normal(); });
  if (classes_ > 0) {
    for (Index i = 0; i < rows(); ++i) result.row(i) = mix.row(static_cast<Index>(y_(i, 0)));
  } else {
    FloatMatrix outputs = FloatMatrix::Zero(rows(), simd::whole_blocks(q));
    outputs.leftCols(q).rowwise() = objective->baseline.transpose();
    objective->differentiate({all.rows.data(), outputs});
    result = product(Matrix(outputs.leftCols(q).cast<double>()), mix);
  }
  return standardised(result, Vector::Map(all.weights.data(), rows()));
}

Vector roots_of(const WeightedRows& rows) {
  const Eigen::Map<const Vector> weights(rows.weights.data(), length(rows.weights));
  return (weights / weights.sum()).cwiseSqrt();
}

WeightedRows some_of(const WeightedRows& rows, Index most) {
  if (length(rows.rows) <= most) return rows;
  WeightedRows result;
  for (const Index k : spread_rows(length(rows.rows), most, 0)) {
    result.rows.push_back(rows.rows[k]);
    result.weights.push_back(rows.weights[k]);
  }
  return result;
}

}  // namespace suffice
