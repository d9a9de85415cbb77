// Checks that the library makes of its own work, for a caller that prepares or extends that work.
#pragma once

#include <string_view>

#include "suffice/view.hpp"

namespace suffice {

// Throws InvalidArgument naming the first row, and its column, that holds NaN or infinity.
void require_finite(const MatrixView& values, std::string_view name);

// Throws InvalidArgument, as a fit would, for wrong shapes, weights or values of y.
void require_valid_rows(const Data& data);

// Throws TooLarge, naming `job` and its need, if that many doubles exceed the memory of the
// machine, of its container or of the process.
void require_memory(double doubles, std::string_view job);

}  // namespace suffice
