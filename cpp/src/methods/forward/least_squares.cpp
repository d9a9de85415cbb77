// Semiparametric least squares (Ichimura 1993): the B that minimises sum_i (y_i - m_-i(B'z_i))^2
// for the leave-one-out kernel regression m_-i.
#include "methods/forward/kernel_criterion.hpp"
#include "methods/forward/problem.hpp"

namespace suffice {

ForwardFit fit(const SemiparametricLeastSquaresOptions& options, const Data& data,
               const Context& context) {
  ForwardProblem problem(data, options, "SemiparametricLeastSquares", context);
  problem.aim_at({});
  return problem.solve([](Search& search, const RefineOptions& refinement, IndexFit& fit) {
    const Rows& rows = search.sample();
    if (rows.size() > most_paired_rows) return refine(rows, refinement, fit);
    minimise_criterion(KernelLoss::squares, rows, rows.responses, refinement, fit);
  });
}

}  // namespace suffice
