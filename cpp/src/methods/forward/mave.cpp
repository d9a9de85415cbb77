// Minimum average variance estimation: the B that minimises sum_i |t_i - m(B'z_i)|^2 for the local
// linear fit m. The three estimators differ only in the responses t.
#include <algorithm>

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
  constexpr Index most_slices = 1000;
  if (n_slices != automatic && (n_slices < 2 || n_slices > most_slices)) {
    fail("n_slices must be between 2 and ", most_slices, ", but is ", n_slices, ".");
  }
  ForwardProblem problem(data, options, "SlicedRegression", context);
  if (problem.categorical()) {
    problem.aim_at({Target::central});
  } else {
    // Slices can be thin, since only a few smooth combinations of them are fitted.
    const Index fine = std::clamp<Index>(problem.rows().size() / 6, 12, 128);
    use_slices(problem.y(), n_slices == automatic ? fine : n_slices, problem.rows());
  }
  return problem.solve(finish_by_refining);
}

}  // namespace suffice
