// The inner loop of Householder tridiagonalisation.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// For a symmetric matrix held in its upper triangle: A -= v w' + w v', then result += A u.
template <Level>
void update_and_multiply(double* a, Index size, Index stride, const double* v, const double* w,
                         const double* u, double* result);

}  // namespace suffice::simd
