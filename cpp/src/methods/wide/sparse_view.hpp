// Multiplying a sparse X as if it were centred.
#pragma once

#include "linalg/matrix.hpp"
#include "suffice/wide.hpp"

namespace suffice {

// X b, less mean' b in every row.
Matrix centred_product(const SparseView& x, const Vector& mean, const Matrix& b);

}  // namespace suffice
