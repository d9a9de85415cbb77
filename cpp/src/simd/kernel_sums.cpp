#include "simd/kernel_sums.hpp"

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

// Lanes run over anchors, two batches at a time. The weights of a block of sources stay in the
// first-level cache while every feature is summed.
constexpr Index width = 2 * lanes;
constexpr Index block_sources = 96;
constexpr int tile_features = lanes == 8 ? 12 : 6;
static_assert(width <= anchor_tile);

Batch kernel(Batch scaled_distance, bool steeper) {
  const Batch base = Batch(1.0) / scaled_distance;
  Batch value = base;
  for (int squarings = 0; squarings < 4; ++squarings) value *= value;
  return steeper ? value * base : value;
}

// Dimension 0 stands for one known only at run time.
template <int Dimension>
void fill_weights(const double* coordinates, const double* scale, const double* sources,
                  Index count, Index dimension, bool steeper, double* __restrict weights) {
  const Index d = Dimension > 0 ? Dimension : dimension;
  for (Index s = 0; s < count; ++s) {
    for (Index half = 0; half < width; half += lanes) {
      Batch distance(0.0);
      for (Index a = 0; a < d; ++a) {
        const Batch gap =
            Batch::load_unaligned(coordinates + a * width + half) - sources[s * d + a];
        distance = xsimd::fma(gap, gap, distance);
      }
      kernel(xsimd::fma(distance, Batch::load_aligned(scale + half), Batch(1.0)), steeper)
          .store_aligned(weights + s * width + half);
    }
  }
}

template <int Features = tile_features>
void add_features(const double* weights, Index count, const double* features, Index stride,
                  Index remaining, double* totals) {
  if constexpr (Features > 1) {
    if (remaining < Features) {
      return add_features<Features - 1>(weights, count, features, stride, remaining, totals);
    }
  }
  Batch low[Features], high[Features];
  for (int f = 0; f < Features; ++f) {
    low[f] = Batch::load_unaligned(totals + f * width);
    high[f] = Batch::load_unaligned(totals + f * width + lanes);
  }
  for (Index s = 0; s < count; ++s) {
    const Batch first = Batch::load_aligned(weights + s * width);
    const Batch second = Batch::load_aligned(weights + s * width + lanes);
    for (int f = 0; f < Features; ++f) {
      const Batch value(features[s * stride + f]);
      low[f] = xsimd::fma(first, value, low[f]);
      high[f] = xsimd::fma(second, value, high[f]);
    }
  }
  for (int f = 0; f < Features; ++f) {
    low[f].store_unaligned(totals + f * width);
    high[f].store_unaligned(totals + f * width + lanes);
  }
}

}  // namespace

template <Level>
void sum_kernel_weighted(const KernelSums& job) {
  const Index d = job.dimension, features = job.feature_count;
  const auto fill = d == 1   ? &fill_weights<1>
                    : d == 2 ? &fill_weights<2>
                    : d == 3 ? &fill_weights<3>
                             : &fill_weights<0>;
  double* const coordinates = job.work;
  double* const totals = job.work + d * width;
  alignas(64) double scale[width], weights[block_sources * width];
  for (Index first = 0; first < job.anchor_count; first += width) {
    const Index count = lesser(width, job.anchor_count - first);
    for (Index k = 0; k < width; ++k) {
      const Index anchor = first + lesser(k, count - 1);
      scale[k] = job.precision[anchor] / 32;
      for (Index a = 0; a < d; ++a) coordinates[a * width + k] = job.anchors[anchor * d + a];
    }
    for (Index k = 0; k < features * width; ++k) totals[k] = 0;
    for (Index s = 0; s < job.source_count; s += block_sources) {
      const Index sources = lesser(block_sources, job.source_count - s);
      fill(coordinates, scale, job.sources + s * d, sources, d, job.steeper, weights);
      for (Index f = 0; f < features; f += tile_features) {
        add_features(weights, sources, job.features + s * features + f, features, features - f,
                     totals + f * width);
      }
    }
    for (Index k = 0; k < count; ++k) {
      for (Index f = 0; f < features; ++f) {
        job.sums[(first + k) * features + f] = totals[f * width + k];
      }
    }
  }
}

template void sum_kernel_weighted<compiled_level>(const KernelSums&);

}  // namespace suffice::simd
