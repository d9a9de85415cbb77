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

template <Level>
SoftmaxSum exponentiate_logits(double* logits, Index count) {
  const Index whole = count / lanes * lanes;
  double last[lanes];
  for (Index j = 0; j < lanes; ++j) last[j] = logits[lesser(whole + j, count - 1)];
  Batch tops = load(last), totals(0.0);
  for (Index j = 0; j < whole; j += lanes) tops = xsimd::max(tops, load(logits + j));
  const double top = xsimd::reduce_max(tops);
  for (Index j = 0; j < whole; j += lanes) {
    const Batch terms = decay(top - load(logits + j));
    terms.store_unaligned(logits + j);
    totals += terms;
  }
  decay(top - load(last)).store_unaligned(last);
  double total = xsimd::reduce_add(totals);
  for (Index j = whole; j < count; ++j) total += logits[j] = last[j - whole];
  return {top, total};
}

template SoftmaxSum exponentiate_logits<compiled_level>(double*, Index);

}  // namespace suffice::simd
