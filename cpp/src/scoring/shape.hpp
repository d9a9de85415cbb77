// For arrays that come from a file, whose stated shape cannot be trusted.
#pragma once

#include "suffice/reduction.hpp"

namespace suffice {

// `cols` must be positive.
inline bool has_shape(const Array& array, Index rows, Index cols) {
  const auto count = static_cast<Index>(array.values.size());
  return array.rows == rows && array.cols == cols && count / cols == rows && count % cols == 0;
}

}  // namespace suffice
