#include "engines/quasi_newton.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/parallel.hpp"

namespace suffice {
namespace {

constexpr std::size_t remembered_steps = 10;

struct Secant {
  Vector step, change;  // of the point and of the gradient
  double curvature;     // their inner product
};

// The two-loop recursion.
Vector descent_direction(const std::deque<Secant>& secants, const Vector& gradient) {
  Vector direction = -gradient;
  double shares[remembered_steps];
  for (std::size_t k = secants.size(); k-- > 0;) {
    shares[k] = secants[k].step.dot(direction) / secants[k].curvature;
    direction -= shares[k] * secants[k].change;
  }
  direction *= secants.back().curvature / secants.back().change.squaredNorm();
  for (std::size_t k = 0; k < secants.size(); ++k) {
    const Secant& secant = secants[k];
    direction += (shares[k] - secant.change.dot(direction) / secant.curvature) * secant.step;
  }
  return direction;
}

}  // namespace

double minimise(const SmoothObjective& objective, Vector& point,
                const QuasiNewtonOptions& options) {
  Vector gradient = Vector::Zero(point.size()), next_gradient = gradient;
  double value = objective(point, gradient);
  std::deque<Secant> secants;
  double blind_step = 1;  // the length of one that knows no curvature
  for (Index left = options.evaluations - 1, idle = 0; left > 0 && idle < 2;) {
    if (!std::isfinite(value) || !(gradient.norm() > 0)) break;
    Vector step = secants.empty() ? Vector(-blind_step / gradient.norm() * gradient)
                                  : descent_direction(secants, gradient);
    step *= std::min(1.0, options.longest_step / step.cwiseAbs().maxCoeff());
    double next = 0;
    for (int tries = 0;; ++tries) {
      const double slope = gradient.dot(step);
      if (left-- == 0 || tries == 8 || !(slope < 0)) return value;
      poll();
      next = objective(point + step, next_gradient);
      if (next <= value + 1e-4 * slope) break;
      // To the minimum of the parabola through what is known.
      const double share = std::isfinite(next) ? slope / (2 * (value + slope - next)) : 0;
      step *= std::clamp(share, 0.1, 0.5);
    }
    point += step;
    blind_step = 2 * step.norm();
    idle = value - next <= options.tolerance ? idle + 1 : 0;
    value = next;
    Vector change = next_gradient - gradient;
    gradient = next_gradient;
    const double curvature = change.dot(step);
    if (curvature > 1e-10 * change.norm() * step.norm()) {
      if (secants.size() == remembered_steps) secants.pop_front();
      secants.push_back({std::move(step), std::move(change), curvature});
    } else {
      secants.clear();  // the function is concave here, and the old steps would hold this one back
    }
  }
  return value;
}

}  // namespace suffice
