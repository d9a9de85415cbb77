// Kronecker products, formed or only applied.
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// The matrix with the blocks a(i, j) b.
Matrix kronecker(const Matrix& a, const Matrix& b);

// (first (x) second) times `columns`.
Matrix kronecker_times(const Matrix& first, const Matrix& second, const Matrix& columns);

// K symmetric K', for K = first (x) second.
Matrix kronecker_sandwich(const Matrix& first, const Matrix& second, const Matrix& symmetric);

}  // namespace suffice
