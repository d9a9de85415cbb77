// Minimises a smooth function of a subspace: L-BFGS on the Grassmann manifold.
//
// It needs only a gradient and a p x d basis, which is all that criteria summed over rows or slices
// can give cheaply. subspace_newton.hpp also needs the curvature and the whole p x p frame, and in
// return copes with the condition numbers of envelopes. Neither can stand in for the other.
#pragma once

#include <functional>

#include "linalg/matrix.hpp"

namespace suffice {

// Takes an orthonormal p x d basis, returns the value and writes the p x d matrix of partial
// derivatives. The value must not change when the basis is rotated within its span; the part of
// the gradient that lies in the span is ignored. A value that is not finite rejects the point.
using SubspaceObjective = std::function<double(const Matrix& basis, Matrix& gradient)>;

struct OptimiserOptions {
  Index max_iterations = 200;
  // Stop when a quasi-Newton step would turn the subspace by less than this, in radians.
  double tolerance = 1e-7;
};

struct SubspaceOptimum {
  Matrix basis;  // p x d, orthonormal
  double value = 0;
  Index iterations = 0;
  bool converged = false;
};

// The start needs full column rank. The value never rises from one iteration to the next.
SubspaceOptimum minimise_over_subspaces(const SubspaceObjective& objective, const Matrix& start,
                                        const OptimiserOptions& options);

// Comparing values resolves a minimum only to the root of the precision. Short steps that need only
// the gradient (Barzilai & Borwein 1988) supply the rest. `best` is orthonormal.
void polish_minimum(const SubspaceObjective& objective, Matrix& best);

}  // namespace suffice
