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

// sums.row(group[r]) += scale[r] * panel.row(position[r]) for each r < count. Both matrices are
// `stride` wide, a multiple of 8. A null group means 0, a null scale 1, a null position r.
template <Level>
void add_rows(const double* panel, Index stride, Index count, const std::int32_t* position,
              const std::int32_t* group, const double* scale, double* sums);

}  // namespace suffice::simd
