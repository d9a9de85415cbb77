#include "linalg/scaling.hpp"

#include <cmath>

#include "base/finite.hpp"
#include "base/message.hpp"

namespace suffice {

Scaling::Scaling(const Matrix& values, const Vector& weights)
    : centre(values.cols()), scale(values.cols()) {
  const double total = weights.sum();
  Index heaviest = 0;
  weights.maxCoeff(&heaviest);
  for (Index j = 0; j < values.cols(); ++j) {
    // Scaled by a power of two first, so that squares stay within the range of doubles.
    Vector column = (weights.array() > 0).select(values.col(j), 0);
    const double largest = column.cwiseAbs().maxCoeff();
    const double unit = largest > 0 ? std::ldexp(1.0, std::ilogb(largest)) : 1;
    column /= unit;
    const double origin = column[heaviest];
    const double shift = weights.dot((column.array() - origin).matrix()) / total;
    const double variance =
        weights.dot((column.array() - origin - shift).square().matrix()) / total;
    centre[j] = unit * (origin + shift);
    scale[j] = variance > 0 ? unit * std::sqrt(variance) : 1;
  }
}

Matrix Scaling::apply(const Matrix& values) const {
  Matrix result(values.rows(), values.cols());
  for (Index j = 0; j < values.cols(); ++j) {
    result.col(j) = (values.col(j).array() - centre[j]) / scale[j];
  }
  return result;
}

Matrix standardised(const Matrix& values, const Vector& weights) {
  Matrix result = Scaling(values, weights).apply(values);
  if (!all_finite(result.data(), result.size()))
    fail("The range of y is too large for double precision. Rescale it.");
  return result;
}

Vector mid_ranks(const Vector& shares) {
  Vector ranks(shares.size());
  double below = 0;
  for (Index k = 0; k < shares.size(); below += shares[k++]) ranks[k] = below + shares[k] / 2;
  return ranks;
}

}  // namespace suffice
