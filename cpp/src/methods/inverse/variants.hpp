// The moment methods that build on the classical kernels, or fit a model to the moments.
#pragma once

#include "methods/inverse/problem.hpp"

namespace suffice {

Estimate smoothed(const Standardized& z);
Estimate discretization_expectation(const Standardized& z);
Estimate hybrid(const Standardized& z);
Estimate parametric(const Standardized& z);
Estimate cov_k(const Standardized& z);
Estimate iht(const Standardized& z);

MomentResult solve_hybrid(const Problem& problem);
MomentResult solve_iht(const Problem& problem);
MomentResult solve_by_likelihood(const Problem& problem);

MomentResult result_of(const Whitening& whitening, const Vector& eigenvalues, const Choice& choice);

// The leading eigenvectors, at least one, and the reduction onto them.
Choice leading(const Spectrum& spectrum, Index dimension);
MomentResult leading(const Whitening& whitening, const Spectrum& spectrum, Index dimension);

// The classical form's estimate with other, possibly overlapping, groups of rows as its slices.
Estimate on_windows(const Standardized& z, std::vector<Group> windows);

// Row t holds the weight that the window around slice t gives to the rows of each slice.
Matrix window_weights(const Standardized& z, double bandwidth);

}  // namespace suffice
