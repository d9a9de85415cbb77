// Minimum average variance estimation: the B that minimises sum_i |t_i - m(B'z_i)|^2 for the local
// linear fit m. The three estimators differ only in the responses t.
#include "methods/forward/held_fits.hpp"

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

ForwardFit fit_aimed(const Data& data, const ForwardOptions& options, const std::string& method,
                     const Aim& aim, const Finisher& finish, const Context& context) {
  if (auto quick = fit_with_held_fits(data, options, method, aim, context))
    return *std::move(quick);
  ForwardProblem problem(data, options, method, context);
  aim(problem);
  return problem.solve(finish);
}

}  // namespace

ForwardFit fit(const MaveOptions& options, const Data& data, const Context& context) {
  const auto aim = [&](ForwardProblem& problem) { problem.aim_at(options.target); };
  const Target target = options.target.target;
  if (target == Target::mean) return fit_aimed(data, options, "MAVE", aim, finish_mean, context);
  if (target == Target::central) {
    return fit_aimed(data, options, "MAVE", aim, finish_by_refining, context);
  }
  ForwardProblem problem(data, options, "MAVE", context);  // the responses depend on X
  aim(problem);
  return problem.solve(finish_by_refining);
}

ForwardFit fit(const DmaveOptions& options, const Data& data, const Context& context) {
  const auto aim = [](ForwardProblem& problem) { problem.aim_at({Target::central}); };
  return fit_aimed(data, options, "DMAVE", aim, finish_by_refining, context);
}

ForwardFit fit(const SlicedRegressionOptions& options, const Data& data, const Context& context) {
  const auto aim = [&](ForwardProblem& problem) {
    if (problem.categorical()) return problem.aim_at({Target::central});
    use_slices(problem.y(), options.n_slices, problem.rows());
  };
  return fit_aimed(data, options, "SlicedRegression", aim, finish_by_refining, context);
}

}  // namespace suffice
