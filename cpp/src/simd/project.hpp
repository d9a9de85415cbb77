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

inline constexpr Index directions_size(Index cols, Index count) {
  return (count + 1) * ((cols + 7) / 8 * 8);
}

// Fills `zeros`, of that size, from centre(column) and weight(direction, column).
template <class Centre, class Weight>
Directions lay_out(double* zeros, Index cols, Index count, Centre centre, Weight weight) {
  const Index width = directions_size(cols, 0);
  for (Index slot = 0; slot < (cols < 8 ? cols : width); ++slot) {
    const bool in_tail = cols >= 8 && slot >= width - 8;
    const Index j = in_tail ? slot - (width - cols) : slot;
    zeros[slot] = centre(j);
    if (in_tail && j < width - 8) continue;
    for (Index k = 0; k < count; ++k) zeros[(k + 1) * width + slot] = weight(k, j);
  }
  return {cols, width, count, zeros, zeros + width};
}

// Each writes `count` scores for each row, and returns whether all are finite.
template <Level>
bool project_doubles(const Directions& directions, const double* x, Index stride, Index rows,
                     double* scores);
template <Level>
bool project_floats(const Directions& directions, const float* x, Index stride, Index rows,
                    double* scores);
// For the rows from `first` on, of columns that are each contiguous and all of one type. The scores
// have the same bits as those of the two above. `rows` is a multiple of 8. `work` is aligned to 64
// bytes, and has column_work values for each row.
inline constexpr Index column_work = 32;
template <Level>
bool project_columns(const Directions& directions, const Column* columns, Index first, Index rows,
                     double* work, double* scores);

}  // namespace suffice::simd
