// The Matern kernels of suffice/link.hpp, as functions of the squared distance.
#pragma once

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// `smoothness` is the position of a Smoothness in its list.

// Replaces each squared distance D by k(D). Writes -dk/dD to `slopes`, unless that is null.
template <Level>
void radial_values(int smoothness, double* values, double* slopes, Index count);

struct Expansion {
  int smoothness;
  Index dimension, count, outputs;
  const double* centres;       // dimension x count
  const double* coefficients;  // outputs x count
};

// Adds to out[j] the sum over i of coefficients(j, i) k(|point - centres.col(i)|^2).
template <Level>
void add_expansion(const Expansion& expansion, const double* point, double* out);

}  // namespace suffice::simd
