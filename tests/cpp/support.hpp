// Data for the tests.
#pragma once

#include <doctest/doctest.h>

#include "base/random.hpp"
#include "linalg/matrix.hpp"
#include "suffice/suffice.hpp"

namespace suffice {

inline Matrix normal_matrix(Index rows, Index cols, std::uint64_t seed = 0) {
  Random random(seed);
  Matrix values(rows, cols);
  for (Index i = 0; i < values.size(); ++i) values.data()[i] = random.normal();
  return values;
}

inline double largest_gap(const Matrix& a, const Matrix& b) {
  return (a - b).cwiseAbs().maxCoeff();
}

}  // namespace suffice
