#include "simd/substitute.hpp"

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

template <int Batches>
void substitute_strip(const double* u, Index u_stride, Index size, double* b, Index b_stride) {
  for (Index j = 0; j < size; ++j) {
    Batch sums[Batches];
    for (int c = 0; c < Batches; ++c) sums[c] = load(b + j * b_stride + c * lanes);
    for (Index k = 0; k < j; ++k) {
      const Batch factor(u[k * u_stride + j]);
      for (int c = 0; c < Batches; ++c)
        sums[c] = xsimd::fnma(factor, load(b + k * b_stride + c * lanes), sums[c]);
    }
    const Batch scale(1 / u[j * u_stride + j]);
    for (int c = 0; c < Batches; ++c)
      (sums[c] * scale).store_unaligned(b + j * b_stride + c * lanes);
  }
}

}  // namespace

template <Level>
void substitute(const double* u, Index u_stride, Index size, double* b, Index b_stride,
                Index cols) {
  Index c = 0;
  for (; c + 4 * lanes <= cols; c += 4 * lanes)
    substitute_strip<4>(u, u_stride, size, b + c, b_stride);
  for (; c + lanes <= cols; c += lanes) substitute_strip<1>(u, u_stride, size, b + c, b_stride);
  for (Index j = 0; c < cols && j < size; ++j) {
    double* const row = b + j * b_stride;
    for (Index k = 0; k < j; ++k) {
      for (Index i = c; i < cols; ++i) row[i] -= u[k * u_stride + j] * b[k * b_stride + i];
    }
    for (Index i = c; i < cols; ++i) row[i] /= u[j * u_stride + j];
  }
}

template void substitute<compiled_level>(const double*, Index, Index, double*, Index, Index);

}  // namespace suffice::simd
