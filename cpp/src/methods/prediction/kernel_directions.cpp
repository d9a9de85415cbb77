#include "methods/prediction/kernel_directions.hpp"

#include <algorithm>
#include <cmath>

#include "base/finite.hpp"
#include "engines/row_blocks.hpp"
#include "engines/subsets.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "linalg/spectrum.hpp"
#include "methods/prediction/calibration.hpp"

namespace suffice {
namespace {

constexpr Index most_rows = 4000;  // on which a metric is learned
constexpr Index few_rows = 300;    // up to here, every start is tried with every smoothness
constexpr Index most_steps = 6, most_lengths = 1000;
using Eigen::placeholders::all;

enum class Start {
  even,     // standardised columns
  white,    // uncorrelated columns, as far as the ridge of a linear fit trusts them
  lengths,  // a length for each column
  few,      // a few directions, each of whose loadings is free
};

const Data& checked(const Data& data) {
  require_finite(data.x, "X");
  return data;
}

Matrix leading_axes(const Matrix& products, Index count) {
  return Spectrum(products).vectors(std::min<Index>(count, products.rows())).transpose();
}

}  // namespace

struct KernelDirections::Path {
  Start start;
  Smoothness smoothness;
  Index rank = 0;  // for Start::few
  Index steps = 0;
  std::vector<Step> last = {};  // for each fold
  double loss = HUGE_VAL;
  Vector errors = {};  // the root of each held-out row's loss
  bool improving = true;
};

KernelDirections::KernelDirections(const Data& data, const KernelDirectionsOptions& options)
    : options_(options),
      problem_(checked(data), {}),
      held_(problem_, options.folds, options.cv, options.seed, options.enough_rows) {
  require_between("max_components", options.max_components, 1, Index{1} << 30);
  if (held_.folds.empty())
    fail<InsufficientData>("There are too few independent rows to hold some out.");
  choose_coordinates();
  rows_ = training_rows(problem_.units.weights());
  for (const LinkFold& fold : held_.folds) training_.push_back(training_rows(fold.train));
  const LinkRows rows = comparable_responses(rows_);
  const Vector roots = (rows.weights / rows.weights.mean()).cwiseSqrt();
  const Matrix x = roots.asDiagonal() * rows.x, products = gram(x);
  const Matrix y = rows.y.rowwise() - Scaling(rows.y, rows.weights).centre.transpose();
  whitener_ = Matrix::Identity(x.cols(), x.cols());
  jittered(products, likeliest_ridge(products, x, roots.asDiagonal() * y)).backward(whitener_);
  order(best_path());
}

void KernelDirections::choose_coordinates() {
  Matrix& x = problem_.x;
  const Vector weights = Eigen::Map<const Vector>(problem_.units.weights().data(), x.rows());
  Scaling scaling(x, weights);
  // A rare dummy would be large in standard deviations, so two values are put 2 apart.
  const Eigen::RowVectorXd low = x.colwise().minCoeff(), high = x.colwise().maxCoeff();
  Eigen::Array<bool, 1, Eigen::Dynamic> binary = low.array() < high.array();
  for (Index i = 0; i < x.rows() && binary.any(); ++i)
    binary = binary && (x.row(i).array() == low.array() || x.row(i).array() == high.array());
  centre_ = scaling.centre;
  scale_ = binary.transpose().select((high - low).transpose() / 2, scaling.scale);
  x = (x.rowwise() - centre_.transpose()) * scale_.cwiseInverse().asDiagonal();
  if (x.isZero(0)) fail<InsufficientData>("Every column of X is constant.");
  if (x.cols() <= x.rows()) return;
  // Orthonormal axes for the span of the rows, in which distances and gradients are unchanged.
  const Matrix columns = x.transpose(), products = gram(columns);
  const Matrix whitener = inverse_cholesky(products, 1e-12 * products.diagonal()).whitener;
  row_space_ = product(columns, whitener);
  x = product(products, whitener);
}

LinkRows KernelDirections::training_rows(const std::vector<double>& weights) const {
  return problem_.as_numbers(
      spread_part(problem_.rows(problem_.x, weights), most_rows, options_.seed));
}

std::vector<KernelDirections::Path> KernelDirections::starting_paths() const {
  const LinkRows rows = comparable_responses(training_[0]);
  const Index p = rows.x.cols();
  const bool lengths = row_space_.size() == 0 && p > 1 && p <= most_lengths;
  const Smoothness kinds[] = {Smoothness::smooth, Smoothness::rough, Smoothness::analytic};
  std::vector<Path> paths;
  if (rows.size() <= few_rows) {
    for (const Smoothness smoothness : kinds) {
      paths.push_back({Start::even, smoothness});
      paths.push_back({Start::white, smoothness});
      if (lengths) paths.push_back({Start::lengths, smoothness});
    }
    for (Index rank = 1; rank <= 3 && rank < p && rank * p < rows.size(); ++rank)
      paths.push_back({Start::few, Smoothness::analytic, rank});
    return paths;
  }
  // With more rows, leave-one-out loss on a sample picks the smoothness, and whether to whiten.
  const KernelTuner tuner(rows, options_.seed);
  double least = HUGE_VAL;
  Path best{Start::even, Smoothness::smooth};
  const auto consider = [&](Start start, Smoothness smoothness) {
    KernelMetric metric =
        KernelMetric::even(rows.x, start == Start::white ? whitener_ : Matrix(), smoothness);
    tuner.tune(metric, Freedom::size, 6);
    const double loss = tuner.leave_out_loss(metric);
    if (loss < least) best = {start, smoothness};
    least = std::min(least, loss);
  };
  for (const Smoothness smoothness : kinds) consider(Start::even, smoothness);
  consider(Start::white, best.smoothness);
  paths.push_back(best);
  // A sample cannot show detail as fine as all the rows can, which the rough kernel follows.
  if (best.smoothness != Smoothness::rough) paths.push_back({best.start, Smoothness::rough});
  if (lengths) paths.push_back({Start::lengths, best.smoothness});
  return paths;
}

// `values` gets the predictions for `test`.
KernelDirections::Step KernelDirections::next_step(const Path& path, const Step* last,
                                                   const LinkRows& given, const Matrix& test,
                                                   Matrix* values) const {
  const LinkRows rows = comparable_responses(given);
  const KernelTuner tuner(rows, options_.seed);
  const bool few = rows.size() <= few_rows;
  const auto fitted = [&](KernelMetric metric, Freedom freedom, Index evaluations) {
    if (freedom == Freedom::lengths) {
      tuner.tune_lengths(metric);
    } else {
      tuner.tune(metric, freedom, evaluations);
    }
    const LinkRows z = metric.apply(rows);
    const KernelRidge fit(z, metric.smoothness, metric.ridge, most_rows);
    if (values) *values = fit.predict(metric.apply(test));
    return Step{std::move(metric), fit.gradient_products(z)};
  };
  const auto after = [&](const Step& step) {
    return fitted(step.metric.along_gradients(step.products, rows.x), Freedom::size, few ? 10 : 5);
  };
  const bool white = path.start == Start::white || path.start == Start::few;
  const auto even = [&] {
    return KernelMetric::even(rows.x, white ? whitener_ : Matrix(), path.smoothness);
  };
  Step step = last                           ? after(*last)
              : path.start == Start::lengths ? fitted(even(), Freedom::lengths, 0)
                                             : fitted(even(), Freedom::size, few ? 15 : 8);
  if (path.start == Start::few) {
    step = after(step);
    KernelMetric metric = step.metric.within(leading_axes(step.products, path.rank));
    metric.ridge = std::max(metric.ridge, 1e-2);
    step = fitted(std::move(metric), Freedom::map, 150);
  }
  if (values && !is_indicator(given.y)) {
    const Scaling of_y(given.y, given.weights);
    *values = (*values * of_y.scale.asDiagonal()).rowwise() + of_y.centre.transpose();
  }
  return step;
}

// Takes one more step in every fold, and keeps it if the held-out loss falls.
void KernelDirections::advance(Path& path) const {
  std::vector<Step> steps(training_.size());
  std::vector<Matrix> values(training_.size());
  const auto in_fold = [&](Index k) {
    steps[k] = next_step(path, path.steps > 0 ? &path.last[k] : nullptr, training_[k],
                         problem_.x(held_.folds[k].test, all), &values[k]);
  };
  parallel_for(length(steps), in_fold);
  Index next = 0;
  const Matrix gathered =
      held_.gather(problem_.outputs, [&](const LinkFold&) { return std::move(values[next++]); });
  const Vector losses = problem_.losses(held_.rows, calibrated(gathered).predictions);
  const double loss = held_.rows.weights.dot(losses) / held_.rows.weights.sum();
  path.improving = loss < 0.99 * path.loss && path.start != Start::few;
  if (path.steps > 0 && !(loss < path.loss)) return;
  path.last = std::move(steps);
  path.loss = std::isnan(loss) ? HUGE_VAL : loss;
  path.errors = losses.cwiseMax(0).cwiseSqrt();
  ++path.steps;
}

KernelDirections::Path KernelDirections::best_path() const {
  std::vector<Path> paths = starting_paths();
  const Index survivors = training_[0].size() <= few_rows ? 4 : 1;
  const auto better = [](const Path& a, const Path& b) { return a.loss < b.loss; };
  std::optional<Path> plain;  // the best first step that is not Start::few
  ProgressMeter meter(most_steps);
  for (Index step = 0; step < most_steps; ++step, meter.advance()) {
    // All take two steps, since the first says little of where the gradients will lead.
    for (Index k = 0; k < length(paths); ++k) {
      if (paths[k].improving && (step < 2 || k < survivors)) advance(paths[k]);
    }
    std::stable_sort(paths.begin(), paths.end(), better);
    const auto is_plain = [](const Path& path) { return path.start != Start::few; };
    if (step == 0) plain = *std::find_if(paths.begin(), paths.end(), is_plain);
  }
  if (plain->start != Start::lengths || training_[0].size() > few_rows) return std::move(paths[0]);
  // The best of dozens of metrics is partly luck on so few rows, and a length for each column is
  // the steadiest of them. Absolute errors keep one row from deciding.
  const Units units(to_std(held_.rows.weights), held_.rows.units, problem_.units.frequencies());
  const bool beaten = estimate_mean(units, to_std(plain->errors - paths[0].errors)).positive(0.05);
  return std::move(beaten ? paths[0] : *plain);
}

KernelDirections::Step KernelDirections::on_all_rows(const Path& path) const {
  if (path.start != Start::few) {
    Step step = next_step(path, nullptr, rows_, {}, nullptr);
    for (Index k = 1; k < path.steps; ++k) step = next_step(path, &step, rows_, {}, nullptr);
    return step;
  }
  // Free loadings have many local optima, so the fit goes on from the likeliest of the folds'.
  const LinkRows rows = comparable_responses(rows_);
  const KernelTuner tuner(rows, options_.seed);
  KernelMetric best = path.last[0].metric;
  double least = HUGE_VAL;
  for (Step own : path.last) {
    const double deviance = tuner.tune(own.metric, Freedom::map, 30);
    if (deviance < least) best = std::move(own.metric);
    least = std::min(least, deviance);
  }
  tuner.tune(best, Freedom::map, 150);
  const LinkRows z = best.apply(rows);
  return {best, KernelRidge(z, best.smoothness, best.ridge, most_rows).gradient_products(z)};
}

// Turns each metric's coordinates to its gradients' axes.
void KernelDirections::order(const Path& path) {
  const Step step = on_all_rows(path);
  const Index most = std::min<Index>(options_.max_components, step.products.rows());
  const Spectrum spectrum(step.products);
  ordered_ = step.metric.within(spectrum.vectors(most).transpose());
  for (const Step& own : path.last)
    ordered_in_fold_.push_back(own.metric.within(leading_axes(own.products, most)));

  const Matrix z =
      (rows_.weights / rows_.weights.sum()).cwiseSqrt().asDiagonal() * ordered_.apply(rows_.x);
  const Matrix covariance = gram(z);
  const Vector noise = Vector::Constant(most, 1e-24 * covariance.trace());
  const Matrix whitener = inverse_cholesky(covariance, noise).whitener;
  // Up to the first score that the earlier ones explain.
  Index count = 0;
  while (count < whitener.cols() && whitener(count, count) > 0 &&
         whitener.col(count).tail(most - count - 1).isZero(0)) {
    ++count;
  }
  if (count == 0) fail<InsufficientData>("y is constant, or no column of X varies with it.");
  directions_ = in_units_of_x(product(ordered_.matrix(), whitener.leftCols(count)));
  const Vector values = spectrum.values().cwiseAbs();
  eigenvalues_ = values.head(count) / std::max(values.sum(), 1e-300);
}

Matrix KernelDirections::in_units_of_x(const Matrix& map) const {
  const Matrix standard = row_space_.size() > 0 ? product(row_space_, map) : map;
  return standard.transpose() * scale_.cwiseInverse().asDiagonal();
}

Matrix KernelDirections::directions_without(Index fold, Index d) const {
  return in_units_of_x(ordered_in_fold_.at(fold).matrix().leftCols(d));
}

KernelDirections::Truncation KernelDirections::calibrated(Matrix values) const {
  LinkMember member;
  if (problem_.outcome != LinkTarget::classes) return {std::move(values), member};
  member.transform = OutputTransform::shares;
  calibrate(member, values, held_.rows, problem_);
  return {probabilities(member, std::move(values), problem_), member};
}

// For rows whose x holds the first d ordered coordinates.
KernelMetric KernelDirections::truncated(const KernelMetric& ordered, const LinkRows& rows) const {
  KernelMetric metric{{}, Vector::Ones(rows.x.cols()), ordered.smoothness, ordered.ridge};
  if (rows.x.cols() == problem_.x.cols()) return metric;
  // What the other coordinates explained is now noise.
  metric.ridge = std::max(metric.ridge, 1e-3);
  KernelTuner(comparable_responses(rows), options_.seed)
      .tune(metric, Freedom::size, rows.size() <= few_rows ? 25 : 8);
  return metric;
}

const Matrix& KernelDirections::held_out(Index d) {
  require_between("The dimension", d, 1, count());
  if (const auto known = truncations_.find(d); known != truncations_.end())
    return known->second.predictions;
  std::vector<Matrix> values(training_.size());
  parallel_for(length(values), [&](Index k) {
    const Matrix map = ordered_in_fold_[k].matrix().leftCols(d);
    const LinkRows& given = training_[k];
    const LinkRows rows{product(given.x, map), given.y, given.weights, given.units};
    const LinkMember member = kernel_member(rows, truncated(ordered_in_fold_[k], rows));
    const Matrix test = problem_.x(held_.folds[k].test, all);
    values[k] = function_values(member, product(test, map), problem_.outputs);
  });
  Index next = 0;
  Matrix gathered =
      held_.gather(problem_.outputs, [&](const LinkFold&) { return std::move(values[next++]); });
  return truncations_.emplace(d, calibrated(std::move(gathered))).first->second.predictions;
}

FittedLink KernelDirections::link(const MatrixView& given) {
  const Index d = given.cols();
  held_out(d);
  if (given.rows() != problem_.x.rows()) fail("The link needs the scores of every row.");
  const Matrix map = ordered_.matrix().leftCols(d);
  const LinkRows z = problem_.rows(product(problem_.x, map), problem_.units.weights());
  const LinkRows rows =
      problem_.as_numbers(problem_.rows(to_matrix(given), problem_.units.weights()));
  KernelMetric metric = truncated(ordered_, {z.x, rows.y, rows.weights, rows.units});
  // z is an affine function of the scores, which least squares recovers.
  const Scaling of_scores(rows.x, rows.weights);
  const Matrix s = of_scores.apply(rows.x), weighted = rows.weights.asDiagonal() * s;
  metric.map = of_scores.scale.cwiseInverse().asDiagonal() *
               jittered(product(weighted.transpose(), s), 1e-16 * rows.weights.sum())
                   .solve(product(weighted.transpose(), z.x));
  LinkMember member = truncations_.at(d).calibration, fitted = kernel_member(rows, metric);
  member.function = std::move(fitted.function);
  member.projection = std::move(fitted.projection);
  return problem_.link({std::move(member)}, rows);
}

}  // namespace suffice
