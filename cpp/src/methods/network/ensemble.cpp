#include "methods/network/ensemble.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "engines/network/pass.hpp"

namespace suffice {
namespace {

// The schedules here, like the recipes, were set by held-out loss on the tables and models that
// docs/benchmarks.md lists as used in development.
constexpr Index steps_between_looks = 25, patience = 100;
constexpr Index raced_rows = 800;

// Each round trains up to this share of a design's steps, and keeps so many designs.
struct Round {
  double share;
  Index survivors;
};
constexpr Round rounds[] = {{0.1, 4}, {0.25, 2}, {0.5, 1}, {1, 1}};

// The trainers of an ensemble, and the best state that they have passed through.
class EnsembleTraining {
 public:
  EnsembleTraining(const NetworkProblem& problem, FoldEnsemble start)
      : best(std::move(start)), problem_(problem) {
    for (Index f = 0; f < length(best.members); ++f) {
      trainers_.emplace_back(best.members[f], *problem.objective, problem.folds[f].train,
                             best.settings, problem.batch,
                             Random(problem.seed, 1000 * best.dimension() + f + 100));
    }
  }

  // Takes steps, at shares of the peak rate between these, and then looks at the held-out loss.
  void run(Index count, double from, double to) {
    FoldEnsemble now{std::vector<NetworkWeights>(trainers_.size()), best.settings, steps += count};
    parallel_for(length(trainers_), [&](Index f) {
      trainers_[f].run(count, from, to);
      now.members[f] = trainers_[f].averaged();
    });
    now.validate_on(problem_);
    if (best.losses.empty() || now.loss < best.loss) best = std::move(now);
  }

  // At the peak rate, until that step, or until the later half of the steps has gained nothing.
  void run_until(Index last) {
    while (steps < last && steps <= 2 * best.steps + patience) {
      run(std::min(last - steps, std::max(steps_between_looks, steps / 4)), 1, 1);
    }
  }

  FoldEnsemble best;
  Index steps = 0;

 private:
  const NetworkProblem& problem_;
  std::vector<NetworkTrainer> trainers_;
};

// The most steps at the peak rate: a number of epochs, within bounds on the steps and on the work.
Index step_budget(const NetworkProblem& problem, Index weights) {
  constexpr double most_work = 1.5e10;  // rows times weights: about a second
  const double epoch = double(problem.rows()) / double(problem.batch);
  // More rows can show more detail, so past 50,000 the bounds grow with them.
  const double growth = std::max(1.0, double(problem.rows()) / 50'000);
  const double wanted = std::clamp(50.0 * epoch, 1200.0, 6000.0 * growth);
  const double affordable = std::max(growth * most_work / double(problem.batch * weights), epoch);
  return static_cast<Index>(problem.effort * std::min(wanted, std::max(affordable, 200.0))) + 1;
}

NetworkWeights first_weights(const NetworkProblem& problem, const NetworkDesign& design,
                             Index fold) {
  Random random(problem.seed, fold + 1);
  return design.start(fold, random);
}

// Brings the other folds as far as those of the race, and lets the rate fall.
FoldEnsemble completed(const NetworkProblem& problem, const NetworkDesign& design,
                       FoldEnsemble ensemble) {
  const Index raced = length(ensemble.members);
  ensemble.members.resize(problem.folds.size());
  parallel_for(length(problem.folds) - raced, [&](Index task) {
    const Index f = raced + task;
    NetworkTrainer trainer(first_weights(problem, design, f), *problem.objective,
                           problem.folds[f].train, design.settings, problem.batch,
                           Random(problem.seed, f + 100));
    trainer.run(ensemble.steps, 1, 1);
    ensemble.members[f] = trainer.averaged();
  });
  ensemble.validate_on(problem);
  const Index steps = ensemble.steps / 2;
  return refined(problem, std::move(ensemble), steps);
}

}  // namespace

void FoldEnsemble::validate_on(const NetworkProblem& problem) {
  std::vector<std::vector<double>> each(members.size());
  parallel_for(length(members), [&](Index f) {
    each[f] = problem.fold_losses(
        f, raw_outputs(members[f], problem.objective->baseline, problem.folds[f].test.rows));
  });
  losses = problem.pooled(each);
  loss = estimate_mean(problem.units, losses).mean;
}

bool loses_to(const NetworkProblem& problem, const std::vector<double>& a,
              const std::vector<double>& b, double errors) {
  std::vector<double> excess = a;
  for (Index i = 0; i < length(excess); ++i) excess[i] -= b[i];
  const MeanEstimate estimate = estimate_mean(problem.units, excess);
  return estimate.mean > errors * estimate.standard_error;
}

FoldEnsemble refined(const NetworkProblem& problem, FoldEnsemble ensemble, Index steps) {
  const Index learned_in = ensemble.steps,
              looks = std::clamp<Index>(steps / steps_between_looks, 1, 4);
  EnsembleTraining training(problem, std::move(ensemble));
  const auto rate = [&](Index look) { return restart_rate * double(looks - look) / double(looks); };
  for (Index look = 0; look < looks; ++look)
    training.run(steps / looks + 1, rate(look), rate(look + 1));
  training.best.steps = learned_in;
  return std::move(training.best);
}

std::vector<FoldEnsemble> race_designs(const NetworkProblem& problem,
                                       const std::vector<NetworkDesign>& designs,
                                       bool keep_straight) {
  // The race uses only as many folds as hold out enough rows to tell the designs apart.
  Index raced = 0;
  for (Index held = 0; raced < length(problem.folds) && held < raced_rows; ++raced) {
    held += length(problem.folds[raced].test.rows);
  }
  std::vector<std::optional<EnsembleTraining>> runs(designs.size());
  std::vector<Index> budgets;
  for (Index k = 0; k < length(designs); ++k) {
    FoldEnsemble start{{}, designs[k].settings};
    for (Index f = 0; f < raced; ++f)
      start.members.push_back(first_weights(problem, designs[k], f));
    budgets.push_back(step_budget(problem, start.members[0].values.size()));
    runs[k].emplace(problem, std::move(start));
  }
  std::vector<Index> alive(designs.size());
  std::iota(alive.begin(), alive.end(), 0);
  for (const Round& round : rounds) {
    parallel_for(length(alive), [&](Index k) {
      runs[alive[k]]->run_until(
          static_cast<Index>(std::ceil(round.share * double(budgets[alive[k]]))));
    });
    std::stable_sort(alive.begin(), alive.end(),
                     [&](Index a, Index b) { return runs[a]->best.loss < runs[b]->best.loss; });
    // The best of the other kind stays while it is near, as it may do better with few directions.
    const FoldEnsemble& leader = runs[alive[0]]->best;
    std::vector<Index> kept;
    bool rival_seen = false;
    for (const Index k : alive) {
      const FoldEnsemble& own = runs[k]->best;
      const bool rival = own.curved() != leader.curved() && !std::exchange(rival_seen, true);
      // Curves never need fewer directions, so from halfway on they must lead.
      const bool near = rival && (!own.curved() || round.share < 0.5) &&
                        !loses_to(problem, own.losses, leader.losses, 2);
      if (length(kept) < round.survivors || near || (rival && keep_straight && !own.curved())) {
        kept.push_back(k);
      }
    }
    for (const Index k : alive) {
      if (std::count(kept.begin(), kept.end(), k) == 0) runs[k].reset();
    }
    alive = kept;
    problem.report(0.5 * std::sqrt(round.share));
  }
  std::vector<FoldEnsemble> winners;
  for (const Index k : alive) winners.push_back(completed(problem, designs[k], runs[k]->best));
  problem.report(0.7);
  if (winners.back().loss < winners[0].loss) std::swap(winners.back(), winners[0]);
  return winners;
}

}  // namespace suffice
