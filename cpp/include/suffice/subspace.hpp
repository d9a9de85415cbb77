// Distances between subspaces, each given by the rows of a matrix.
#pragma once

#include <vector>

#include "suffice/view.hpp"

namespace suffice {

// With projectors P and Q, and c the cosines of the principal angles. A dimension that only one
// subspace has counts as a right angle.
enum class Distance {
  frobenius,  // |P - Q| in the Frobenius norm
  spectral,   // |P - Q| in the operator norm: the sine of the largest angle
  trace,      // 1 - sqrt(mean c^2): one minus the trace correlation
  vector,     // 1 - prod c: one minus the vector correlation
  angle,      // the largest angle, in radians
};

// In radians, ascending; as many as the smaller subspace has dimensions.
std::vector<double> principal_angles(const MatrixView& a, const MatrixView& b);

double subspace_distance(const MatrixView& a, const MatrixView& b,
                         Distance distance = Distance::frobenius);

}  // namespace suffice
