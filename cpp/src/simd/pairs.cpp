#include "simd/pairs.hpp"

#include <cmath>

#include "simd/decay.hpp"

namespace suffice::simd {
namespace {

constexpr int tile_rows = 4, tile_batches = 2;
using Block = Batch[tile_rows][tile_batches];

// Adds up term(left value, right values, sum) over `count` coordinates.
template <class Term>
XSIMD_INLINE void add_terms(const double* left, const double* right, Index count, Block& sums,
                            Term term) {
  for (auto& row : sums) {
    for (Batch& sum : row) sum = Batch(0.0);
  }
  for (Index k = 0; k < count; ++k) {
    const Batch first = load(right + k * pair_tile), second = load(right + k * pair_tile + lanes);
    for (int i = 0; i < tile_rows; ++i) {
      const Batch value(left[k * pair_tile + i]);
      sums[i][0] = term(value, first, sums[i][0]);
      sums[i][1] = term(value, second, sums[i][1]);
    }
  }
}

// Writes the squared distances of rows `top` on, for whole groups of 16 columns.
XSIMD_INLINE void write_distances(const PairTile& tile, Index top, double* strip) {
  Block sums;
  for (Index j = 0; j < (tile.cols + 15) / 16 * 16; j += tile_batches * lanes) {
    add_terms(tile.left + top, tile.right + j, tile.dimension, sums,
              [](Batch a, Batch b, Batch sum) { return xsimd::fma(a - b, a - b, sum); });
    for (int i = 0; i < tile_rows; ++i) {
      for (int b = 0; b < tile_batches; ++b)
        sums[i][b].store_unaligned(strip + i * pair_tile + j + b * lanes);
    }
  }
}

// The distances of a strip of rows first, then their profile, then the features: each loop is short
// enough to stay in registers.
void fill_strip(const PairTile& tile, Index top) {
  const Index step = tile_batches * lanes;
  const Index cols = (tile.cols + 15) / 16 * 16;
  const double* const left = tile.left + top;
  double* const values = tile.values + top * pair_tile;
  alignas(64) double strip[tile_rows * pair_tile];
  write_distances(tile, top, strip);
  for (Index j = 0; tile.profile != Profile::squared_distance && j < cols; j += lanes) {
    for (int i = 0; i < tile_rows; ++i) {
      double* const row = strip + i * pair_tile;
      const Batch q = Batch::load_aligned(row + j);
      (tile.profile == Profile::gaussian ? decay(q) : xsimd::sqrt(q)).store_aligned(row + j);
    }
  }
  Block sums;
  Batch across[tile_rows] = {0.0, 0.0, 0.0, 0.0};
  const Batch scale(tile.scale);
  for (Index j = 0; j < cols; j += step) {
    add_terms(left + tile.dimension * pair_tile, tile.right + tile.dimension * pair_tile + j,
              tile.features, sums,
              [](Batch a, Batch b, Batch sum) { return xsimd::fma(a, b, sum); });
    for (int b = 0; b < tile_batches; ++b) {
      const Index at = j + b * lanes;
      Batch down(0.0);
      for (int i = 0; i < tile_rows; ++i) {
        Batch value = scale * Batch::load_aligned(strip + i * pair_tile + at);
        if (tile.features > 0) value *= sums[i][b];
        if (tile.multiply) value *= load(values + i * pair_tile + at);
        value.store_unaligned(values + i * pair_tile + at);
        across[i] += value;
        down += value;
      }
      if (tile.column_sums)
        (down + load(tile.column_sums + at)).store_unaligned(tile.column_sums + at);
    }
  }
  for (int i = 0; tile.row_sums && i < tile_rows; ++i)
    tile.row_sums[top + i] += xsimd::reduce_add(across[i]);
}

}  // namespace

template <Level>
void fill_pair_tile(const PairTile& tile) {
  for (Index top = 0; top < tile.rows; top += tile_rows) fill_strip(tile, top);
}

template <Level>
void lower_to_nearest(const PairTile& tile, bool skip_own, double* least, bool* reached) {
  for (Index top = 0; top < tile.rows; top += tile_rows) {
    write_distances(tile, top, tile.values + top * pair_tile);
    for (Index i = top; i < lesser(top + tile_rows, tile.rows); ++i) {
      double* const row = tile.values + i * pair_tile;
      for (Index j = tile.cols; j < pair_tile; ++j) row[j] = HUGE_VAL;
      if (skip_own) row[i] = HUGE_VAL;
      Batch lowest = load(row);
      for (Index j = lanes; j < pair_tile; j += lanes) lowest = xsimd::min(lowest, load(row + j));
      reached[i] = xsimd::any(lowest <= Batch(least[i]));
      if (reached[i]) least[i] = xsimd::reduce_min(lowest);
    }
  }
}

// By the law of cosines, row k projects on the line at (from_i + length - from_j) / (2
// sqrt(length)).
template <Level>
void sum_over_tubes(const TubeSums& tubes, double* sums) {
  const double* const own = tubes.distances + tubes.i * tubes.stride;
  const Batch radius(tubes.radius), one(1.0), zero(0.0);
  // Two lines share the loads, and hide the latency of each other's sums.
  for (Index first = 0; first < tubes.i; first += 2) {
    const Index js[] = {first, lesser(first + 1, tubes.i - 1)};
    const Batch lengths[] = {Batch(own[js[0]]), Batch(own[js[1]])};
    const Batch factors[] = {Batch(0.25 / own[js[0]]), Batch(0.25 / own[js[1]])};
    Batch totals[2][3] = {{zero, zero, zero}, {zero, zero, zero}};
    for (Index k = 0; k < tubes.size; k += lanes) {
      const Batch from_i = load(own + k);
      for (int t = 0; t < 2; ++t) {
        const Batch along = from_i + lengths[t] - load(tubes.distances + js[t] * tubes.stride + k);
        const Batch inside =
            xsimd::select(xsimd::fnma(factors[t] * along, along, from_i) <= radius, one, zero);
        for (int s = 0; s < 3; ++s)
          totals[t][s] = xsimd::fma(inside, load(tubes.series + s * tubes.size + k), totals[t][s]);
      }
    }
    for (int t = 0; t < 2; ++t) {
      for (int s = 0; s < 3; ++s) sums[3 * js[t] + s] = xsimd::reduce_add(totals[t][s]);
    }
  }
}

template void fill_pair_tile<compiled_level>(const PairTile&);
template void lower_to_nearest<compiled_level>(const PairTile&, bool, double*, bool*);
template void sum_over_tubes<compiled_level>(const TubeSums&, double*);

}  // namespace suffice::simd
