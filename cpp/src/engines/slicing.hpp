// Assigning rows to slices, by selection: only the values near a slice edge are sorted.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engines/bins.hpp"
#include "linalg/matrix.hpp"

namespace suffice {

using SliceIds = Eigen::Matrix<std::int32_t, Eigen::Dynamic, 1>;

struct Slices {
  std::vector<Bin> bins;          // of the new rows and the earlier bins together; none is empty
  std::vector<double> weights;    // of the new rows alone
  std::vector<Index> of_earlier;  // where each earlier bin went
  SliceIds of_row;                // arbitrary, but valid, for a row of weight 0
};

using CutRule = std::function<Cuts(const std::vector<Bin>&)>;

// Groups the values y[0..rows) by `rule`, such as cut_into_slices. The bins of earlier batches
// take the rows that fall in their ranges, and may be joined but not split. `weights` may be null.
Slices slice_rows(const double* y, const double* weights, Index rows, const CutRule& rule,
                  const std::vector<Bin>& earlier = {});

inline Slices slice_rows(const double* y, const double* weights, Index rows,
                         const SlicePlan& plan) {
  return slice_rows(y, weights, rows,
                    [&](const std::vector<Bin>& bins) { return cut_into_slices(bins, plan); });
}

}  // namespace suffice
