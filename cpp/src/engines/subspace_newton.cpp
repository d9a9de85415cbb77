#include "engines/subspace_newton.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "engines/secants.hpp"
#include "linalg/graded.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

constexpr int most_conjugate_steps = 60;
constexpr int most_retreats = 12;
constexpr double value_rounding = 1e-12;  // a change of the value that may be lost in its error

struct Step {
  Matrix turn;
  double linear = 0, quadratic = 0;  // the two terms of the expansion along it
  double length = 0;                 // in the preconditioner's norm
  bool interior = true;

  double promise() const { return -(linear + quadratic); }
  void shorten(double factor) {
    turn *= factor;
    linear *= factor;
    quadratic *= factor * factor;
    length *= factor;
    interior = false;
  }
};

// Truncated conjugate gradients (Steihaug 1983).
Step within_radius(const Expansion& expansion, double radius) {
  Step step{Matrix::Zero(expansion.slope.rows(), expansion.slope.cols())};
  Matrix residual = expansion.slope, direction = -expansion.preconditioner(residual);
  double size = -entrywise_dot(residual, direction);
  const double enough = size * std::clamp(std::sqrt(size), 1e-6, 0.01);
  double turn_turn = 0, turn_direction = 0, direction_direction = size;
  for (int count = 0; count < most_conjugate_steps && size > enough; ++count) {
    const Matrix bent = expansion.curvature(direction);
    const double bend = entrywise_dot(direction, bent);
    const double room = direction_direction * (radius * radius - turn_turn);
    const double reach =
        (std::sqrt(turn_direction * turn_direction + room) - turn_direction) / direction_direction;
    step.interior = bend * reach > size;
    const double along = step.interior ? size / bend : reach;
    step.turn += along * direction;
    residual += along * bent;
    turn_turn += along * (2 * turn_direction + along * direction_direction);
    if (!step.interior) break;
    const Matrix scaled = expansion.preconditioner(residual);
    const double next = entrywise_dot(residual, scaled), keep = next / size;
    turn_direction = keep * (turn_direction + along * direction_direction);
    direction_direction = next + keep * keep * direction_direction;
    direction = keep * direction - scaled;
    size = next;
    poll();
  }
  step.linear = 2 * entrywise_dot(expansion.slope, step.turn);
  step.quadratic = entrywise_dot(residual, step.turn) - step.linear / 2;
  step.length = std::sqrt(turn_turn);
  return step;
}

// The complement follows by the block reflection that takes the old basis to the new.
void move(SplitSpace& split, const Matrix& turn, RowFactor turned) {
  turned.lower.diagonal().array() += 1;
  const Matrix shares = product(turned.inverse_lower(), turn);
  add_product(split.complement, shares.transpose(), split.basis + turned.orthonormal, -1);
  split.basis = std::move(turned.orthonormal);
}

}  // namespace

double SplitSpace::distance(const SplitSpace& other) const {
  return product(complement, other.basis.transpose()).squaredNorm();
}

SplitOptimum minimise_by_newton(const CurvedObjective& objective, SplitSpace start,
                                const NewtonOptions& options) {
  SplitOptimum at{std::move(start)};
  at.value = objective.value(at.split.basis);
  at.converged = std::isfinite(at.value);
  if (!at.converged || at.split.basis.size() == 0 || at.split.complement.size() == 0) return at;
  double radius = 1;
  while (at.iterations < options.max_iterations) {
    poll();
    const SplitOptimum* const known = options.known;
    if (known && at.value >= known->value && at.split.distance(known->split) < options.closeness) {
      return *known;
    }
    ++at.iterations;
    Step step = within_radius(objective.expand(at.split), radius);
    const bool last = step.interior && step.promise() < options.tolerance;
    for (int retreats = 0;; ++retreats) {
      // Where no step lowers the value, this is a minimum to working precision.
      if (retreats == most_retreats || !(step.promise() > 0)) return at;
      RowFactor turned(at.split.basis + product(step.turn, at.split.complement));
      const double value = objective.value(turned.orthonormal), gain = at.value - value;
      const bool faint = step.promise() < value_rounding;
      if (gain > 0.01 * step.promise() ||
          (faint && step.interior && gain > -100 * value_rounding)) {
        const double agreement = gain / step.promise();
        move(at.split, step.turn, std::move(turned));
        at.value = value;
        if (last || faint) return at;
        if (step.interior && std::abs(agreement - 1) < 0.2 && value - 4 * gain > options.cutoff) {
          at.converged = false;
          return at;
        }
        if (retreats > 0) radius = step.length;
        if (agreement < 0.25) radius = step.length / 2;
        if (agreement > 0.75 && !step.interior) radius *= 2;
        break;
      }
      if (faint) return at;
      step.shorten(0.35);
    }
  }
  at.converged = false;
  return at;
}

}  // namespace suffice
