// Centring and scaling the columns of a matrix.
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// The weighted mean and standard deviation of each column. A constant column has scale 1.
struct Scaling {
  Scaling(const Matrix& values, const Vector& weights);

  Matrix apply(const Matrix& values) const;

  Vector centre, scale;
};

inline Matrix standardised(const Matrix& values, const Vector& weights) {
  return Scaling(values, weights).apply(values);
}

}  // namespace suffice
