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
constexpr Index block_rows = product_scratch / block_depth;

template <int Rows, int Batches, bool AdjacentRows>
void multiply_tile(const Product& tile) {
  const Index a_row = AdjacentRows ? 1 : tile.a_row;
  const Index a_depth = tile.a_depth, b_stride = tile.b_stride;
  const double *a = tile.a, *b = tile.b;
  Batch sums[Rows][Batches];
  for (int i = 0; i < Rows; ++i) {
    for (int j = 0; j < Batches; ++j) sums[i][j] = Batch(0.0);
  }
  for (int i = 0; tile.c_stride > wide_product && i < Rows; ++i) {
    for (Index j = 0; j < tile.cols; j += 8) prefetch(tile.c + i * tile.c_stride + j);
  }
  const void* const* const upcoming = tile.upcoming;
  const Index upcoming_count = tile.upcoming_count;
  for (Index k = 0; k < tile.depth; ++k) {
    if (k < upcoming_count) prefetch(upcoming[k]);
    Batch right[Batches];
    for (int j = 0; j < Batches; ++j) right[j] = load(b + k * b_stride + j * lanes);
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
      (load(c + j) + Batch::load_aligned(result[i] + j)).store_unaligned(c + j);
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

// A product with at most strip_cols columns and block_depth terms, in which successive tiles of A
// are a_tile apart. Takes what it fetches off `upcoming`.
void multiply_strip(Product& block, Index a_tile) {
  Product strip = block;
  alignas(64) double packed[block_depth * strip_cols];
  if (strip.cols % lanes != 0 || (strip.b_stride > 64 && strip.rows > 2 * tile_rows)) {
    for (Index k = 0; k < strip.depth; ++k) {
      const double* from = strip.b + k * strip.b_stride;
      double* to = packed + k * strip_cols;
      Index j = 0;
      for (; j + lanes <= strip.cols; j += lanes) load(from + j).store_aligned(to + j);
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
    tile.a = strip.a + i / tile_rows * a_tile;
    tile.b = strip.b + skipped;
    tile.c = strip.c + i * strip.c_stride + skipped;
    multiply_any_tile(tile);
    const Index fetched = lesser(tile.upcoming_count, tile.depth);
    block.upcoming = tile.upcoming += fetched;
    block.upcoming_count = tile.upcoming_count -= fetched;
  }
}

// Copies a block of A tile by tile, so that the kernel reads it in order.
void pack_left(const Product& block, double* packed) {
  for (Index i = 0; i < block.rows; i += tile_rows) {
    const Index rows = lesser(tile_rows, block.rows - i);
    for (Index k = 0; k < block.depth; ++k) {
      const double* from = block.a + i * block.a_row + k * block.a_depth;
      double* to = packed + i * block.depth + k * tile_rows;
      if (rows == tile_rows && block.a_row == 1) {
        for (Index r = 0; r < tile_rows; r += lanes) load(from + r).store_unaligned(to + r);
      } else {
        for (Index r = 0; r < rows; ++r) to[r] = from[r * block.a_row];
      }
    }
  }
}

}  // namespace

template <Level>
void multiply_add(const Product& product, double* scratch) {
  Product strip = product;
  for (Index k = 0; k < product.depth; k += block_depth) {
    for (Index i = 0; i < product.rows; i += block_rows) {
      const Index rows = lesser(block_rows, product.rows - i);
      const Index depth = lesser(block_depth, product.depth - k);
      strip.a = product.a + i * product.a_row + k * product.a_depth;
      Index a_tile = tile_rows * product.a_row;
      if (product.cols > wide_product) {
        pack_left({rows, 0, depth, strip.a, product.a_row, product.a_depth, nullptr, 0, nullptr, 0},
                  scratch);
        strip.a = scratch;
        strip.a_row = 1;
        strip.a_depth = tile_rows;
        a_tile = tile_rows * depth;
      }
      for (Index j = 0; j < product.cols; j += strip.cols) {
        // A last strip of one batch would have too few sums to hide their latency.
        const Index left = product.cols - j;
        strip.cols = left <= strip_cols ? left : left <= 4 * lanes ? 2 * lanes : strip_cols;
        strip.c_band = product.c_band + j - i;
        strip.rows = lesser(rows, strip.cols + strip.c_band);
        strip.depth = lesser(depth, j + strip.cols + product.b_band - k);
        if (strip.rows <= 0 || strip.depth <= 0) continue;
        strip.b = product.b + k * product.b_stride + j;
        strip.c = product.c + i * product.c_stride + j;
        multiply_strip(strip, a_tile);
      }
    }
  }
}

template void multiply_add<compiled_level>(const Product&, double*);

}  // namespace suffice::simd
