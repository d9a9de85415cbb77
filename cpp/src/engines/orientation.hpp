// The length and the sign of a reduction's directions.
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// Makes each row of `components` a unit vector whose largest loading for standardised columns is
// positive, and rescales the same row of `reconstruction` to match.
void orient(Matrix& components, Matrix& reconstruction, const Vector& scale);

}  // namespace suffice
