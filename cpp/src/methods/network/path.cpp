#include "methods/network/path.hpp"

#include <algorithm>

#include "methods/network/truncation.hpp"

namespace suffice {
namespace {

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
  ensemble = refined(problem, std::move(ensemble), steps);
  return ensemble;
}

}  // namespace

DimensionPath::DimensionPath(const NetworkProblem& problem, std::vector<FoldEnsemble> winners,
                             Index wanted, Index most)
    : problem_(problem), most_(wanted == automatic ? most : wanted) {
  for (FoldEnsemble& winner : winners) descend(std::move(winner), wanted);
  if (wanted == automatic) settle();
}

void DimensionPath::keep(FoldEnsemble ensemble, bool polished) {
  const Index d = ensemble.dimension();
  if (d > most_) return;
  const auto known = steps_.find(d);
  if (known == steps_.end() || ensemble.loss <= known->second.ensemble.loss) {
    steps_[d] = {std::move(ensemble), polished};
  }
}

void DimensionPath::descend(FoldEnsemble ensemble, Index wanted) {
  FoldEnsemble best = ensemble;
  keep(ensemble, true);
  bool hopeless = false;
  for (Index d = ensemble.dimension(); d > 1;) {
    d = std::max(d - std::max<Index>(1, Index(double(d) * 0.3)), d > most_ ? most_ : 1);
    ensemble = truncated(problem_, ensemble, d);
    if (d == wanted) {
      ensemble = refitted(problem_, std::move(ensemble), 0.6);
    } else if (hopeless && d < most_) {
      ensemble = refitted(problem_, std::move(ensemble), 0.02);
    } else if (ensemble.loss > best.loss) {
      ensemble = refitted(problem_, std::move(ensemble), 0.12);
    }
    if (ensemble.loss < best.loss || d == most_) best = ensemble;
    hopeless = d <= wanted || loses_to(problem_, ensemble, best, 3.0);
    keep(ensemble, false);
    problem_.report(0.7 + 0.15 / std::sqrt(static_cast<double>(d)));
  }
}

Index DimensionPath::chosen() const {
  DimensionRule among(problem_.units);
  for (const auto& step : steps_) among.add(step.second.ensemble.losses);
  return std::next(steps_.begin(), among.dimension())->first;
}

// Bisects the gap below the choice, and then trains the choice to its end.
void DimensionPath::settle() {
  for (;;) {
    const auto step = steps_.find(chosen());
    const Index d = step->first, below = step == steps_.begin() ? 0 : std::prev(step)->first;
    const FoldEnsemble& ensemble = step->second.ensemble;
    if (d - below > 1) {
      keep(refitted(problem_, truncated(problem_, ensemble, (d + below) / 2), 0.12), false);
    } else if (!step->second.polished) {
      keep(refitted(problem_, ensemble, 0.25), true);
    } else {
      return;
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
