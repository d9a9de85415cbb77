// The length and the sign of a reduction's directions.
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// Makes each row of `components` a unit vector whose largest loading for standardised columns is
// positive, and pads `eigenvalues` to p values. `reconstruction` and `variances` are those of the
// scores of `components` as they are given.
Reduction oriented_reduction(const Vector& mean, const Vector& scale, Matrix components,
                             Matrix reconstruction, const Vector& variances,
                             const Vector& eigenvalues, Index dimension, Index rank);

}  // namespace suffice
