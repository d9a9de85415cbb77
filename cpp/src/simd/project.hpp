// The scores of rows on a few directions, straight from the caller's memory.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// The centre and each direction are rows of `width` values: cols rounded up to a multiple of 8. If
// cols > 8, the last 8 belong to the last 8 columns, with weight 0 for those already counted.
struct Directions {
  Index cols, width, count;
  const double* centre;
  const double* weights;
};

// Each writes `count` scores for each row, and returns whether all are finite.
template <Level>
bool project_doubles(const Directions& directions, const double* x, Index stride, Index rows,
                     double* scores);
template <Level>
bool project_floats(const Directions& directions, const float* x, Index stride, Index rows,
                    double* scores);

}  // namespace suffice::simd
