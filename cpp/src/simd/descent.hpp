// Block coordinate descent for a regression whose penalty is on whole rows of the coefficients.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// Minimises tr(B'GB) / 2 - tr(B'C) + sum_j penalty(|B_j|; thresholds[j]), where G has a unit
// diagonal. All rows are `stride` wide, a multiple of 8, and padded with zeros.
struct Descent {
  Index size, responses, stride;
  const double* gram;        // size rows
  const double* thresholds;  // size
  bool scad;                 // or else the lasso
  double* coefficients;      // B', `responses` rows
  double* gradient;          // (C - GB)', kept up to date
};

// Sweeps until no row of B moves by more than `tolerance`; returns whether that happened.
template <Level>
bool descend(const Descent& problem, double tolerance, Index most_sweeps);

}  // namespace suffice::simd
