// Minimises a smooth function of free numbers by L-BFGS (Liu & Nocedal 1989).
#pragma once

#include <functional>

#include "linalg/matrix.hpp"

namespace suffice {

// Returns the value and writes the gradient. A value that is not finite rejects the point.
using SmoothObjective = std::function<double(const Vector& point, Vector& gradient)>;

struct QuasiNewtonOptions {
  Index evaluations = 100;
  double tolerance = 0;     // stop once two steps in a row each gain less than this
  double longest_step = 2;  // in any coordinate
};

// Moves `point` downhill and returns its value.
double minimise(const SmoothObjective& objective, Vector& point, const QuasiNewtonOptions& options);

}  // namespace suffice
