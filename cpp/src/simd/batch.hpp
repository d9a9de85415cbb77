// The vector type of the kernels. Only the .cpp files in this folder include it.
//
// They are compiled once per instruction set. A kernel is a function template over Level, declared
// in a header, instantiated for compiled_level in its .cpp, and called through SUFFICE_DISPATCH.
// Everything else in such a file belongs in an unnamed namespace, and it must use neither Eigen
// nor standard containers: the linker could otherwise hand their AVX copy to baseline code.
#pragma once

#include <xsimd/xsimd.hpp>

#include "base/dispatch.hpp"
#include "base/prefetch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {
namespace {

constexpr Level compiled_level = Level::SUFFICE_LEVEL;

using Batch = xsimd::batch<double>;
constexpr Index lanes = Batch::size;

constexpr Index lesser(Index a, Index b) { return a < b ? a : b; }
constexpr Index greater(Index a, Index b) { return a < b ? b : a; }

XSIMD_INLINE Batch load(const double* values) { return Batch::load_unaligned(values); }

XSIMD_INLINE Batch load(const float* values) {
  // xsimd widens floats through memory, which stalls, and GCC widens a long vector in halves.
#if XSIMD_WITH_AVX512F
  return _mm512_cvtps_pd(_mm256_loadu_ps(values));
#elif XSIMD_WITH_AVX
  return _mm256_cvtps_pd(_mm_loadu_ps(values));
#elif defined(__GNUC__)
  using Floats = float __attribute__((vector_size(lanes * sizeof(float)), aligned(4), may_alias));
  using Doubles = double __attribute__((vector_size(lanes * sizeof(double))));
  const Doubles wide = __builtin_convertvector(*reinterpret_cast<const Floats*>(values), Doubles);
  return Batch(static_cast<Batch::register_type>(wide));
#else
  return Batch::load_unaligned(values);
#endif
}

}  // namespace
}  // namespace suffice::simd
