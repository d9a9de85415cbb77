// The exponential of the kernels. Like batch.hpp, it is only for the .cpp files in this folder.
#pragma once

#include <cstdint>

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

// exp(-q) for q >= 0, to about 2e-12, and no smaller than exp(-300), so that nothing is subnormal.
XSIMD_INLINE Batch decay(Batch q) {
  const Batch shift(0x1.8p52 + 1023);  // leaves the biased exponent in the last bits
  q = xsimd::min(q, Batch(300.0));
  const Batch shifted = xsimd::fnma(q, Batch(1.4426950408889634), shift);
  const Batch r = xsimd::fms(shift - shifted, Batch(0.6931471805599453), q);
  // Interpolates (exp(r) - 1) / r at 8 Chebyshev points, so that exp(0) is exactly 1.
  constexpr double terms[] = {
      0.00019907582652686602, 0.001388883909186437, 0.008333283518805608, 0.04166666678632895,
      0.16666666786379908,    0.499999999999551,    0.9999999999955052,   1};
  Batch sum(2.486788573709481e-05);
  for (const double term : terms) sum = xsimd::fma(sum, r, Batch(term));
  return sum * xsimd::bitwise_cast<double>(xsimd::bitwise_cast<std::uint64_t>(shifted) << 52);
}

}  // namespace
}  // namespace suffice::simd
