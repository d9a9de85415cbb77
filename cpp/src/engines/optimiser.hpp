// Minimises a smooth function of a subspace: L-BFGS on the Grassmann manifold.
#pragma once

#include <functional>
#include <vector>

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

// Runs from each of one or more starts and keeps the lowest minimum.
SubspaceOptimum minimise_over_subspaces(const SubspaceObjective& objective,
                                        const std::vector<Matrix>& starts,
                                        const OptimiserOptions& options);

}  // namespace suffice
