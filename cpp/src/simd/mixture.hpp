// A mean whose weights are given by their logarithms.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// The mean of `values` with the weights exp(-gaps), where the least gap is 0.
template <Level>
double mixture_mean(const double* gaps, const double* values, Index count);

struct SoftmaxSum {
  double top, total;
};

// Replaces each logit by exp(logit - top), where `top` is the greatest, and sums them.
template <Level>
SoftmaxSum exponentiate_logits(double* logits, Index count);

}  // namespace suffice::simd
