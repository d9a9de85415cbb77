// The arithmetic of an encoding's steps.
#pragma once

#include <limits>

#include "suffice/encoding.hpp"

namespace suffice {

inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

// Value k of row i is values[k * rows + i]. The inputs must be there; the steps append the rest.
void run_steps(const Encoding& encoding, Index rows, double* values);

}  // namespace suffice
