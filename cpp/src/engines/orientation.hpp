// The length and the sign of a reduction's directions.
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// Makes each row of `components` a unit vector whose largest loading for standardised columns is
// positive, rescales the same row of `reconstruction` to match, and pads `eigenvalues` to p values.
Reduction oriented_reduction(const Vector& mean, const Vector& scale, Matrix components,
                             Matrix reconstruction, const Vector& eigenvalues, Index dimension,
                             Index rank);

}  // namespace suffice
