#include "simd/project.hpp"

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

// Into the nearest cache. GCC drops a call that does nothing else, unless it is inlined first.
XSIMD_INLINE void prefetch_near([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address, 0, 3);
#elif defined(_M_X64)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

template <std::uint64_t Distance>
struct Partner {
  static constexpr std::uint64_t get(std::size_t lane, std::size_t) { return lane ^ Distance; }
};

// Adds the upper half to the lower, again and again.
template <std::uint64_t Half = lanes / 2>
XSIMD_INLINE double sum_of_lanes(Batch values) {
  if constexpr (Half == 0) {
    return values.first();
  } else {
    constexpr auto partners = xsimd::make_batch_constant<std::uint64_t, Partner<Half>>();
    return sum_of_lanes<Half / 2>(values + xsimd::swizzle(values, partners));
  }
}

// The totals of so many rows of at least 8 columns, on the directions at `weights`.
template <int Rows, int Count, class T>
XSIMD_INLINE void total_rows(const Directions& d, const double* weights, const T* x, Index stride,
                             double (&totals)[Rows][Count]) {
  const Index last = d.width - 8, overlap = d.width - d.cols;
  Batch sums[Rows][Count];
  for (int r = 0; r < Rows; ++r) {
    for (Batch& sum : sums[r]) sum = Batch(0.0);
  }
  const auto add = [&](Index column, Index slot) {
    for (int r = 0; r < Rows; ++r) {
      const Batch centred = load(x + r * stride + column) - load(d.centre + slot);
      for (int k = 0; k < Count; ++k)
        sums[r][k] = xsimd::fma(centred, load(weights + k * d.width + slot), sums[r][k]);
    }
  };
  for (Index j = 0; j < last; j += lanes) add(j, j);
  for (Index j = 0; j < 8; j += lanes) add(last + j - overlap, last + j);
  for (int r = 0; r < Rows; ++r) {
    for (int k = 0; k < Count; ++k) totals[r][k] = sum_of_lanes(sums[r][k]);
  }
}

// Directions [first, first + Count). Returns 0, or NaN if a score is not finite.
template <int Count, class T>
double project_group(const Directions d, Index first, const T* x, Index stride, Index rows,
                     double* scores) {
  const double* const weights = d.weights + first * d.width;
  double check = 0;
  const auto keep = [&](Index r, const double (&totals)[Count]) {
    double zero = 0;
    for (int k = 0; k < Count; ++k) zero += 0 * (scores[r * d.count + first + k] = totals[k]);
    check += zero;
  };
  Index r = 0;
  // Short rows overlap in the processor. Long ones go together, to hide the latency of their sums.
  if constexpr (Count <= 2) {
    for (; d.cols > 256 && r + 4 <= rows; r += 4) {
      double totals[4][Count];
      total_rows(d, weights, x + r * stride, stride, totals);
      for (int i = 0; i < 4; ++i) keep(r + i, totals[i]);
    }
  }
  for (; r < rows; ++r) {
    const T* const row = x + r * stride;
    double totals[1][Count] = {};
    if (d.cols < 8) {
      for (Index j = 0; j < d.cols; ++j) {
        for (int k = 0; k < Count; ++k) totals[0][k] += (row[j] - d.centre[j]) * weights[8 * k + j];
      }
    } else {
      total_rows(d, weights, row, stride, totals);
    }
    keep(r, totals[0]);
  }
  return check;
}

template <class T>
bool project(const Directions& d, const T* x, Index stride, Index rows, double* scores) {
  double check = 0;
  Index k = 0;
  for (; k + 4 <= d.count; k += 4) check += project_group<4>(d, k, x, stride, rows, scores);
  if (d.count - k == 3) check += project_group<3>(d, k, x, stride, rows, scores);
  if (d.count - k == 2) check += project_group<2>(d, k, x, stride, rows, scores);
  if (d.count - k == 1) check += project_group<1>(d, k, x, stride, rows, scores);
  return check == 0;
}

// The same with lanes over rows, of contiguous columns. What is one lane's sum above is here a
// strand: the sum over every lanes-th slot.
template <int Count>
struct Sums {
  XSIMD_INLINE Sums() {
    for (Batch& sum : of) sum = Batch(0.0);
  }

  XSIMD_INLINE void operator+=(const Sums& other) {
    for (int k = 0; k < Count; ++k) of[k] += other.of[k];
  }

  Batch of[Count];
};

// Adds a strand's slots from `begin` to before `end`, for the rows from `row` on.
template <class T, int Count>
XSIMD_INLINE void add_slots(Sums<Count>& sums, const Directions& d, const double* weights,
                            const Column* columns, Index row, Index begin, Index end) {
  const auto add = [&](Index slot, Index j) {
    const T* const values = static_cast<const T*>(columns[j].data) + row;
    prefetch_near(values + 384 / sizeof(T));
    const Batch centred = load(values) - d.centre[slot];
    for (int k = 0; k < Count; ++k)
      sums.of[k] = xsimd::fma(centred, Batch(weights[k * d.width + slot]), sums.of[k]);
  };
  const Index last = d.width - 8, overlap = d.width - d.cols;
  Index slot = begin;
  for (; slot < lesser(end, last); slot += lanes) add(slot, slot);
  for (; slot < end; slot += lanes) {
    if (slot - overlap >= last) add(slot, slot - overlap);  // the others were counted already
  }
}

// Strands First, First + Step and so on, added as sum_of_lanes() adds lanes.
template <class T, int Count, Index First = 0, Index Step = 1>
XSIMD_INLINE Sums<Count> joined(const Directions& d, const double* weights, const Column* columns,
                                Index row) {
  if constexpr (Step == lanes) {
    Sums<Count> sums;
    add_slots<T>(sums, d, weights, columns, row, First, d.width);
    return sums;
  } else {
    auto sums = joined<T, Count, First, 2 * Step>(d, weights, columns, row);
    sums += joined<T, Count, First + Step, 2 * Step>(d, weights, columns, row);
    return sums;
  }
}

// The same sums for `batches` of rows, from long runs of a few columns at a time. The strands come
// in the order in which joined() takes them, and each is added to those that wait for it, so that
// at most four sets of sums are held. The totals are left in the first.
template <class T, int Count>
void join_in_runs(const Directions& d, const double* weights, const Column* columns, Index row,
                  Index batches, Sums<Count>* held) {
  constexpr Index span = 16 * lanes;
  for (Index turn = 0, waiting = 0; turn < lanes; ++turn) {
    Index strand = 0, ready = 0;  // the turn's bits in reverse, and its trailing ones
    for (Index bit = 1; bit < lanes; bit *= 2) strand = 2 * strand + (turn & bit ? 1 : 0);
    while (turn >> ready & 1) ++ready;
    for (Index begin = strand; begin < d.width; begin += span) {
      const Index end = lesser(begin + span, d.width), joins = end == d.width ? ready : 0;
      for (Index b = 0; b < batches; ++b) {
        Sums<Count>* top = held + waiting * batches + b;
        Sums<Count> sums = begin == strand ? Sums<Count>{} : *top;
        add_slots<T>(sums, d, weights, columns, row + b * lanes, begin, end);
        for (Index k = 0; k < joins; ++k) sums += *(top -= batches);
        *top = sums;
      }
    }
    waiting += 1 - ready;
  }
}

template <int Count, class T>
double project_down(const Directions d, Index first, const Column* columns, Index row, Index rows,
                    double* work, double* scores) {
  static_assert(4 * Count <= column_work);
  const double* const weights = d.weights + first * d.width;
  const Index batches = rows / lanes;
  // A processor follows a few dozen streams of memory at once.
  auto* const stored = d.cols > 32 ? reinterpret_cast<Sums<Count>*>(work) : nullptr;
  if (stored) join_in_runs<T>(d, weights, columns, row, batches, stored);
  Batch check(0.0);
  for (Index b = 0, r = 0; b < batches; ++b, r += lanes) {
    Sums<Count> sums;
    if (d.cols >= 8) sums = stored ? stored[b] : joined<T, Count>(d, weights, columns, row + r);
    for (Index j = 0; d.cols < 8 && j < d.cols; ++j) {
      const Batch centred = load(static_cast<const T*>(columns[j].data) + row + r) - d.centre[j];
      for (int k = 0; k < Count; ++k) sums.of[k] += centred * weights[8 * k + j];
    }
    for (int k = 0; k < Count; ++k) {
      check += sums.of[k] * 0.0;
      double totals[lanes];
      sums.of[k].store_unaligned(totals);
      for (Index i = 0; i < lanes; ++i) scores[(r + i) * d.count + first + k] = totals[i];
    }
  }
  return sum_of_lanes(check);
}

template <class T>
bool project_all_down(const Directions& d, const Column* columns, Index row, Index rows,
                      double* work, double* scores) {
  double check = 0;
  Index k = 0;
  for (; k + 4 <= d.count; k += 4)
    check += project_down<4, T>(d, k, columns, row, rows, work, scores);
  if (d.count - k == 3) check += project_down<3, T>(d, k, columns, row, rows, work, scores);
  if (d.count - k == 2) check += project_down<2, T>(d, k, columns, row, rows, work, scores);
  if (d.count - k == 1) check += project_down<1, T>(d, k, columns, row, rows, work, scores);
  return check == 0;
}

}  // namespace

template <Level>
bool project_columns(const Directions& directions, const Column* columns, Index first, Index rows,
                     double* work, double* scores) {
  return columns[0].scalar == Scalar::float32
             ? project_all_down<float>(directions, columns, first, rows, work, scores)
             : project_all_down<double>(directions, columns, first, rows, work, scores);
}

template <Level>
bool project_doubles(const Directions& directions, const double* x, Index stride, Index rows,
                     double* scores) {
  return project(directions, x, stride, rows, scores);
}

template <Level>
bool project_floats(const Directions& directions, const float* x, Index stride, Index rows,
                    double* scores) {
  return project(directions, x, stride, rows, scores);
}

template bool project_columns<compiled_level>(const Directions&, const Column*, Index, Index,
                                              double*, double*);
template bool project_doubles<compiled_level>(const Directions&, const double*, Index, Index,
                                              double*);
template bool project_floats<compiled_level>(const Directions&, const float*, Index, Index,
                                             double*);

}  // namespace suffice::simd
