#include "engines/optimiser.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/parallel.hpp"
#include "engines/secants.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

constexpr std::size_t memory = 20;
constexpr double first_turn = 0.1;    // radians, while the curvature is unknown
constexpr double largest_turn = 0.7;  // radians
constexpr double armijo = 1e-4;

Matrix tangent(const Matrix& basis, const Matrix& direction) {
  return direction - basis * (basis.transpose() * direction);
}

struct Point {
  Matrix basis;
  Matrix gradient;
  double value;
};

Point evaluate(const SubspaceObjective& objective, const Matrix& basis) {
  Point point{nearest_orthonormal(basis), Matrix::Zero(basis.rows(), basis.cols()), 0};
  point.value = objective(point.basis, point.gradient);
  point.gradient = tangent(point.basis, point.gradient);
  if (!std::isfinite(point.value) || !point.gradient.allFinite()) {
    point.value = std::numeric_limits<double>::infinity();
  }
  return point;
}

}  // namespace

SubspaceOptimum minimise_over_subspaces(const SubspaceObjective& objective, const Matrix& start,
                                        const OptimiserOptions& options) {
  Point point = evaluate(objective, start);
  if (!std::isfinite(point.value)) return {point.basis, point.value, 0, false};
  if (start.cols() == 0 || start.cols() == start.rows()) return {point.basis, point.value, 0, true};
  // The polar retraction keeps successive bases aligned, so old pairs need no transport beyond a
  // projection.
  Secants<Matrix> curvature(memory);
  for (Index iteration = 0; iteration < options.max_iterations; ++iteration) {
    Matrix step = tangent(point.basis, curvature.empty()
                                           ? Matrix(-first_turn * point.gradient.stableNormalized())
                                           : curvature.descent(point.gradient));
    if (step.norm() <= options.tolerance) return {point.basis, point.value, iteration, true};
    step *= std::min(1.0, largest_turn / step.norm());
    bool advanced = false;
    while (!advanced && step.norm() > options.tolerance) {
      poll();
      Point next = evaluate(objective, point.basis + step);
      const double slope = entrywise_dot(point.gradient, step), rise = next.value - point.value;
      advanced = rise < 0 && rise <= armijo * slope;
      if (advanced) {
        curvature.add(tangent(next.basis, step),
                      next.gradient - tangent(next.basis, point.gradient));
        point = std::move(next);
      } else {  // to the minimum of the parabola through both ends
        step *= rise > slope ? std::clamp(-slope / (2 * (rise - slope)), 0.1, 0.5) : 0.5;
      }
    }
    if (advanced) continue;
    // If not even steepest descent lowers the value, this is a minimum to working precision.
    if (curvature.empty()) return {point.basis, point.value, iteration, true};
    curvature.clear();
  }
  return {point.basis, point.value, options.max_iterations, false};
}

void polish_minimum(const SubspaceObjective& objective, Matrix& best) {
  const auto slope_at = [&](const Matrix& basis) {
    poll();
    Matrix gradient = Matrix::Zero(basis.rows(), basis.cols());
    objective(basis, gradient);
    return Matrix(gradient - product(basis, product(basis.transpose(), gradient)));
  };
  Matrix basis = best, slope = slope_at(basis);
  double least = slope.norm(), length = 1e-2;
  for (Index step = 0; step < 60 && least > 1e-12 && length > 0 && length * slope.norm() < 1e-4;
       ++step) {
    basis = orthonormal_in_order(basis - length * slope);
    const Matrix next = slope_at(basis), change = slope - next;
    length *= slope.cwiseProduct(change).sum() / change.squaredNorm();
    slope = next;
    if (!(slope.norm() < least)) continue;
    least = slope.norm();
    best = basis;
  }
}

}  // namespace suffice
