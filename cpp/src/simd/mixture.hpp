// A mean whose weights are given by their logarithms.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// The mean of `values` with the weights exp(-gaps), where the least gap is 0.
template <Level>
double mixture_mean(const double* gaps, const double* values, Index count);

}  // namespace suffice::simd
