#include "methods/prediction/fit_link.hpp"

#include <algorithm>
#include <cmath>

#include "base/finite.hpp"
#include "base/parallel.hpp"
#include "engines/bandwidth.hpp"
#include "methods/prediction/calibration.hpp"
#include "methods/prediction/held_out.hpp"

namespace suffice {
namespace {

constexpr Index enough_held_out = 2000;      // for an interval at level 0.999
constexpr Index enough_for_curves = 10'000;  // late in a survival curve, few are still at risk
constexpr int averaging_steps = 10;          // so weights are tenths
// The sizes up to which LinkKind::best tries a link.
constexpr Index kernel_rows = 3000, surface_scores = 4, surface_outputs = 50;
using Eigen::placeholders::all;

struct Candidate {
  LinkKind kind;
  std::vector<LinkMember> members;
  Matrix values;  // for the held-out rows, on the scale on which members are averaged
};

LinkKind kind_of(const FittedLink& link) { return kind_of(link.members[0]); }

// Calibrates a member for classes, at whose held-out rows the function has these values.
Candidate candidate_of(LinkKind kind, LinkMember member, Matrix values, const LinkProblem& problem,
                       const HeldOutRows& held, bool constant = false) {
  if (problem.outcome == LinkTarget::classes) {
    const bool logits = kind == LinkKind::linear || kind == LinkKind::network;
    member.transform = logits ? OutputTransform::softmax : OutputTransform::shares;
    member.biases.assign(problem.outputs, 0);
    if (!constant) calibrate(member, values, held.rows, problem);
    values = probabilities(member, std::move(values), problem);
  }
  return {kind, {std::move(member)}, std::move(values)};
}

Candidate cross_fitted(const NamedStrategy& strategy, const LinkProblem& problem,
                       const LinkRows& rows, const HeldOutRows& held, bool constant) {
  LinkMember member = strategy.fit(rows, true);
  Matrix values = held.gather(problem.outputs, [&](const LinkFold& fold) {
    const Matrix& scores = fold.scores.size() > 0 ? fold.scores : problem.x;
    const LinkMember own = strategy.fit(problem.rows(scores, fold.train), false);
    return function_values(own, scores(fold.test, all), problem.outputs);
  });
  return candidate_of(strategy.kind, std::move(member), std::move(values), problem, held, constant);
}

Candidate from_given(const GivenLink& given, const LinkProblem& problem, const HeldOutRows& held) {
  Matrix values = held.gather(problem.outputs, [&](const LinkFold& fold) {
    const Array& predictions = given.held_out[fold.number];
    if (predictions.cols != problem.outputs || predictions.rows <= fold.places.back())
      fail("The held-out predictions of the given link do not match its folds.");
    require_finite(predictions, "The held-out predictions");
    return Matrix(to_matrix(predictions)(fold.places, all));
  });
  std::vector<LinkMember> members = given.link.members;
  if (problem.outcome == LinkTarget::classes && !given.link.doubt.empty())
    return {kind_of(given.link), std::move(members), std::move(values)};
  if (problem.outcome == LinkTarget::classes || problem.outcome == LinkTarget::counts) {
    // A network's own last step is undone, since calibration and averaging come before it.
    values = values.array().max(1e-30).log();
    for (LinkMember& member : members) {
      if (auto* network = std::get_if<Network>(&member.function))
        network->output = Network::Output::identity;
    }
  }
  if (problem.outcome != LinkTarget::classes)
    return {kind_of(given.link), std::move(members), std::move(values)};
  if (members.size() > 1 || kind_of(given.link) != LinkKind::network)
    fail("A given link for classes must be calibrated already, or be one network.");
  return candidate_of(LinkKind::network, std::move(members[0]), std::move(values), problem, held);
}

// Caruana, Niculescu-Mizil, Crew & Ksikes (2004): add the candidate that helps most, again and
// again, and keep the best average on the way. A longer one must gain 0.2% to be worth serving.
std::vector<double> averaging_weights(const std::vector<Candidate>& candidates,
                                      const LinkProblem& problem, const LinkRows& held) {
  Vector counts = Vector::Zero(length(candidates)), best = Vector::Unit(counts.size(), 0);
  if (held.size() == 0 || counts.size() == 1) return to_std(best);
  Matrix sum = Matrix::Zero(held.size(), problem.outputs);
  double least = HUGE_VAL, margin = 0;
  for (int step = 1; step <= averaging_steps; ++step) {
    Vector losses(counts.size());
    for (Index k = 0; k < counts.size(); ++k) {
      const double loss = problem.loss(held, (sum + candidates[k].values) / step);
      losses[k] = std::isnan(loss) ? HUGE_VAL : loss;
    }
    Index chosen = 0;
    const double loss = losses.minCoeff(&chosen);
    sum += candidates[chosen].values;
    ++counts[chosen];
    const bool longer = (counts.array() > 0).count() > (best.array() > 0).count();
    if (step > 1 && !(loss < least - (longer ? margin : 0))) continue;
    best = counts / step;
    least = loss;
    // Cox's loss is 0 for a constant and falls from there, so its scale is that of the gain.
    margin = 0.002 * std::abs(loss);
  }
  return to_std(best);
}

// For the problem's own y, from a strategy for least squares.
LinkStrategy adapted(const LinkProblem& problem, LinkStrategy least_squares) {
  if (problem.outcome == LinkTarget::numbers) return least_squares;
  if (problem.outcome != LinkTarget::classes)
    return scoring_strategy(problem, std::move(least_squares));
  return [&problem, fit = std::move(least_squares)](const LinkRows& rows, bool tune) {
    return fit(problem.as_numbers(rows), tune);
  };
}

LinkStrategy linear_for(const LinkProblem& problem) {
  if (problem.outcome == LinkTarget::numbers) return linear_strategy();
  if (problem.outcome == LinkTarget::classes) return logistic_strategy(problem.outputs);
  return scoring_strategy(problem, {});
}

// Every row brings its gradient.
LinkStrategy with_gradients(const LinkProblem& problem, const MatrixView& given) {
  if (problem.outcome != LinkTarget::numbers || problem.outputs != 1 ||
      given.rows() != problem.x.rows() || given.cols() != problem.x.cols()) {
    fail("A link's gradients need one numeric y, and a column for each score of each row.");
  }
  require_finite(given, "gradients");
  return [gradients = to_matrix(given), fit = gradient_strategy()](LinkRows rows, bool tune) {
    rows.y.conservativeResize(rows.size(), 1 + gradients.cols());
    rows.y.rightCols(gradients.cols()) = gradients(rows.positions, all);
    return fit(rows, tune);
  };
}

std::vector<NamedStrategy> strategies_for(const LinkProblem& problem, const LinkOptions& options) {
  if (options.constant) {
    return {{LinkKind::linear, [fit = linear_for(problem)](LinkRows rows, bool tune) {
               rows.x.setZero();
               return fit(rows, tune);
             }}};
  }
  const Index n = problem.units.rows(), d = problem.x.cols(), q = problem.outputs;
  const bool given = options.given.has_value(), few = n <= kernel_rows;
  const auto wanted = [&](LinkKind kind, bool suits) {
    if (options.kind == LinkKind::best) return suits;
    return kind == options.kind && !(given && kind_of(options.given->link) == kind);
  };
  std::vector<NamedStrategy> strategies;
  // A given network has a linear path of its own, so a costly linear fit would add little.
  if (wanted(LinkKind::linear, !given || n * d * q < 100'000'000))
    strategies.push_back({LinkKind::linear, linear_for(problem)});
  if (wanted(LinkKind::surface, d <= surface_scores && q <= surface_outputs)) {
    strategies.push_back(
        {LinkKind::surface, adapted(problem, surface_strategy(options.bandwidth, options.seed))});
  }
  if (wanted(LinkKind::kernel, few)) {
    strategies.push_back({LinkKind::kernel, adapted(problem, kernel_strategy(options.seed))});
    if (options.gradients.cols() > 0 && n <= most_rows_with_gradients)
      strategies.push_back({LinkKind::kernel, with_gradients(problem, options.gradients)});
  }
  if (wanted(LinkKind::network, !few && !given && d > 2))
    strategies.push_back({LinkKind::network, {}});
  return strategies;
}

void require_valid(const GivenLink& given, const LinkProblem& problem, Index folds) {
  given.link.validate();
  if (given.link.dimension() != problem.x.cols() || given.link.outputs() != problem.outputs ||
      folds == 0 || length(given.held_out) != folds) {
    fail("The given link does not match the scores, y or the folds.");
  }
}

}  // namespace

LinkFit fit_best_link(const LinkProblem& problem, std::vector<NamedStrategy> strategies,
                      const LinkOptions& options) {
  const bool given =
      options.given && !options.constant &&
      (options.kind == LinkKind::best || options.kind == kind_of(options.given->link));
  const Index enough =
      problem.outcome == LinkTarget::survival ? enough_for_curves : enough_held_out;
  const HeldOutRows held(problem, options.folds, options.cv, options.seed, enough,
                         options.constant || strategies.empty() ? Refit() : options.refit);
  const LinkRows rows = problem.rows(problem.x, problem.units.weights());

  std::vector<Candidate> candidates;
  if (given) candidates.push_back(from_given(*options.given, problem, held));
  for (const NamedStrategy& strategy : strategies) {
    if (strategy.fit) {
      candidates.push_back(cross_fitted(strategy, problem, rows, held, options.constant));
      continue;
    }
    auto [member, values] = network_member(problem, held, options);
    candidates.push_back(
        candidate_of(LinkKind::network, std::move(member), std::move(values), problem, held));
  }

  const std::vector<double> weights = averaging_weights(candidates, problem, held.rows);
  const auto loss_of = [&](const Matrix& values) {
    return held.rows.size() > 0 ? problem.loss(held.rows, values) : NAN;
  };
  LinkFit fit;
  std::vector<LinkMember> members;
  Matrix average = Matrix::Zero(held.rows.size(), problem.outputs);
  for (Index k = 0; k < length(candidates); ++k) {
    fit.candidates.push_back({candidates[k].kind, loss_of(candidates[k].values), weights[k]});
    if (weights[k] == 0) continue;
    average += weights[k] * candidates[k].values;
    for (LinkMember& member : candidates[k].members) {
      member.weight *= weights[k];
      members.push_back(std::move(member));
    }
  }
  fit.link = problem.link(std::move(members), rows);
  fit.loss = loss_of(average);
  fit.constant_loss = held.rows.size() > 0 ? problem.constant_loss(held.rows) : NAN;
  if (fit.link.exponential) average = average.array().exp();
  for (Index j = 0; j < problem.outputs; ++j)
    average.col(j) = average.col(j).cwiseMax(fit.link.least[j]).cwiseMin(fit.link.greatest[j]);
  fit.rows = held.positions;
  fit.weights = to_std(held.rows.weights);
  fit.scores = to_array(held.rows.x);
  fit.predictions = to_array(average);
  return fit;
}

LinkFit fit_link(const Data& data, const LinkOptions& options, const Context& context) {
  const ContextScope scope(context);
  require_valid_bandwidth(options.bandwidth);
  const LinkProblem problem(data, options);
  if (options.given) require_valid(*options.given, problem, length(options.folds));
  return fit_best_link(problem, strategies_for(problem, options), options);
}

FittedLink fit_classification(const Data& data, const LinkOptions& options,
                              const Context& context) {
  if (data.classes.empty()) fail("A classification needs one column of labels.");
  return fit_link(data, options, context).link;
}

}  // namespace suffice
