#include "simd/radial.hpp"

#include <cstdint>

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

// An interpolant's coefficients reach 1e9, so this needs every digit, which decay() does not give.
// It is exp(-q) for q in [0, 300].
XSIMD_INLINE Batch falling(Batch q) {
  const Batch shift(0x1.8p52 + 1023);  // leaves the biased exponent in the last bits
  const Batch shifted = xsimd::fnma(q, Batch(1.4426950408889634), shift),
              halvings = shift - shifted;
  // log 2 in two parts, the first so short that its product is exact.
  const Batch r = xsimd::fma(halvings, Batch(0x1.a39ef35793c76p-33),
                             xsimd::fms(halvings, Batch(0x1.62e42feep-1), q));
  // Interpolates (exp(r) - 1 - r) / r^2 at 10 Chebyshev points. The even and odd terms are summed
  // side by side.
  constexpr double terms[][2] = {{2.5100375832561234e-08, 2.7620075879983367e-07},
                                 {2.7557268480310024e-06, 2.4801521322368692e-05},
                                 {0.00019841269863040545, 0.0013888888917196719},
                                 {0.008333333333330065, 0.041666666666624164},
                                 {0.16666666666666669, 0.5000000000000001}};
  const Batch square = r * r;
  Batch odd(terms[0][0]), even(terms[0][1]);
  for (int k = 1; k < 5; ++k) {
    odd = xsimd::fma(odd, square, Batch(terms[k][0]));
    even = xsimd::fma(even, square, Batch(terms[k][1]));
  }
  const Batch value = xsimd::fma(xsimd::fma(odd, r, even), square, r) + 1.0;
  return value * xsimd::bitwise_cast<double>(xsimd::bitwise_cast<std::uint64_t>(shifted) << 52);
}

XSIMD_INLINE Batch radial(int smoothness, Batch squared, Batch* slope) {
  squared = xsimd::max(squared, Batch(0.0));
  if (smoothness == 2) {
    const Batch value = falling(xsimd::min(squared, Batch(300.0)));
    if (slope) *slope = value;
    return value;
  }
  const Batch r = xsimd::min(xsimd::sqrt(squared), Batch(300.0)), e = falling(r);
  if (smoothness == 0) {
    // At its peak the kernel has no slope. A distance below 1e-6 may be rounding error.
    if (slope)
      *slope = xsimd::select(r > 1e-6, e / xsimd::fma(r, Batch(2.0), Batch(1e-300)), 0 * r);
    return e;
  }
  if (slope) *slope = xsimd::fma(r, e, e) * (1.0 / 6);
  return xsimd::fma(xsimd::fma(r, Batch(1.0 / 3), Batch(1.0)), r, Batch(1.0)) * e;
}

// The first `count` values, and then zeros.
XSIMD_INLINE Batch load_some(const double* values, Index count) {
  if (count >= lanes) return load(values);
  alignas(64) double padded[lanes] = {};
  for (Index i = 0; i < count; ++i) padded[i] = values[i];
  return load(padded);
}

XSIMD_INLINE void store_some(Batch batch, double* values, Index count) {
  if (count >= lanes) return batch.store_unaligned(values);
  alignas(64) double padded[lanes];
  batch.store_aligned(padded);
  for (Index i = 0; i < count; ++i) values[i] = padded[i];
}

// Adds to `sums` the squared gaps in `Axes` coordinates, for centres [first, first + size). A few
// long runs of memory come from the second-level cache faster than many short ones.
template <int Axes>
XSIMD_INLINE void add_squares(const Expansion& e, const double* point, Index axis, Index first,
                              Index size, double* sums) {
  const double* const centres = e.centres + axis * e.count + first;
  const Index stride = e.count;
  Batch own[Axes];
  for (int a = 0; a < Axes; ++a) own[a] = Batch(point[axis + a]);
  const auto add = [&](Index i, Index count) {
    Batch sum = load(sums + i);
    for (int a = 0; a < Axes; ++a) {
      const Batch gap = load_some(centres + a * stride + i, count) - own[a];
      sum = xsimd::fma(gap, gap, sum);
    }
    sum.store_aligned(sums + i);
  };
  Index i = 0;
  for (; i + lanes <= size; i += lanes) add(i, lanes);
  if (i < size) add(i, size - i);
}

}  // namespace

template <Level>
void radial_values(int smoothness, double* values, double* slopes, Index count) {
  for (Index i = 0; i < count; i += lanes) {
    Batch slope(0.0);
    const Batch squared = load_some(values + i, count - i);
    if (slopes) {
      store_some(radial(smoothness, squared, &slope), values + i, count - i);
      store_some(slope, slopes + i, count - i);
    } else {
      store_some(radial(smoothness, squared, nullptr), values + i, count - i);
    }
  }
}

template <Level>
void add_expansion(const Expansion& e, const double* point, double* out) {
  constexpr Index block = 1024;
  alignas(64) double values[block];
  for (Index first = 0; first < e.count; first += block) {
    const Index size = lesser(block, e.count - first);
    Index i = 0, axis = 0;
    for (; i < size; i += lanes) Batch(0.0).store_aligned(values + i);
    for (; axis + 4 <= e.dimension; axis += 4) add_squares<4>(e, point, axis, first, size, values);
    for (; axis < e.dimension; ++axis) add_squares<1>(e, point, axis, first, size, values);
    for (i = 0; i < size; i += lanes)
      radial(e.smoothness, load(values + i), nullptr).store_aligned(values + i);
    for (Index j = 0; j < e.outputs; ++j) {
      const double* const coefficients = e.coefficients + j * e.count + first;
      Batch sums[4] = {Batch(0.0), Batch(0.0), Batch(0.0), Batch(0.0)};
      for (i = 0; i + 4 * lanes <= size; i += 4 * lanes) {
        for (Index b = 0, at = i; b < 4; ++b, at += lanes)
          sums[b] = xsimd::fma(load(coefficients + at), load(values + at), sums[b]);
      }
      for (; i < size; i += lanes)
        sums[0] = xsimd::fma(load_some(coefficients + i, size - i), load(values + i), sums[0]);
      out[j] += xsimd::reduce_add((sums[0] + sums[1]) + (sums[2] + sums[3]));
    }
  }
}

template void radial_values<compiled_level>(int, double*, double*, Index);
template void add_expansion<compiled_level>(const Expansion&, const double*, double*);

}  // namespace suffice::simd
