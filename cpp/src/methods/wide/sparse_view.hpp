// Checking a sparse X, and multiplying it as if it were centred.
#pragma once

#include "linalg/matrix.hpp"
#include "suffice/wide.hpp"

namespace suffice {

// Throws InvalidArgument if the columns are malformed, or hold a value that is not finite.
void check_structure(const SparseView& x);

// X b, less mean' b in every row.
Matrix centred_product(const SparseView& x, const Vector& mean, const Matrix& b);

}  // namespace suffice
