#include "simd/rows.hpp"

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

Index source_row(const Gather& g, Index r) { return g.index ? g.index[r] : g.first + r; }
double* panel_row(const Gather& g, Index r) {
  return g.panel + (g.position ? g.position[r] : r) * g.stride;
}

// Whole rows at a time. The last batch of a row overlaps the one before it.
template <class T>
void gather_along_rows(const Gather g) {
  const T* data = static_cast<const T*>(g.columns[0].data);
  const Index stride = g.columns[0].stride, last = g.cols - lanes;
  for (Index r = 0; r < g.count; ++r) {
    const T* from = data + source_row(g, r) * stride;
    if (g.index && r + 8 < g.count) {
      const T* ahead = data + g.index[r + 8] * stride;
      for (Index j = 0; j < g.cols; j += 64 / sizeof(T)) prefetch(ahead + j);
    }
    double* to = panel_row(g, r);
    const Batch scale(g.scale ? g.scale[r] : 1.0);
    const auto move = [&](Index j) {
      const Batch value = load(from + j) - load(g.origin + j);
      (value * scale).store_unaligned(to + j);
    };
    for (Index j = 0; j < last; j += lanes) move(j);
    move(last);
  }
}

template <int Half>
struct Interleave {
  static constexpr std::uint64_t get(std::size_t lane, std::size_t size) {
    return Half * size / 2 + lane / 2 + lane % 2 * size;
  }
};

// log2(lanes) perfect shuffles transpose a square of batches.
XSIMD_INLINE void transpose(Batch (&square)[lanes]) {
  constexpr auto low = xsimd::make_batch_constant<std::uint64_t, Interleave<0>>();
  constexpr auto high = xsimd::make_batch_constant<std::uint64_t, Interleave<1>>();
  for (Index round = 1; round < lanes; round *= 2) {
    Batch next[lanes];
    for (Index i = 0; i < lanes / 2; ++i) {
      next[2 * i] = xsimd::shuffle(square[i], square[i + lanes / 2], low);
      next[2 * i + 1] = xsimd::shuffle(square[i], square[i + lanes / 2], high);
    }
    for (Index i = 0; i < lanes; ++i) square[i] = next[i];
  }
}

// Columns [j, j + lanes), each contiguous, for the first `count` rows, a multiple of lanes.
void gather_across_columns(const Gather g, Index j, Index count) {
  const Batch origin = load(g.origin + j);
  for (Index r = 0; r < count; r += lanes) {
    Batch square[lanes];
    for (Index i = 0; i < lanes; ++i) {
      const Column& column = g.columns[j + i];
      square[i] = column.scalar == Scalar::float32
                      ? load(static_cast<const float*>(column.data) + g.first + r)
                      : load(static_cast<const double*>(column.data) + g.first + r);
    }
    transpose(square);
    for (Index i = 0; i < lanes; ++i) {
      const Batch scale(g.scale ? g.scale[r + i] : 1.0);
      ((square[i] - origin) * scale).store_unaligned(panel_row(g, r + i) + j);
    }
  }
}

// Any strides, for the rows from `begin` on.
template <class T>
void gather_column(const Gather g, Index j, Index begin) {
  const T* data = static_cast<const T*>(g.columns[j].data);
  const Index stride = g.columns[j].stride;
  const double origin = g.origin[j];
  for (Index r = begin; r < g.count; ++r) {
    panel_row(g, r)[j] = (data[source_row(g, r) * stride] - origin) * (g.scale ? g.scale[r] : 1.0);
  }
}

// One sum of all the rows stays in registers. Four rows are in flight, to hide the latency.
void add_all_rows(const double* panel, Index stride, Index count, const double* scale,
                  double* sums) {
  for (Index j = 0; j < stride; j += lanes) {
    const auto add = [&](Index r, Batch& sum) {
      sum = xsimd::fma(Batch(scale ? scale[r] : 1.0), load(panel + r * stride + j), sum);
    };
    Batch a(0.0), b(0.0), c(0.0), d(0.0);
    Index r = 0;
    for (; r + 4 <= count; r += 4) add(r, a), add(r + 1, b), add(r + 2, c), add(r + 3, d);
    for (; r < count; ++r) add(r, a);
    (load(sums + j) + ((a + b) + (c + d))).store_unaligned(sums + j);
  }
}

// Those from `first` on. Each is read once, and each sum is loaded once for them all.
template <int Rows>
void combine_rows(const Combinations job, Index first) {
  const float* const rows = job.rows + first * job.cols;
  const double* const factors = job.factors + first * job.factor_count;
  Index j = 0;
  for (; j + lanes <= job.cols; j += lanes) {
    Batch values[Rows];
    for (int r = 0; r < Rows; ++r) values[r] = load(rows + r * job.cols + j);
    for (Index a = 0; a < job.factor_count; ++a) {
      double* const to = job.sums + a * job.sums_stride + j;
      Batch sum = load(to);
      for (int r = 0; r < Rows; ++r)
        sum = xsimd::fma(Batch(factors[r * job.factor_count + a]), values[r], sum);
      sum.store_unaligned(to);
    }
  }
  for (; j < job.cols; ++j) {
    for (Index a = 0; a < job.factor_count; ++a) {
      double& sum = job.sums[a * job.sums_stride + j];
      for (int r = 0; r < Rows; ++r)
        sum += factors[r * job.factor_count + a] * rows[r * job.cols + j];
    }
  }
}

}  // namespace

template <Level>
void gather_rows(const Gather& g) {
  if (g.contiguous_rows && g.cols >= lanes) {
    if (g.columns[0].scalar == Scalar::float32) return gather_along_rows<float>(g);
    return gather_along_rows<double>(g);
  }
  bool by_squares = !g.index && g.cols >= lanes;
  for (Index j = 0; j < g.cols; ++j) by_squares &= g.columns[j].stride == 1;
  const Index done = by_squares ? g.count / lanes * lanes : 0;
  for (Index j = 0; done > 0 && j < g.cols; j += lanes) {
    gather_across_columns(g, lesser(j, g.cols - lanes), done);
  }
  for (Index j = 0; done < g.count && j < g.cols; ++j) {
    if (g.columns[j].scalar == Scalar::float32) {
      gather_column<float>(g, j, done);
    } else {
      gather_column<double>(g, j, done);
    }
  }
}

template <Level>
void add_rows(const double* panel, Index stride, Index count, const std::int32_t* group,
              const double* scale, double* sums) {
  if (!group && stride <= 64) return add_all_rows(panel, stride, count, scale, sums);
  for (Index r = 0; r < count; ++r) {
    const double* from = panel + r * stride;
    double* to = sums + (group ? group[r] : 0) * stride;
    const Batch factor(scale ? scale[r] : 1.0);
    for (Index j = 0; j < stride; j += lanes) {
      xsimd::fma(factor, load(from + j), load(to + j)).store_unaligned(to + j);
    }
  }
}

template <Level>
void add_combinations(const Combinations& job) {
  Index r = 0;
  for (; r + 8 <= job.count; r += 8) combine_rows<8>(job, r);
  for (; r < job.count; ++r) combine_rows<1>(job, r);
}

template void gather_rows<compiled_level>(const Gather&);
template void add_rows<compiled_level>(const double*, Index, Index, const std::int32_t*,
                                       const double*, double*);
template void add_combinations<compiled_level>(const Combinations&);

}  // namespace suffice::simd
