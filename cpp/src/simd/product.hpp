// The register-blocked matrix product behind every Gram matrix and every large multiplication.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

inline constexpr Index unbounded = Index{1} << 60;

// C += scale * A B, for row-major B and C and any strides in A.
struct Product {
  Index rows, cols, depth;
  const double* a;  // A(i, k) = a[i * a_row + k * a_depth]
  Index a_row, a_depth;
  const double* b;
  Index b_stride;
  double* c;
  Index c_stride;
  double scale = 1;
  Index c_band = unbounded;  // C(i, j) with i > j + c_band is not needed, and may be left or not
  Index b_band = unbounded;  // B(k, j) is known to be 0 for k > j + b_band
  // Cache lines that the caller will read next, to be fetched while the arithmetic runs.
  const void* const* upcoming = nullptr;
  Index upcoming_count = 0;
};

// The doubles of scratch space that a product with more than wide_product columns needs.
inline constexpr Index product_scratch = 256 * 128, wide_product = 128;

// An element's bits depend on its row of A and its column of B alone.
template <Level>
void multiply_add(const Product& product, double* scratch);

}  // namespace suffice::simd
