#include "simd/layers.hpp"

#include <cstdint>

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

using Floats = xsimd::batch<float>;
using Channels = xsimd::make_sized_batch_t<float, curve_channels>;
constexpr Index width = Floats::size;

XSIMD_INLINE Floats read(const float* values) { return Floats::load_unaligned(values); }

// exp(t) to about 2e-7, for t clamped to [-40, 40] so that no product of two is subnormal.
XSIMD_INLINE Floats bounded_exp(Floats t) {
  const Floats shift(0x1.8p23f + 127);  // leaves the biased exponent in the last bits
  t = xsimd::min(xsimd::max(t, Floats(-40.f)), Floats(40.f));
  const Floats shifted = xsimd::fma(t, Floats(1.44269504f), shift);
  const Floats r = xsimd::fma(shift - shifted, Floats(0.693147181f), t);
  // Interpolates (exp(r) - 1) / r at 5 Chebyshev points.
  constexpr float terms[] = {0.0418756445f, 0.166665770f, 0.499993721f, 1.f, 1.f};
  Floats sum(0.00836317308f);
  for (const float term : terms) sum = xsimd::fma(sum, r, Floats(term));
  return sum * xsimd::bitwise_cast<float>(xsimd::bitwise_cast<std::uint32_t>(shifted) << 23);
}

XSIMD_INLINE Floats sigmoid(Floats t) { return Floats(1.f) / (Floats(1.f) + bounded_exp(-t)); }

// Calls visit(i, j) for each batch of a tile, with the loops unrolled.
template <int Rows, int Batches, int At = 0, class Visit>
XSIMD_INLINE void for_tile(const Visit& visit) {
  visit(At / Batches, At % Batches);
  if constexpr (At + 1 < Rows * Batches) for_tile<Rows, Batches, At + 1>(visit);
}

// The activation is a loop of its own over a tile that was just stored: it needs the registers.
void activate(const LayerProduct& p, Index row, Index rows, Index col, Index cols) {
  const bool training = p.finish == Finish::train;
  const Index stride = p.c_stride, mask_stride = p.cols;
  float *const c = p.c, *const slopes = p.slopes;
  const float* const mask = p.mask;
  for (Index i = row; i < row + rows; ++i) {
    for (Index j = col; j < col + cols; j += width) {
      const Floats sum = read(c + i * stride + j);
      Floats gate = sigmoid(sum);
      if (training) {
        // (t g)' = g (1 + t (1 - g))
        const Floats growth = xsimd::fnma(sum, gate, sum + Floats(1.f));
        if (mask) gate *= read(mask + i * mask_stride + j);
        (gate * growth).store_unaligned(slopes + i * stride + j);
      }
      (sum * gate).store_unaligned(c + i * stride + j);
    }
  }
}

template <int Rows, int Batches>
void multiply_tile(const LayerProduct& p, Index row, Index col) {
  const Index a_row = p.a_row, a_depth = p.a_depth, b_stride = p.b_stride, stride = p.c_stride;
  const float *a = p.a + row * a_row, *b = p.b + col;
  Floats sums[Rows][Batches];
  if (const float* bias = p.bias) {
    for_tile<Rows, Batches>([&](int i, int j) { sums[i][j] = read(bias + col + j * width); });
  } else {
    for_tile<Rows, Batches>([&](int i, int j) { sums[i][j] = Floats(0.f); });
  }
  for (Index k = p.depth; k > 0; --k, a += a_depth, b += b_stride) {
    Floats right[Batches];
    for_tile<1, Batches>([&](int, int j) { right[j] = read(b + j * width); });
    for_tile<Rows, Batches>(
        [&](int i, int j) { sums[i][j] = xsimd::fma(Floats(a[i * a_row]), right[j], sums[i][j]); });
  }
  float* const c = p.c + row * stride + col;
  if (p.finish == Finish::add) {
    for_tile<Rows, Batches>([&](int i, int j) { sums[i][j] += read(c + i * stride + j * width); });
  } else if (p.finish == Finish::chain) {
    const float* slopes = p.slopes + row * stride + col;
    for_tile<Rows, Batches>(
        [&](int i, int j) { sums[i][j] *= read(slopes + i * stride + j * width); });
  }
  for_tile<Rows, Batches>(
      [&](int i, int j) { sums[i][j].store_unaligned(c + i * stride + j * width); });
  if (p.finish == Finish::activate || p.finish == Finish::train) {
    activate(p, row, Rows, col, Batches * width);
  }
}

// A tile lives in registers: up to 24 of AVX-512's 32, or 12 of 16.
constexpr int strip_batches = width == 16 ? 4 : 2;
constexpr int tile_rows(int batches) { return width == 16 && batches <= 3 ? 8 : 6; }

// The rows from `row` on of one strip of columns, in tiles of Rows and then of fewer.
template <int Batches, int Rows = tile_rows(Batches)>
void multiply_strip(const LayerProduct& p, Index row, Index col) {
  for (; row + Rows <= p.rows; row += Rows) multiply_tile<Rows, Batches>(p, row, col);
  if constexpr (Rows > 1) multiply_strip<Batches, (Rows > 4 ? 4 : Rows / 2)>(p, row, col);
}

template <int Batches = strip_batches>
void multiply_strips(const LayerProduct& p, Index col) {
  for (; col + Batches * width <= p.cols; col += Batches * width) {
    multiply_strip<Batches>(p, 0, col);
  }
  if constexpr (Batches > 1) multiply_strips<Batches - 1>(p, col);
}

}  // namespace

template <Level>
void multiply_layer(const LayerProduct& product) {
  Index col = 0;
  // A single row needs eight sums in flight to hide the latency of a multiply-add.
  for (; product.rows == 1 && col + 8 * width <= product.cols; col += 8 * width) {
    multiply_tile<1, 8>(product, 0, col);
  }
  multiply_strips(product, col);
}

template <Level>
void transpose_floats(const float* from, Index from_stride, Index rows, Index cols, float* to,
                      Index to_stride) {
  // xsimd has register transposes up to 8 x 8.
  using Line = xsimd::make_sized_batch_t<float, lesser(width, 8)>;
  constexpr int side = Line::size;
  for (Index i = 0; i < rows; i += side) {
    for (Index j = 0; j < cols; j += side) {
      Line lines[side];
      for_tile<side, 1>(
          [&](int k, int) { lines[k] = Line::load_unaligned(from + (i + k) * from_stride + j); });
      xsimd::transpose(lines, lines + side);
      for_tile<side, 1>(
          [&](int k, int) { lines[k].store_unaligned(to + (j + k) * to_stride + i); });
    }
  }
}

template <Level>
void softmax_rows(float* values, Index stride, Index rows, Index cols) {
  alignas(64) constexpr float lane[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const Index padded = whole_blocks(cols);
  const auto used = [&](Index j) { return read(lane) < Floats(static_cast<float>(cols - j)); };
  for (Index i = 0; i < rows; ++i, values += stride) {
    Floats top(values[0]), total(0.f);
    for (Index j = 0; j < padded; j += width) {
      top = xsimd::max(top, xsimd::select(used(j), read(values + j), top));
    }
    top = Floats(xsimd::reduce_max(top));
    for (Index j = 0; j < padded; j += width) {
      const Floats term = xsimd::select(used(j), bounded_exp(read(values + j) - top), Floats(0.f));
      term.store_unaligned(values + j);
      total += term;
    }
    const Floats factor(1 / xsimd::reduce_add(total));
    for (Index j = 0; j < padded; j += width) {
      (read(values + j) * factor).store_unaligned(values + j);
    }
  }
}

template <Level>
void adam_step(const AdamStep& given) {
  const AdamStep s = given;
  // Whatever decays would end among the subnormal numbers, which are slow.
  const auto flushed = [](Floats value) {
    return xsimd::select(xsimd::abs(value) < Floats(1e-15f), Floats(0.f), value);
  };
  const auto towards = [](Floats value, Floats goal, float gain) {
    return xsimd::fma(goal - value, Floats(gain), value);
  };
  for (Index j = 0; j < s.count; j += width) {
    const Floats gradient = flushed(read(s.gradient + j));
    const Floats first = flushed(towards(read(s.first + j), gradient, s.first_gain));
    const Floats square = xsimd::fma(gradient, gradient, Floats(1e-16f));
    const Floats second = towards(read(s.second + j), square, s.second_gain);
    const Floats weights = flushed(
        xsimd::fnma(Floats(s.rate), first / xsimd::sqrt(second), read(s.weights + j) * s.kept));
    first.store_unaligned(s.first + j);
    second.store_unaligned(s.second + j);
    weights.store_unaligned(s.weights + j);
    flushed(towards(read(s.average + j), weights, s.average_gain)).store_unaligned(s.average + j);
  }
}

template <Level>
void shrink_rows(float* weights, Index rows, Index cols, float threshold) {
  for (Index i = 0; i < rows; ++i, weights += cols) {
    Floats squares(1e-30f);
    for (Index j = 0; j < cols; j += width) {
      squares = xsimd::fma(read(weights + j), read(weights + j), squares);
    }
    const Floats norm = xsimd::sqrt(Floats(xsimd::reduce_add(squares)));
    const Floats kept = xsimd::max(Floats(1.f) - Floats(threshold) / norm, Floats(0.f));
    for (Index j = 0; j < cols; j += width) (kept * read(weights + j)).store_unaligned(weights + j);
  }
}

template <Level>
void read_curves(const float* curves, const CurvePlace* places, Index count, float* values) {
  for (Index j = 0; j < count; ++j) {
    const float* at = curves + places[j].knot * curve_channels;
    const Channels left = Channels::load_unaligned(at);
    const Channels right = Channels::load_unaligned(at + curve_channels);
    (left + (right - left) * places[j].share).store_unaligned(values + j * curve_channels);
  }
}

template <Level>
void spread_on_curves(const float* values, const CurvePlace* places, Index count, float* curves) {
  for (Index j = 0; j < count; ++j) {
    float* at = curves + places[j].knot * curve_channels;
    const Channels whole = Channels::load_unaligned(values + j * curve_channels);
    const Channels right = whole * places[j].share;
    (Channels::load_unaligned(at) + (whole - right)).store_unaligned(at);
    (Channels::load_unaligned(at + curve_channels) + right).store_unaligned(at + curve_channels);
  }
}

template void multiply_layer<compiled_level>(const LayerProduct&);
template void transpose_floats<compiled_level>(const float*, Index, Index, Index, float*, Index);
template void softmax_rows<compiled_level>(float*, Index, Index, Index);
template void adam_step<compiled_level>(const AdamStep&);
template void shrink_rows<compiled_level>(float*, Index, Index, float);
template void read_curves<compiled_level>(const float*, const CurvePlace*, Index, float*);
template void spread_on_curves<compiled_level>(const float*, const CurvePlace*, Index, float*);

}  // namespace suffice::simd
