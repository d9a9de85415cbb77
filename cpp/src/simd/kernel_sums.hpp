// The all-pairs loop of the smoother: kernel weights between anchors and sources, and their sums.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// Anchors are taken this many at a time, at most.
inline constexpr Index anchor_tile = 16;

// sums(a, f) = sum_s (1 + precision[a] |anchor a - source s|^2 / 32)^-16 features(s, f).
// With `steeper` the power is -17, which is -2 times the derivative in the scaled squared distance.
// All matrices are row-major and contiguous.
struct KernelSums {
  const double* anchors;
  const double* precision;
  Index anchor_count;
  const double* sources;
  Index source_count;
  Index dimension;
  const double* features;
  Index feature_count;
  bool steeper;
  double* work;  // anchor_tile * (dimension + feature_count)
  double* sums;
};

template <Level>
void sum_kernel_weighted(const KernelSums& job);

}  // namespace suffice::simd
