#include "simd/reflect.hpp"

#include "simd/batch.hpp"

namespace suffice::simd {

template <Level>
void update_and_multiply(double* a, Index size, Index stride, const double* v, const double* w,
                         const double* u, double* result) {
  for (Index i = 0; i < size; ++i) {
    double* row = a + i * stride;
    const double vi = v[i], wi = w[i], ui = u[i];
    row[i] -= 2 * vi * wi;
    double sum = row[i] * ui;
    // Batches end with the row, so that those of `result` line up from one row to the next.
    Index j = i + 1;
    for (; (size - j) % lanes != 0; ++j) {
      row[j] -= vi * w[j] + wi * v[j];
      sum += row[j] * u[j];
      result[j] += row[j] * ui;
    }
    Batch sums(0.0);
    for (; j < size; j += lanes) {
      Batch value = load(row + j);
      value = xsimd::fnma(Batch(vi), load(w + j), value);
      value = xsimd::fnma(Batch(wi), load(v + j), value);
      value.store_unaligned(row + j);
      sums += value * load(u + j);
      xsimd::fma(value, Batch(ui), load(result + j)).store_unaligned(result + j);
    }
    result[i] += sum + xsimd::reduce_add(sums);
  }
}

template void update_and_multiply<compiled_level>(double*, Index, Index, const double*,
                                                  const double*, const double*, double*);

}  // namespace suffice::simd
