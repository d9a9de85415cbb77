// The single-precision kernels of a network: its layers, forward and backward, and Adam's step.
#pragma once

#include <cstdint>

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// Every row of a right factor or a result is a whole number of these blocks of floats.
inline constexpr Index float_block = 16;
constexpr Index whole_blocks(Index count) {
  return (count + float_block - 1) / float_block * float_block;
}

// What becomes of the sums S = bias + A B while they are still in registers.
enum class Finish {
  store,     // C = S
  add,       // C += S
  activate,  // C = S / (1 + exp(-S))
  train,     // the same times `mask`, and its derivative goes to `slopes`
  chain,     // C = S times `slopes`
};

struct LayerProduct {
  Index rows, cols, depth;
  const float* a;  // A(i, k) = a[i * a_row + k * a_depth], where one of the two strides is 1
  Index a_row, a_depth;
  const float* b;
  Index b_stride;
  float* c;
  Index c_stride;
  const float* bias = nullptr;
  Finish finish = Finish::store;
  float* slopes = nullptr;      // with the stride of C
  const float* mask = nullptr;  // with a stride of `cols`
};

// An element's bits depend on its row of A and its column of B alone.
template <Level>
void multiply_layer(const LayerProduct& product);

// to(j, i) = from(i, j), for whole blocks of rows and of columns.
template <Level>
void transpose_floats(const float* from, Index from_stride, Index rows, Index cols, float* to,
                      Index to_stride);

// Replaces the first `cols` values of each row by their softmax, and the rest of their block by 0.
template <Level>
void softmax_rows(float* values, Index stride, Index rows, Index cols);

// Adam with decoupled weight decay (Loshchilov & Hutter 2019), and a running average of the
// weights.
struct AdamStep {
  Index count;  // whole blocks
  const float* gradient;
  float *weights, *first, *second, *average;
  float rate, kept;               // weights = kept * weights - rate * first / sqrt(second)
  float first_gain, second_gain;  // the share of this gradient in each moment
  float average_gain;
};

template <Level>
void adam_step(const AdamStep& step);

// Shortens each row by `threshold`, or to 0: the proximal step of a group lasso.
template <Level>
void shrink_rows(float* weights, Index rows, Index cols, float threshold);

// A curve is `curve_channels` floats at each of its knots. A place on one is the number of a knot,
// counted through all curves, plus the share of the way to the next.
inline constexpr Index curve_channels = 4;
struct CurvePlace {
  std::int32_t knot;
  float share;
};

// Writes the values at each of `count` places, one after another.
template <Level>
void read_curves(const float* curves, const CurvePlace* places, Index count, float* values);

// The transpose of that: adds to `curves`.
template <Level>
void spread_on_curves(const float* values, const CurvePlace* places, Index count, float* curves);

}  // namespace suffice::simd
