// Kernels that move rows: from the caller's memory into a panel, and from a panel into sums.
#pragma once

#include <cstdint>

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// Row r of a block is source row (index ? index[r] : first + r). It goes, less the origin and times
// scale[r], to row (position ? position[r] : r) of the panel, in double precision.
struct Gather {
  const Column* columns;
  Index cols;
  bool contiguous_rows;
  Index first, count;
  const Index* index;
  const double* origin;
  const double* scale;  // may be null
  const std::int32_t* position;
  double* panel;
  Index stride;
};

template <Level>
void gather_rows(const Gather& gather);

// sums.row(group[r]) += scale[r] * panel.row(r) for each r < count. Both matrices are `stride`
// wide, a multiple of 8. A null group means 0, and a null scale 1.
template <Level>
void add_rows(const double* panel, Index stride, Index count, const std::int32_t* group,
              const double* scale, double* sums);

// sums += factors' rows, for a few columns of factors. All three are row-major, and the first two
// contiguous.
struct Combinations {
  const float* rows;
  Index count, cols;
  const double* factors;
  Index factor_count;
  double* sums;
  Index sums_stride;
};

template <Level>
void add_combinations(const Combinations& job);

}  // namespace suffice::simd
