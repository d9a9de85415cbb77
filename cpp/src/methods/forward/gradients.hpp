// Gradients of the regression in all p predictors, from local linear fits at anchors.
#pragma once

#include "methods/forward/refine.hpp"

namespace suffice {

inline constexpr Index most_local_features = 20;  // local fits in more predictors see nothing

// Averages over the anchors, on the whitened scale.
struct Gradients {
  Matrix outer;          // p x p: of G V^-1 G', for the p x q slopes G and V as in regression_score
  Matrix mean;           // p x q: of G
  double bandwidth = 0;  // from adaptive_gradients: of its last kernel, along the narrowest axis
};

// The rounds of the structure-adaptive estimator (Hristache, Juditsky, Polzehl & Spokoiny 2001).
// The first has a spherical kernel, and is plain OPG (Xia, Tong, Li & Zhu 2002). Each later kernel
// narrows along the directions in which the last round found gradients and widens along the rest.
// A `bandwidth` of 0 is chosen from the data.
Gradients adaptive_gradients(const Rows& sample, Index rounds, Index anchors, double bandwidth = 0);

// Refined OPG: renews the kernel's index from the gradients until the two agree. The index is the
// leading eigenvectors of their outer product or, with `follow_mean`, their mean.
Gradients refine_gradients(const Rows& sample, const RefineOptions& options, bool follow_mean,
                           IndexFit& fit);

}  // namespace suffice
