#include "simd/runs.hpp"

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

// Runs r to r + Runs, times vectors c to c + Vectors. With no vectors, it sums the squares.
template <class T, int Runs, int Vectors, bool SumAlong>
void multiply_group(const RunProduct& p, Index r, Index c) {
  constexpr bool squared = Vectors == 0;
  constexpr int outputs = squared ? 1 : Vectors;
  const double* const factors = p.factors + c * p.factors_stride;
  double* const sums = squared ? p.squares : p.sums + c * p.sums_stride;
  const Index from = p.factors_stride, to = p.sums_stride, whole = p.length / lanes * lanes;
  const Index ahead = c == 0 ? p.ahead : 0;
  const double* const along = p.origin_along ? p.origin : nullptr;
  const T* runs[Runs];
  double across[Runs];
  Batch held[Runs][outputs];  // the sums, or else the factors
  for (int i = 0; i < Runs; ++i) {
    runs[i] = static_cast<const T*>(p.starts[r + i]) + p.offset;
    across[i] = along ? 0 : p.origin[r + i];
    for (int k = 0; k < outputs; ++k) held[i][k] = Batch(SumAlong ? 0 : factors[k * from + r + i]);
  }
  for (Index t = 0; t < whole; t += lanes) {
    Batch moving[outputs];  // the factors, or else the sums
    for (int k = 0; k < outputs; ++k) {
      moving[k] = load(SumAlong ? factors + k * from + t : sums + k * to + t);
    }
    const Batch origin = along ? load(along + t) : Batch(0.0);
    for (int i = 0; i < Runs; ++i) {
      if (ahead != 0) prefetch(runs[i] + t + ahead);
      const Batch value = load(runs[i] + t) - (origin + across[i]);
      for (int k = 0; k < outputs; ++k) {
        const Batch factor = SumAlong ? moving[k] : held[i][k];
        Batch& sum = SumAlong ? held[i][k] : moving[k];
        sum = xsimd::fma(squared ? factor * value : factor, value, sum);
      }
    }
    for (int k = 0; !SumAlong && k < outputs; ++k) moving[k].store_unaligned(sums + k * to + t);
  }
  for (int i = 0; i < Runs; ++i) {
    for (int k = 0; k < outputs; ++k) {
      if (SumAlong) sums[k * to + r + i] += xsimd::reduce_add(held[i][k]);
      for (Index t = whole; t < p.length; ++t) {
        const double value = runs[i][t] - (along ? along[t] : across[i]);
        const double factor = factors[k * from + (SumAlong ? t : r + i)];
        sums[k * to + (SumAlong ? r + i : t)] += (squared ? factor * value : factor) * value;
      }
    }
  }
}

template <class T, int Runs, bool SumAlong>
void multiply_groups(const RunProduct& p, Index r) {
  Index c = 0;
  for (; c + 3 <= p.vectors; c += 3) multiply_group<T, Runs, 3, SumAlong>(p, r, c);
  if (c + 2 == p.vectors) multiply_group<T, Runs, 2, SumAlong>(p, r, c);
  if (c + 1 == p.vectors) multiply_group<T, Runs, 1, SumAlong>(p, r, c);
  if (p.squares) multiply_group<T, Runs, 0, SumAlong>(p, r, 0);
}

template <class T, bool SumAlong>
void multiply_all(const RunProduct& p) {
  constexpr int runs = lanes == 8 ? 8 : 4;
  Index r = 0;
  for (; r + runs <= p.count; r += runs) multiply_groups<T, runs, SumAlong>(p, r);
  for (; r < p.count; ++r) multiply_groups<T, 1, SumAlong>(p, r);
}

}  // namespace

template <Level>
void multiply_runs(const RunProduct& p) {
  if (p.scalar == Scalar::float32) {
    return p.sum_along ? multiply_all<float, true>(p) : multiply_all<float, false>(p);
  }
  p.sum_along ? multiply_all<double, true>(p) : multiply_all<double, false>(p);
}

template void multiply_runs<compiled_level>(const RunProduct&);

}  // namespace suffice::simd
