// Products of a matrix with a few vectors, straight from the caller's memory and at its speed.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// The matrix has `count` runs, its rows or its columns, each contiguous in memory. Value t of run r
// is starts[r][offset + t], less origin[t] or origin[r].
struct RunProduct {
  const void* const* starts;
  Scalar scalar;
  Index count, offset, length;
  const double* origin;
  bool origin_along;  // whether it goes by t
  bool sum_along;     // whether sums are over t, for each r; or else over r, for each t
  Index vectors;
  const double* factors;  // a row for each vector, indexed by what is summed over
  Index factors_stride;
  double* sums;  // a row for each vector; added to
  Index sums_stride;
  double* squares = nullptr;  // if given, as `sums` for the squared values and the first vector
  Index ahead = 0;            // if not 0, the values so far on in each run are prefetched
};

template <Level>
void multiply_runs(const RunProduct& product);

}  // namespace suffice::simd
