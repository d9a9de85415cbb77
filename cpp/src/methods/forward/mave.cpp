// Minimum average variance estimation: the B that minimises sum_i |t_i - m(B'z_i)|^2 for the local
// linear fit m. The three estimators differ only in the responses t.
#include "methods/forward/problem.hpp"
#include "methods/forward/responses.hpp"

namespace suffice {

ForwardFit fit_mave(const Data& data, const ForwardOptions& options, const TargetOptions& target,
                    const Context& context) {
  ForwardProblem problem(data, options, "MAVE", context);
  problem.aim_at(target);
  return problem.solve(finish_by_refining);
}

ForwardFit fit_dmave(const Data& data, const ForwardOptions& options, const Context& context) {
  ForwardProblem problem(data, options, "DMAVE", context);
  problem.aim_at({Target::central});
  return problem.solve(finish_by_refining);
}

ForwardFit fit_sliced_regression(const Data& data, const ForwardOptions& options, Index n_slices,
                                 const Context& context) {
  ForwardProblem problem(data, options, "SlicedRegression", context);
  if (problem.categorical()) {
    problem.aim_at({Target::central});
  } else {
    use_slices(problem.y(), n_slices, problem.rows());
  }
  return problem.solve(finish_by_refining);
}

}  // namespace suffice
