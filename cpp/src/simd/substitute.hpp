// Forward substitution with a small triangular matrix, for many columns at once.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// B = inverse(U') B, for an upper triangular U of order `size`. Both are row-major.
template <Level>
void substitute(const double* u, Index u_stride, Index size, double* b, Index b_stride, Index cols);

}  // namespace suffice::simd
