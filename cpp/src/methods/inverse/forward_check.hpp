// A check of an estimated dimension that assumes nothing of X.
//
// Where E(z | u) bends in the true index u, the means of z move with y along the bend too, and
// where Var(z | u) changes, so do its second moments. The kernel then really has a higher rank than
// the central subspace, and its leading eigenvectors mix the true directions with the others. No
// test of rank can tell them apart, but a regression of y on the scores can.
#pragma once

#include "methods/inverse/problem.hpp"

namespace suffice {

// `counted`, unless its scores are not elliptical and a forward fit predicts as well with fewer
// directions, or clearly better with as many. It reads z.sample or, if there is none, the kept
// rows.
Choice checked_forward(const Standardized& z, const KeptRows& kept, Choice counted);

}  // namespace suffice
