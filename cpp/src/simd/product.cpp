#include "simd/product.hpp"

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

// A tile of C lives in registers: 24 of AVX-512's 32, or 12 of 16.
constexpr int tile_rows = lanes == 8 ? 8 : 4;
constexpr int tile_batches = 3;
constexpr Index strip_cols = tile_batches * lanes;
// A strip of B stays in the first-level cache, and a block of A in the second.
constexpr Index block_depth = 128;
constexpr Index block_rows = 256;

template <int Rows, int Batches, bool AdjacentRows>
void multiply_tile(const Product& tile) {
  const Index a_row = AdjacentRows ? 1 : tile.a_row;
  const Index a_depth = tile.a_depth, b_stride = tile.b_stride;
  const double *a = tile.a, *b = tile.b;
  Batch sums[Rows][Batches];
  for (int i = 0; i < Rows; ++i) {
    for (int j = 0; j < Batches; ++j) sums[i][j] = Batch(0.0);
  }
  for (Index k = 0; k < tile.depth; ++k) {
    Batch right[Batches];
    for (int j = 0; j < Batches; ++j)
      right[j] = Batch::load_unaligned(b + k * b_stride + j * lanes);
    for (int i = 0; i < Rows; ++i) {
      const Batch left(a[k * a_depth + i * a_row]);
      for (int j = 0; j < Batches; ++j) sums[i][j] = xsimd::fma(left, right[j], sums[i][j]);
    }
  }
  alignas(64) double result[Rows][Batches * lanes];
  for (int i = 0; i < Rows; ++i) {
    for (int j = 0; j < Batches; ++j)
      (sums[i][j] * tile.scale).store_aligned(result[i] + j * lanes);
  }
  const Index cols = tile.cols;
  for (int i = 0; i < Rows; ++i) {
    double* c = tile.c + i * tile.c_stride;
    Index j = 0;
    for (; j + lanes <= cols; j += lanes) {
      (Batch::load_unaligned(c + j) + Batch::load_aligned(result[i] + j)).store_unaligned(c + j);
    }
    for (; j < cols; ++j) c[j] += result[i][j];
  }
}

// Picks the instance of multiply_tile that fits the tile's shape.
template <int Rows = tile_rows, int Batches = tile_batches>
void multiply_any_tile(const Product& tile) {
  if constexpr (Rows > 1) {
    if (tile.rows < Rows) return multiply_any_tile<Rows - 1, Batches>(tile);
  }
  if constexpr (Batches > 1) {
    if (tile.cols <= (Batches - 1) * lanes) return multiply_any_tile<Rows, Batches - 1>(tile);
  }
  if (tile.a_row == 1) return multiply_tile<Rows, Batches, true>(tile);
  multiply_tile<Rows, Batches, false>(tile);
}

// A product with at most strip_cols columns and block_depth terms.
void multiply_strip(Product strip) {
  alignas(64) double packed[block_depth * strip_cols];
  if (strip.cols % lanes != 0 || (strip.b_stride > 64 && strip.rows > 2 * tile_rows)) {
    for (Index k = 0; k < strip.depth; ++k) {
      const double* from = strip.b + k * strip.b_stride;
      double* to = packed + k * strip_cols;
      Index j = 0;
      for (; j + lanes <= strip.cols; j += lanes)
        Batch::load_unaligned(from + j).store_aligned(to + j);
      if (j < strip.cols) Batch(0.0).store_aligned(to + j);
      for (; j < strip.cols; ++j) to[j] = from[j];
    }
    strip.b = packed;
    strip.b_stride = strip_cols;
  }
  Product tile = strip;
  for (Index i = 0; i < strip.rows; i += tile_rows) {
    const Index skipped = greater(0, i - strip.c_band) / lanes * lanes;
    tile.rows = lesser(tile_rows, strip.rows - i);
    tile.cols = strip.cols - skipped;
    tile.a = strip.a + i * strip.a_row;
    tile.b = strip.b + skipped;
    tile.c = strip.c + i * strip.c_stride + skipped;
    multiply_any_tile(tile);
  }
}

}  // namespace

template <Level>
void multiply_add(const Product& product) {
  Product strip = product;
  for (Index k = 0; k < product.depth; k += block_depth) {
    for (Index i = 0; i < product.rows; i += block_rows) {
      for (Index j = 0; j < product.cols; j += strip_cols) {
        strip.cols = lesser(strip_cols, product.cols - j);
        strip.c_band = product.c_band + j - i;
        strip.rows = lesser(lesser(block_rows, product.rows - i), strip.cols + strip.c_band);
        strip.depth =
            lesser(lesser(block_depth, product.depth - k), j + strip.cols + product.b_band - k);
        if (strip.rows <= 0 || strip.depth <= 0) continue;
        strip.a = product.a + i * product.a_row + k * product.a_depth;
        strip.b = product.b + k * product.b_stride + j;
        strip.c = product.c + i * product.c_stride + j;
        multiply_strip(strip);
      }
    }
  }
}

template void multiply_add<compiled_level>(const Product&);

}  // namespace suffice::simd
