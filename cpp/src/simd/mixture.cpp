#include "simd/mixture.hpp"

#include "simd/decay.hpp"

namespace suffice::simd {

template <Level>
double mixture_mean(const double* gaps, const double* values, Index count) {
  Batch sum(0.0), total(0.0);
  Index h = 0;
  for (; h + lanes <= count; h += lanes) {
    const Batch weights = decay(load(gaps + h));
    sum = xsimd::fma(weights, load(values + h), sum);
    total += weights;
  }
  double all = xsimd::reduce_add(sum), weight = xsimd::reduce_add(total);
  for (; h < count; ++h) {
    const double own = decay(Batch(gaps[h])).get(0);
    all += own * values[h];
    weight += own;
  }
  return all / weight;
}

template double mixture_mean<compiled_level>(const double*, const double*, Index);

}  // namespace suffice::simd
