// Minimum average variance estimation: the B that minimises sum_i |t_i - m(B'z_i)|^2 for the local
// linear fit m. The three estimators differ only in the responses t.
#include "methods/forward/problem.hpp"
#include "methods/forward/responses.hpp"

namespace suffice {
namespace {

void finish_by_refining(Search& search, const RefineOptions& options, IndexFit& fit) {
  refine(search.sample(), options, fit);
}

// The link's bias enters the estimate through its product with that of E(z | u), which matters on
// few rows of skewed or curved predictors. Recentring removes most of it, and allows a wider kernel
// where neighbours are scarce.
void finish_mean(Search& search, RefineOptions options, IndexFit& fit) {
  constexpr Index few_rows = 5000;
  options.recentre = search.sample().size() <= few_rows;
  if (options.recentre && fit.basis.cols() > 1) fit.stretch *= 1.25;
  refine(search.sample(), options, fit);
}

}  // namespace

ForwardFit fit(const MaveOptions& options, const Data& data, const Context& context) {
  ForwardProblem problem(data, options, "MAVE", context);
  problem.aim_at(options.target);
  if (options.target.target == Target::mean) return problem.solve(finish_mean);
  return problem.solve(finish_by_refining);
}

ForwardFit fit(const DmaveOptions& options, const Data& data, const Context& context) {
  ForwardProblem problem(data, options, "DMAVE", context);
  problem.aim_at({Target::central});
  return problem.solve(finish_by_refining);
}

ForwardFit fit(const SlicedRegressionOptions& options, const Data& data, const Context& context) {
  ForwardProblem problem(data, options, "SlicedRegression", context);
  if (problem.categorical()) {
    problem.aim_at({Target::central});
  } else {
    use_slices(problem.y(), options.n_slices, problem.rows());
  }
  return problem.solve(finish_by_refining);
}

}  // namespace suffice
