// Minimum average variance estimation: the B that minimises sum_i |t_i - m(B'z_i)|^2 for the local
// linear fit m. The three estimators differ only in the responses t.
#include "methods/forward/problem.hpp"
#include "methods/forward/responses.hpp"

namespace suffice {

ForwardFit fit(const MaveOptions& options, const Data& data, const Context& context) {
  ForwardProblem problem(data, options, "MAVE", context);
  problem.aim_at(options.target);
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
