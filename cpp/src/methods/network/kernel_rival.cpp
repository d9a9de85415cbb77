#include "methods/network/kernel_rival.hpp"

#include <algorithm>

namespace suffice {
namespace {

KernelDirectionsOptions on_folds_of(const NetworkProblem& problem, Index most) {
  KernelDirectionsOptions options{most, {}, {}, problem.rows(), problem.seed};
  for (Index f = 0; f < length(problem.folds); ++f)
    options.folds.push_back(problem.original_fold(f));
  return options;
}

}  // namespace

KernelRival::KernelRival(const Data& data, const NetworkProblem& problem, Index wanted, Index most,
                         std::function<double()> p_value)
    : machine(data, on_folds_of(problem, wanted == automatic ? most : wanted)),
      rule(problem.units, std::move(p_value)),
      problem_(problem) {
  // The machine leaves out a fold that is too small, and its losses then do not pair up.
  const std::vector<LinkFold>& folds = machine.folds();
  const auto same = [](const LinkFold& a, const NetworkProblem::Part& b) {
    return a.test.size() == b.test.rows.size();
  };
  if (!std::equal(folds.begin(), folds.end(), problem.folds.begin(), problem.folds.end(), same) ||
      machine.count() < std::max<Index>(wanted, 1)) {
    fail<InsufficientData>("The rows are too few for the kernel machine.");
  }
  rule.add(problem.null_losses());
  // Without noise the loss can fall slowly and unevenly, so the first dozen are all tried.
  for (Index d = 1; d <= machine.count() && (wanted != automatic || d <= 12 || !rule.settled(3));
       ++d) {
    rule.add(losses(d));
  }
}

std::vector<double> KernelRival::losses(Index d) {
  const NetworkObjective& objective = *problem_.objective;
  const Index q = objective.outputs();
  std::vector<std::vector<double>> each;
  Index first = 0;
  for (const LinkFold& fold : machine.folds()) {
    Matrix values = machine.held_out(d).middleRows(first, length(fold.test));
    first += values.rows();
    if (objective.output == Network::Output::softmax) values = values.array().max(1e-300).log();
    values = (values.rowwise() - objective.centre.transpose()) *
             objective.scale.cwiseInverse().asDiagonal();
    FloatMatrix raw = FloatMatrix::Zero(values.rows(), simd::whole_blocks(q));
    raw.leftCols(q) = values.cast<float>();
    each.push_back(problem_.fold_losses(length(each), std::move(raw)));
  }
  return problem_.pooled(each);
}

std::vector<HeldOutFit> KernelRival::held_out(Index d) {
  std::vector<HeldOutFit> fits;
  for (Index f = 0, first = 0; f < length(machine.folds()); ++f) {
    const Index count = length(machine.folds()[f].test);
    fits.push_back({problem_.original_fold(f),
                    to_array(machine.held_out(d).middleRows(first, count)),
                    to_array(machine.directions_without(f, d))});
    first += count;
  }
  return fits;
}

}  // namespace suffice
