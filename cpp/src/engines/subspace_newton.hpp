// The subspace optimiser for objectives that know their curvature: a trust-region Newton method.
// It needs a handful of steps where the condition number would stall a quasi-Newton one.
#pragma once

#include <functional>
#include <limits>

#include "linalg/matrix.hpp"

namespace suffice {

// A subspace and its complement, as orthonormal rows. The subspaces around it are the spans of
// basis + turn * complement.
struct SplitSpace {
  // The first `dimension` rows of an orthogonal matrix, and the others.
  static SplitSpace of(const Matrix& frame, Index dimension) {
    return {frame.topRows(dimension), frame.bottomRows(frame.rows() - dimension)};
  }
  Index dimension() const { return basis.rows(); }

  // The sum of the squared sines of the angles to a subspace of the same dimension.
  double distance(const SplitSpace& other) const;

  Matrix basis, complement;
};

// To second order, a turn changes the value by 2 <slope, turn> + <turn, curvature(turn)>.
struct Expansion {
  Matrix slope;
  std::function<Matrix(const Matrix&)> curvature;
  // Positive definite, and near the inverse of the curvature.
  std::function<Matrix(const Matrix&)> preconditioner;
};

class CurvedObjective {
 public:
  virtual ~CurvedObjective() = default;
  // A value that is not finite rejects the point.
  virtual double value(const Matrix& basis) const = 0;
  // May first rotate the basis and the complement within their spans.
  virtual Expansion expand(SplitSpace& split) const = 0;
};

struct SplitOptimum {
  SplitSpace split;
  double value = 0;
  Index iterations = 0;
  bool converged = true;
};

struct NewtonOptions {
  // Stop after a full step that promised less than this.
  double tolerance = 1e-15;
  // Give up once the minimum in sight is clearly above this value.
  double cutoff = std::numeric_limits<double>::infinity();
  // A minimum that is returned as soon as the descent, still above it, comes within `closeness`.
  const SplitOptimum* known = nullptr;
  double closeness = 0.05;
  Index max_iterations = 300;
};

SplitOptimum minimise_by_newton(const CurvedObjective& objective, SplitSpace start,
                                const NewtonOptions& options);

}  // namespace suffice
