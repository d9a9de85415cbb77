#include "methods/network/path.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "engines/network/pass.hpp"
#include "linalg/bases.hpp"
#include "methods/network/starts.hpp"
#include "methods/network/truncation.hpp"

namespace suffice {
namespace {

// The lengths of refits, as shares of the steps that the winner of the race took: for a dimension
// that may be chosen, and for one that is only reported.
constexpr double contending = 0.12, reported = 0.02;

// Each member keeps its own leading directions, so its held-out rows play no part in them.
FoldEnsemble truncated(const NetworkProblem& problem, const FoldEnsemble& from, Index d) {
  FoldEnsemble result{from.members, from.settings, from.steps};
  parallel_for(length(from.members), [&](Index f) {
    const WeightedRows& rows = problem.folds[f].train;
    const InputImportance importance(problem, rows, {&from.members[f]});
    result.members[f] = confined(problem, rows, from.members[f], importance.leading(d));
  });
  result.validate_on(problem);
  return result;
}

FoldEnsemble refitted(const NetworkProblem& problem, FoldEnsemble ensemble, double share) {
  const auto steps =
      static_cast<Index>(share * std::max(double(ensemble.steps), 500.0 * problem.effort));
  return refined(problem, std::move(ensemble), steps);
}

// The gradient of the loss in the first output, at these rows.
Matrix residuals_of(const NetworkProblem& problem, const NetworkWeights& network,
                    const WeightedRows& rows) {
  FloatMatrix outputs = raw_outputs(network, problem.objective->baseline, rows.rows);
  problem.objective->differentiate({rows.rows.data(), outputs});
  return outputs.col(0).cast<double>();
}

// Gradient descent can miss a direction, which then shows in the moments of the residuals. Returns
// the ensemble with the leading one added, if held-out residuals too curve along it.
std::optional<FoldEnsemble> extended(const NetworkProblem& problem, FoldEnsemble ensemble) {
  const NetworkShape shape = ensemble.members[0].shape;
  const Index m = shape.gains.size(), k = shape.scores;
  if (ensemble.curved() || m > most_start_columns || (shape.gains.array() == 0).any() || k >= m)
    return {};
  Matrix covariance = table_moment(*shape.table, m, some_of(problem.all, most_moment_rows));
  // The design's ridge holds here too. New rows can lie far out along a minor principal score.
  covariance.diagonal().array() += (shape.gains.cast<double>().array().pow(-2) - 1).max(0);
  std::vector<Matrix> found(ensemble.members.size());
  std::vector<std::vector<double>> evidence(found.size());
  parallel_for(length(found), [&](Index f) {
    const WeightedRows train = some_of(problem.folds[f].train, most_moment_rows);
    const Matrix residuals = residuals_of(problem, ensemble.members[f], train);
    found[f] = moment_directions(*shape.table, covariance, train, residuals, 1);
    const Eigen::RowVectorXf direction = found[f].col(0).cast<float>();
    // Each row's term of the covariance between the residual and the squared score.
    const auto terms = [&](const WeightedRows& rows, const Matrix& own) {
      Vector squares(own.rows());
      for (Index i = 0; i < own.rows(); ++i) {
        squares[i] = std::pow(shape.table->z.row(rows.rows[i]).head(m).dot(direction), 2);
      }
      return Vector((squares.array() - squares.mean()) * own.col(0).array());
    };
    const WeightedRows& test = problem.folds[f].test;
    const double sign = terms(train, residuals).sum() > 0 ? 1 : -1;
    evidence[f] = to_std(sign * terms(test, residuals_of(problem, ensemble.members[f], test)));
  });
  if (!estimate_mean(problem.units, problem.pooled(evidence)).positive(0.01)) return {};
  for (Index f = 0; f < length(found); ++f) {
    NetworkWeights& member = ensemble.members[f];
    member = confined(problem, problem.folds[f].train, member,
                      {{}, side_by_side(member.directions(), found[f])});
    Random random(problem.seed, f);
    for (float& weight : member.layers[0].in(member.values).row(k))
      weight = static_cast<float>(random.uniform() - 0.5);
  }
  ensemble.validate_on(problem);
  return ensemble;
}

// Refits for longer and longer, while that gains a hundredth of the loss.
FoldEnsemble polished(const NetworkProblem& problem, FoldEnsemble ensemble) {
  double share = 0.3;
  for (Index round = 0; round < 3; ++round, share *= 2) {
    const double before = ensemble.loss;
    ensemble = refitted(problem, std::move(ensemble), share);
    if (ensemble.loss > 0.99 * before) break;
  }
  return ensemble;
}

}  // namespace

Index needed_dimension(const DimensionRule& rule, Index least, const Tolerance& tolerance) {
  constexpr double level = 0.05 / 4;  // Bonferroni's, as the least loss is the luckiest of a few
  const Index found = rule.dimension();
  if (found < least) return found;
  const std::vector<double>& losses = rule.losses();
  const Index best = std::min_element(losses.begin() + found, losses.end()) - losses.begin();
  for (Index d = least; d < best; ++d) {
    const MeanEstimate lost = rule.gain(d, best);
    const bool trusted = tolerance.predicts || (tolerance.bounded && d < found);
    // Chance moves a refitted loss by a share that falls as 1 / n, and a Brier score by one row's.
    const double rows = lost.freedom + 1, one_row = tolerance.bounded ? 1 / rows : 0;
    const bool large = trusted && lost.mean > std::max((0.02 + 10 / rows) * losses[best], one_row);
    if (lost.mean <= tolerance.negligible || !(large || lost.positive(level))) return d;
  }
  return best;
}

DimensionPath::DimensionPath(const NetworkProblem& problem, std::vector<FoldEnsemble> winners,
                             Index wanted, Index most, bool predicts)
    : problem_(problem),
      most_(wanted == automatic ? most : wanted),
      // The noise of stochastic descent may leave this much of the loss, however exact y is.
      tolerance_{predicts, problem.objective->output == Network::Output::softmax,
                 1e-4 * estimate_mean(problem.units, problem.null_losses()).mean} {
  for (FoldEnsemble& winner : winners) descend(std::move(winner), wanted);
  if (wanted == automatic) settle();
}

void DimensionPath::keep(FoldEnsemble ensemble, bool finished) {
  const Index d = ensemble.dimension();
  if (d > most_) return;
  const auto known = steps_.find(d);
  if (known == steps_.end() || ensemble.loss <= known->second.ensemble.loss) {
    steps_[d] = {std::move(ensemble), finished};
  }
}

void DimensionPath::descend(FoldEnsemble ensemble, Index wanted) {
  FoldEnsemble best = ensemble;
  keep(ensemble, true);
  bool hopeless = false;
  for (Index d = ensemble.dimension(); d > 1;) {
    d = std::max(d - std::max<Index>(1, 3 * d / 10), d > most_ ? most_ : 1);
    ensemble = truncated(problem_, ensemble, d);
    if (d == wanted) {
      ensemble = polished(problem_, std::move(ensemble));
    } else if (hopeless && d < most_) {
      ensemble = refitted(problem_, std::move(ensemble), reported);
    } else if (ensemble.loss > best.loss) {
      ensemble = refitted(problem_, std::move(ensemble), contending);
    }
    if (ensemble.loss < best.loss || d == most_) best = ensemble;
    hopeless = d <= wanted || loses_to(problem_, ensemble.losses, best.losses, 3);
    keep(ensemble, false);
    problem_.report(0.7 + 0.15 / std::sqrt(static_cast<double>(d)));
  }
}

Index DimensionPath::chosen() const {
  DimensionRule among(problem_.units);
  for (const auto& step : steps_) among.add(step.second.ensemble.losses);
  return std::next(steps_.begin(), needed_dimension(among, 0, tolerance_))->first;
}

// Bisects the gap below the choice, trains the choice to its end, and looks for a further
// direction.
void DimensionPath::settle() {
  for (Index extended_to = 0;;) {
    const auto step = steps_.find(chosen());
    const Index d = step->first, below = step == steps_.begin() ? 0 : std::prev(step)->first;
    const FoldEnsemble& ensemble = step->second.ensemble;
    if (d - below > 1) {
      keep(refitted(problem_, truncated(problem_, ensemble, (d + below) / 2), contending), false);
    } else if (!step->second.finished) {
      keep(polished(problem_, ensemble), true);
    } else {
      if (d >= most_ || d <= std::exchange(extended_to, std::max(extended_to, d))) return;
      std::optional<FoldEnsemble> wider = extended(problem_, ensemble);
      if (wider) keep(polished(problem_, std::move(*wider)), true);
    }
  }
}

const FoldEnsemble& DimensionPath::at(Index d) const { return steps_.at(d).ensemble; }

DimensionRule DimensionPath::rule(std::function<double()> p_value) const {
  DimensionRule result(problem_.units, std::move(p_value));
  result.add(problem_.null_losses());
  for (Index d = 1; d <= steps_.rbegin()->first; ++d) {
    result.add(std::prev(steps_.upper_bound(d))->second.ensemble.losses);
  }
  return result;
}

}  // namespace suffice
