#include "engines/quasi_newton.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "engines/secants.hpp"

namespace suffice {
namespace {

constexpr std::size_t remembered_steps = 10;

}  // namespace

double minimise(const SmoothObjective& objective, Vector& point,
                const QuasiNewtonOptions& options) {
  Vector gradient = Vector::Zero(point.size()), next_gradient = gradient;
  double value = objective(point, gradient);
  Secants<Vector> secants(remembered_steps);
  double blind_step = 1;  // the length of one that knows no curvature
  for (Index left = options.evaluations - 1, idle = 0; left > 0 && idle < 2;) {
    if (!std::isfinite(value) || !(gradient.norm() > 0)) break;
    Vector step = secants.empty() ? Vector(-blind_step / gradient.norm() * gradient)
                                  : secants.descent(gradient);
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
    // Where the function is concave, the old steps would hold the next one back.
    if (!secants.add(std::move(step), std::move(change))) secants.clear();
  }
  return value;
}

}  // namespace suffice
