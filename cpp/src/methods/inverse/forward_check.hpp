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
// rows. A `suspect` count is checked whatever the shape of its scores.
Choice checked_forward(const Standardized& z, const KeptRows& kept, Choice counted,
                       bool suspect = false);

// The same for directions, as rows in X's units, that came from elsewhere. `like` is a moment
// method with the same target. There is a result only if the forward fit replaces them.
std::optional<Reduction> forward_instead_of(const Matrix& directions, const MomentOptions& like,
                                            const Data& data, bool suspect = false);

// Whether the angles between pairs of scores pass a test of being those of an elliptical law.
// It has the level of the count itself in a sample of that size: few rows show little of a shape,
// and a false alarm on them costs little time.
bool has_uniform_angles(Matrix scores, const Vector& shares, double size);

}  // namespace suffice
