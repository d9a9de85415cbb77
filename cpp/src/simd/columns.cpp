#include "simd/columns.hpp"

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

// Several batches at a time hide the latency of the sums.
template <int Batches>
void moments_of_strip(const Panel& panel, Index j, const double* factors, double* sums,
                      double* squares) {
  Batch sum[Batches], square[Batches];
  for (int b = 0; b < Batches; ++b) sum[b] = square[b] = Batch(0.0);
  for (Index r = 0; r < panel.rows; ++r) {
    for (int b = 0; b < Batches; ++b) {
      const Batch value = load(panel.values + r * panel.stride + j + b * lanes);
      sum[b] = xsimd::fma(Batch(factors[r]), value, sum[b]);
      square[b] = xsimd::fma(value, value, square[b]);
    }
  }
  for (int b = 0; b < Batches; ++b) {
    const Index at = j + b * lanes;
    (load(sums + at) + sum[b]).store_unaligned(sums + at);
    (load(squares + at) + square[b]).store_unaligned(squares + at);
  }
}

// From position 7 - b on, eight of these are 1 for the branches after b.
constexpr double later_branches[15] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1};

}  // namespace

template <Level>
void add_column_moments(const Panel& panel, const double* factors, double* sums, double* squares) {
  Index j = 0;
  for (; j + 4 * lanes <= panel.cols; j += 4 * lanes) {
    moments_of_strip<4>(panel, j, factors, sums, squares);
  }
  for (; j + lanes <= panel.cols; j += lanes) moments_of_strip<1>(panel, j, factors, sums, squares);
  for (; j < panel.cols; ++j) {
    for (Index r = 0; r < panel.rows; ++r) {
      const double value = panel.values[r * panel.stride + j];
      sums[j] += factors[r] * value;
      squares[j] += value * value;
    }
  }
}

template <Level>
void add_running_sums(const Panel& panel, const double* factors, const double* first,
                      const double* second, double* running, double* squares, double* products) {
  Index j = 0;
  for (; j + lanes <= panel.cols; j += lanes) {
    Batch sum = load(running + j), square = load(squares + j), product = load(products + j);
    for (Index r = 0; r < panel.rows; ++r) {
      sum = xsimd::fma(Batch(factors[r]), load(panel.values + r * panel.stride + j), sum);
      square = xsimd::fma(sum * first[r], sum, square);
      product = xsimd::fma(Batch(second[r]), sum, product);
    }
    sum.store_unaligned(running + j);
    square.store_unaligned(squares + j);
    product.store_unaligned(products + j);
  }
  for (; j < panel.cols; ++j) {
    for (Index r = 0; r < panel.rows; ++r) {
      running[j] += factors[r] * panel.values[r * panel.stride + j];
      squares[j] += first[r] * running[j] * running[j];
      products[j] += second[r] * running[j];
    }
  }
}

template <Level>
void sum_lower_ranks(const PrefixTree& tree, const Index* ranks, Index count, const double* pairs,
                     double* out) {
  for (Index k = 0; k < 2 * count; ++k) out[k] = 0;
  for (int level = 0; level < tree.depth; ++level) {
    double* const nodes = tree.levels[level];
    Index last = 0;
    for (Index k = 0; k < count; ++k) {
      const Index rank = ranks[k], place = rank >> (3 * level), branch = place & 7;
      double* const node = nodes + 2 * (place - branch);
      out[2 * k] += node[branch];
      out[2 * k + 1] += node[8 + branch];
      const Batch first(pairs[2 * rank]), second(pairs[2 * rank + 1]);
      for (Index b = 0; b < 8; b += lanes) {
        const Batch later = load(later_branches + 7 - branch + b);
        xsimd::fma(later, first, load(node + b)).store_unaligned(node + b);
        xsimd::fma(later, second, load(node + 8 + b)).store_unaligned(node + 8 + b);
      }
      last = greater(last, place >> 3);
    }
    // Whichever is fewer: all the nodes, or those of the items.
    for (Index k = 0; k < lesser(last + 1, count); ++k) {
      double* const node = nodes + 16 * (last < count ? k : ranks[k] >> (3 * level + 3));
      for (Index b = 0; b < 16; b += lanes) Batch(0.0).store_unaligned(node + b);
    }
  }
}

template void add_column_moments<compiled_level>(const Panel&, const double*, double*, double*);
template void add_running_sums<compiled_level>(const Panel&, const double*, const double*,
                                               const double*, double*, double*, double*);
template void sum_lower_ranks<compiled_level>(const PrefixTree&, const Index*, Index, const double*,
                                              double*);

}  // namespace suffice::simd
