// Empirical likelihood for a mean (Owen 1990).
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// -2 log of the likelihood ratio that the rows have mean 0, with a Bartlett correction. Row i
// counts counts[i] times, or once if that is empty.
double likelihood_ratio(const Matrix& rows, const Vector& counts);

}  // namespace suffice
