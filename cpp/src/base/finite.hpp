// Errors that say where a value is not finite.
#pragma once

#include <string_view>

#include "suffice/view.hpp"

namespace suffice {

// Throws InvalidArgument naming the first row, and its column, that holds NaN or infinity.
void require_finite(const MatrixView& values, std::string_view name);

// For a pass whose sums were not finite: names the value at fault, or else the overflow.
[[noreturn]] void fail_on_values(const MatrixView& values, std::string_view name);

}  // namespace suffice
