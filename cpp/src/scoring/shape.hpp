// For arrays that come from a file, whose stated shape cannot be trusted.
#pragma once

#include <algorithm>
#include <functional>

#include "base/finite.hpp"
#include "suffice/reduction.hpp"

namespace suffice {

// `cols` must be positive.
inline bool has_shape(const Array& array, Index rows, Index cols) {
  const auto count = static_cast<Index>(array.values.size());
  return array.rows == rows && array.cols == cols && count / cols == rows && count % cols == 0;
}

inline bool is_range(const std::vector<double>& low, const std::vector<double>& high) {
  return all_finite(low) && all_finite(high) &&
         std::equal(low.begin(), low.end(), high.begin(), high.end(), std::less_equal<>());
}

}  // namespace suffice
