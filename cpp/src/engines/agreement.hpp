// How closely resampled directions agree with those of the whole sample.
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// One row for each resample. Column k - 1 compares the spans of the first k directions, through the
// cosines c of their principal angles.
struct Agreement {
  Matrix product;      // of the c: the vector correlation
  Matrix mean_square;  // of the c: the squared trace correlation
};

// `resampled` holds reference.rows() consecutive rows for each resample. Angles are measured after
// multiplying by `metric`, a root of the covariance of X. Directions that are NaN agree with
// nothing.
Agreement nested_agreement(const Matrix& resampled, const Matrix& reference, const Matrix& metric);

}  // namespace suffice
