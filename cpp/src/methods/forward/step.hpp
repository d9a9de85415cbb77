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

// `centres` are the local means of z.
StepSums step_sums(const Rows& sample, const Smoother& smoother, const Matrix& centres,
                   const Score& score, bool with_normal);

// About step . gradient at one standard error from the root, if each direction has `free` values.
inline double step_noise(const StepSums& sums, const Matrix& information, Index free) {
  return static_cast<double>(free * information.rows()) * sums.variance.trace() /
             (information.trace() + 1e-200) +
         1e-300;
}

// The normal matrix costs (d p)^2 a row. Beyond this many unknowns it is cheaper not to form it.
inline constexpr Index most_direct_unknowns = 300;

// StepSolver's step to within a few percent, by conjugate gradients.
Matrix iterative_step(const Rows& sample, const Smoother& smoother, const Matrix& centres,
                      const Score& score, const Matrix& held, const Matrix& gradient);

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
