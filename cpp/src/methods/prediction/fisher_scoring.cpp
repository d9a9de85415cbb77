// Links for counts and for survival times, by repeated least squares on a working response.
#include <cmath>
#include <optional>

#include "engines/subsets.hpp"
#include "methods/prediction/risk_sets.hpp"
#include "methods/prediction/strategies.hpp"

namespace suffice {
namespace {

// Many rows start from a linear fit to a part of them, if that part has enough events or counts.
constexpr Index pilot_rows = 10'000, least_pilot_events = 1000;

class FisherScoring {
 public:
  FisherScoring(const LinkRows& rows, LinkTarget outcome)
      : rows_(rows), working_{rows.x, Matrix(rows.size(), 1), rows.weights, rows.units} {
    log_rate_.setZero(rows.size());
    if (outcome == LinkTarget::survival) {
      risk_sets_.emplace(rows.y, rows.weights);
      return;
    }
    log_rate_.setConstant(std::log(std::max(rows.weights.dot(rows.y.col(0)), 1e-12) /
                                   rows.weights.dot(rows.y.col(1).array().exp().matrix())));
  }

  void start_from(const LinkMember& fit) { log_rate_ = function_values(fit, rows_.x, 1).col(0); }

  // Fits the working response, moves toward that fit, and returns the size of the move.
  double step(const LinkStrategy& least_squares, bool tune) {
    const Vector variance = information();
    const Vector residuals =
        risk_sets_ ? risk_sets_->residuals(log_rate_) : Vector(rows_.y.col(0) - variance);
    working_.y = log_rate_ + residuals.cwiseQuotient(variance);
    working_.weights = rows_.weights.cwiseProduct(variance);
    member = least_squares(working_, tune);
    // A rate that is m times too small asks for a move of m - 1, where log m is right.
    const Eigen::ArrayXd move = function_values(member, rows_.x, 1).col(0) - log_rate_;
    log_rate_.array() += move.sign() * move.abs().log1p();
    if (risk_sets_) log_rate_.array() -= rows_.weights.dot(log_rate_) / rows_.weights.sum();
    const double mean = working_.weights.dot(move.matrix()) / working_.weights.sum();
    const Eigen::ArrayXd change = move - (risk_sets_ ? mean : 0);
    return std::sqrt(working_.weights.dot(change.square().matrix()) / working_.weights.sum());
  }

  LinkMember member;

 private:
  // The variance of a row's residual: its expected count, or its chance of an event. That chance is
  // taken to be 1 - exp(-c hazard), with the c that gives the number of events. It sets the size of
  // the steps and the rows' weights in smoothing, and not where the steps lead.
  Vector information() const {
    if (!risk_sets_) return (log_rate_ + rows_.y.col(1)).array().max(-250).min(250).exp();
    const Eigen::ArrayXd logs = log_rate_.array().max(-most_log_hazard).min(most_log_hazard);
    const Eigen::ArrayXd hazard = logs.exp();
    // c is found on bins of the hazard, each 6% wide.
    const Eigen::ArrayXi bins = (16 * (logs - logs.minCoeff())).cast<int>().max(0).min(960);
    Eigen::ArrayXd masses = Eigen::ArrayXd::Zero(bins.maxCoeff() + 1), totals = masses;
    for (Index i = 0; i < bins.size(); ++i) {
      masses[bins[i]] += rows_.weights[i];
      totals[bins[i]] += rows_.weights[i] * hazard[i];
    }
    const double events = std::max(rows_.weights.dot(rows_.y.col(1)), 1e-12);
    double c = events / totals.sum();
    const auto chances = [&c](const Eigen::ArrayXd& of) -> Vector {
      return (1 - (-c * of).exp()).max(1e-9);
    };
    for (int round = 0; round < 11; ++round) {
      c *= events / masses.matrix().dot(chances(totals / masses.max(1e-300)));
    }
    return chances(hazard);
  }

  const LinkRows& rows_;
  LinkRows working_;
  Vector log_rate_;
  std::optional<RiskSets> risk_sets_;
};

LinkMember scored(const LinkRows& rows, LinkTarget outcome, const LinkStrategy& curved, bool tune) {
  FisherScoring scoring(rows, outcome);
  bool started = false;
  if (rows.size() >= 4 * pilot_rows) {
    const LinkRows pilot = spread_part(rows, pilot_rows, 0);
    const auto events = pilot.y.col(outcome == LinkTarget::survival ? 1 : 0).array() > 0;
    started = (events && pilot.weights.array() > 0).count() >= least_pilot_events;
    if (started) scoring.start_from(scored(pilot, outcome, {}, tune));
  }
  const LinkStrategy linear = linear_strategy();
  const int linear_steps = started && curved ? 0 : 50;
  for (int step = 0; step < linear_steps && scoring.step(linear, true) > (curved ? 0.05 : 1e-4);
       ++step) {
  }
  // The first two steps take the working response most of the way, and its settings with it.
  for (int step = 0; curved && step < 6 && scoring.step(curved, tune && step < 2) > 0.1; ++step) {
  }
  return std::move(scoring.member);
}

}  // namespace

LinkStrategy scoring_strategy(const LinkProblem& problem, LinkStrategy least_squares) {
  return [outcome = problem.outcome, curved = std::move(least_squares)](
             const LinkRows& rows, bool tune) { return scored(rows, outcome, curved, tune); };
}

}  // namespace suffice
