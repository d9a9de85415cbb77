// Whether values are finite, and errors that say where one is not.
#pragma once

#include <string_view>
#include <vector>

#include "suffice/checks.hpp"

namespace suffice {

bool all_finite(const double* values, Index count);
inline bool all_finite(const std::vector<double>& values) {
  return all_finite(values.data(), static_cast<Index>(values.size()));
}

// For a pass whose sums were not finite: names the value at fault, or else the overflow.
[[noreturn]] void fail_on_values(const MatrixView& values, std::string_view name);

}  // namespace suffice
