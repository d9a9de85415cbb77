// Centring, scaling and ranking under weights.
#pragma once

#include <cmath>

#include "linalg/matrix.hpp"

namespace suffice {

// The weighted mean and standard deviation of each column. A constant column has scale 1.
struct Scaling {
  Scaling(const Matrix& values, const Vector& weights);

  Matrix apply(const Matrix& values) const;

  Vector centre, scale;
};

// Scales the columns equally, so that their variances sum to 1.
inline Scaling response_scaling(const Matrix& y, const Vector& weights) {
  Scaling scaling(y, weights);
  scaling.scale *= std::sqrt(static_cast<double>(y.cols()));
  return scaling;
}

// Of a response, or functions of it. A constant column becomes 0.
Matrix standardised(const Matrix& values, const Vector& weights);

// The reciprocal of each positive value, and 0 for the others.
inline Vector reciprocals(const Vector& values) {
  return (values.array() > 0).select(values.cwiseInverse(), 0);
}

// The ranks, between 0 and 1, of ordered levels that have these shares.
Vector mid_ranks(const Vector& shares);

}  // namespace suffice
