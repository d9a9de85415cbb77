// One Gauss-Newton step on the basis, with the local fits profiled out.
//
// With r_i = z_i - E(z | u_i), the step D solves [sum_i w_i I_i (x) r_i r_i'] vec D =
// sum_i w_i psi_i (x) r_i. Both sides are sums over rows, as are the smoother's cell sums before
// them. It converges in a handful of steps where alternating with the local fits takes dozens.
#pragma once

#include "methods/forward/rows.hpp"
#include "methods/forward/score.hpp"

namespace suffice {

struct StepSums {
  Matrix gradient;  // d x p
  Matrix variance;  // d x d: sum w psi psi'
  Matrix normal;    // dp x dp; empty unless asked for
};

StepSums step_sums(const Rows& sample, const Smoother& smoother, const Score& score,
                   bool with_normal);

// The normal equations, confined to the complement of `held` (orthonormal, with B among its
// columns).
class StepSolver {
 public:
  StepSolver(Matrix normal, const Matrix& information, double rows, const Matrix& held);

  // Takes and returns d x p matrices.
  Matrix solve(const Matrix& gradient) const;

 private:
  Matrix whitener_;  // W with W W' the inverse of the normal matrix
};

}  // namespace suffice
