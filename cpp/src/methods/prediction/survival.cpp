// Survival curves from held-out risks, and the residuals that stand for a censored y.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "base/sample.hpp"
#include "engines/quasi_newton.hpp"
#include "linalg/scaling.hpp"
#include "methods/prediction/link_problem.hpp"
#include "methods/prediction/risk_sets.hpp"

namespace suffice {
namespace {

constexpr Index most_periods = 40, most_hazard_steps = 25;  // of a period's baseline
constexpr double period_events = 50;                        // the least for slopes of its own
constexpr double stray = 0.5;

// Cuts the times into at most `count` runs with about equal weights of events.
std::vector<Range> equal_runs(const Vector& events, Range times, Index count) {
  const double total = events.segment(times.begin, times.size()).sum();
  std::vector<Range> runs;
  double sum = 0;
  for (Index t = times.begin, first = t, done = 0; t < times.end && done < count; ++t) {
    sum += events[t];
    const auto reached = static_cast<Index>(sum / total * static_cast<double>(count) + 1e-9);
    if (!(events[t] > 0) || reached <= done) continue;
    runs.push_back({first, t + 1});
    first = t + 1;
    done = reached;
  }
  return runs;
}

// Cox's estimate from the events at some times, for these columns. Its prior is normal, with the
// mean `expected` for every slope.
Vector likeliest_slopes(const RiskSets& sets, const Matrix& columns, Range times, double expected,
                        const Matrix& precision) {
  const auto part = [&](const Vector& values) {
    return Eigen::ArrayXd(values.segment(times.begin, times.size()));
  };
  const Eigen::ArrayXd events = part(sets.events());
  const Vector failing = Vector::NullaryExpr(
      columns.cols(), [&](Index j) { return part(sets.failing(columns.col(j))).sum(); });
  const auto objective = [&](const Vector& slopes, Vector& gradient) {
    const Vector relative = columns.lazyProduct(slopes).array().exp();
    const Eigen::ArrayXd total = part(sets.at_risk(relative)).max(1e-300);
    const Vector gap = slopes.array() - expected, pull = precision.lazyProduct(gap);
    gradient = pull - failing;
    for (Index j = 0; j < columns.cols(); ++j)
      gradient[j] +=
          (events * part(sets.at_risk(relative.cwiseProduct(columns.col(j)))) / total).sum();
    return (events * total.log()).sum() - slopes.dot(failing) + gap.dot(pull) / 2;
  };
  Vector slopes = Vector::Constant(columns.cols(), expected);
  minimise(objective, slopes, {40, 1e-6, 0.5});
  return slopes.cwiseMax(0).cwiseMin(10);  // a higher risk never fails later
}

// Under an accelerated failure time, or a frailty, the hazard levels off in the high risks that are
// failing, and falls steeply in the low ones. So the effect bends at the mean risk of those who
// fail.
Survival::Period period_of(const RiskSets& sets, const Vector& risk, Range times, double overall) {
  Survival::Period period;
  period.knot = sets.failing(risk).segment(times.begin, times.size()).sum() /
                sets.events().segment(times.begin, times.size()).sum();
  Matrix sides(risk.size(), 2);
  sides << (risk.array() - period.knot).min(0), (risk.array() - period.knot).max(0);
  // A period's slope strays from the overall one by about `stray`, and each side's as far again.
  Matrix precision(2, 2);
  precision << 2, -1, -1, 2;
  const Vector slopes =
      likeliest_slopes(sets, sides, times, overall, precision / (3 * stray * stray));
  period.slope_below = slopes[0];
  period.slope_above = slopes[1];
  const Vector relative = sides.lazyProduct(slopes).array().exp();
  // Those who fail at a time count half, as in a life table, which matters when many tie.
  const Eigen::ArrayXd exposed = sets.at_risk(relative) - sets.failing(relative) / 2;
  const Eigen::ArrayXd hazards = sets.events().array() / exposed.max(1e-300);
  double sum = 0;
  for (const Range run : equal_runs(sets.events(), times, most_hazard_steps)) {
    period.times.push_back(sets.times()[run.end - 1]);
    period.hazards.push_back(sum += hazards.segment(run.begin, run.size()).sum());
  }
  return period;
}

}  // namespace

Survival survival_of(const LinkFit& fit, const Data& data, const Context& context) {
  const ContextScope scope(context);
  LinkOptions options;
  options.censored = true;
  const LinkProblem problem(data, options);
  LinkRows rows = problem.listed(fit.rows, fit.weights);
  Vector risk = Eigen::Map<const Vector>(fit.predictions.values.data(), rows.size());
  if (!(rows.weights.dot(rows.y.col(1)) > 0)) {  // no event was held out
    rows = problem.rows(problem.x, problem.units.weights());
    risk = to_matrix(predict(fit.link, rows.x));
  }
  if (!problem.units.frequencies()) rows.weights *= rows.weights.sum() / rows.weights.squaredNorm();
  const RiskSets sets(rows.y, rows.weights);
  const Range always{0, sets.times().size()};
  const double overall = likeliest_slopes(sets, risk, always, 1, Matrix::Ones(1, 1))[0];
  const auto count =
      static_cast<Index>(std::clamp<double>(sets.events().sum() / period_events, 1, most_periods));
  Survival survival{fit.link, {}};
  for (const Range times : equal_runs(sets.events(), always, count))
    survival.periods.push_back(period_of(sets, risk, times, overall));
  survival.validate();
  return survival;
}

Array martingale_residuals(const MatrixView& given, const MatrixView& given_weights, Index count) {
  const Sample sample({given, given, given_weights});
  const Matrix y = to_matrix(given);
  require_times_and_events(y);
  require_between("The number of times", count, 1, 1000);
  const Vector weights = Vector::NullaryExpr(y.rows(), [&](Index i) { return sample.weight(i); });
  const RiskSets sets(y, weights);
  if (!(sets.events().sum() > 0))
    fail<InsufficientData>("Every time is censored, so there is no hazard to model.");
  const std::vector<Range> runs = equal_runs(sets.events(), {0, sets.times().size()}, count);
  Matrix residuals(y.rows(), length(runs));
  for (Index k = 0; k < residuals.cols(); ++k)
    residuals.col(residuals.cols() - 1 - k) =
        sets.residuals(Vector::Zero(y.rows()), runs[k].end - 1);
  return to_array(response_scaling(residuals, weights).apply(residuals));
}

}  // namespace suffice
