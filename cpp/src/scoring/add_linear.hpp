#pragma once

#include "suffice/reduction.hpp"

namespace suffice {

// out += matrix z. Four sums at once, since each must wait for its last addition.
inline void add_linear(const Array& matrix, const double* z, double* out) {
  const Index k = matrix.cols;
  for (Index j = 0; j < matrix.rows; ++j) {
    const double* const row = matrix.values.data() + j * k;
    double sums[4] = {};
    Index a = 0;
    for (; a + 4 <= k; a += 4) {
      for (Index b = 0; b < 4; ++b) sums[b] += row[a + b] * z[a + b];
    }
    for (; a < k; ++a) sums[0] += row[a] * z[a];
    out[j] += (sums[0] + sums[2]) + (sums[1] + sums[3]);
  }
}

}  // namespace suffice
