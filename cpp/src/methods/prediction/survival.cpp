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

constexpr Index most_periods = 10, most_hazard_steps = 100;  // of a period's baseline
constexpr double period_events = 50;                         // the least for a slope of its own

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

// Cox's estimate from the events of one period, with a normal prior about `expected`.
double likeliest_slope(const RiskSets& sets, const Vector& risk, Range period, double expected,
                       double prior_variance) {
  const auto part = [&](const Vector& values) {
    return Eigen::ArrayXd(values.segment(period.begin, period.size()));
  };
  const Eigen::ArrayXd events = part(sets.events());
  const double failing = part(sets.failing(risk)).sum();
  const auto objective = [&](const Vector& slope, Vector& gradient) {
    const Vector relative = (slope[0] * risk).array().exp();
    const Eigen::ArrayXd total = part(sets.at_risk(relative)).max(1e-300);
    const double gap = slope[0] - expected;
    gradient[0] = (events * part(sets.at_risk(relative.cwiseProduct(risk))) / total).sum() -
                  failing + gap / prior_variance;
    return (events * total.log()).sum() - slope[0] * failing + gap * gap / (2 * prior_variance);
  };
  Vector slope = Vector::Constant(1, expected);
  minimise(objective, slope, {30, 1e-6, 0.5});
  return std::clamp(slope[0], 0.0, 10.0);  // a higher risk never fails later
}

Survival::Period period_of(const RiskSets& sets, const Vector& risk, Range times, double slope) {
  Survival::Period period{slope, {}, {}};
  const Vector relative = (slope * risk).array().exp();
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
  const double overall = likeliest_slope(sets, risk, always, 1, 1);
  const auto count =
      static_cast<Index>(std::clamp<double>(sets.events().sum() / period_events, 1, most_periods));
  Survival survival{fit.link, {}};
  for (const Range times : equal_runs(sets.events(), always, count)) {
    const double slope = likeliest_slope(sets, risk, times, overall, 0.5 * 0.5);
    survival.periods.push_back(period_of(sets, risk, times, slope));
  }
  survival.validate();
  return survival;
}

Survival fit_survival(const Data& data, LinkOptions options, const Context& context) {
  const ContextScope scope(context);
  options.censored = true;
  return survival_of(fit_link(data, options), data);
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
