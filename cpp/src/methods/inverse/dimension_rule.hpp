// n_components = automatic for the moment methods.
//
// For k = 0, 1, ... the rule asks whether the moments in the directions after the k-th are larger
// than noise, and stops at the first k where they are not. The level is about 4% for a few hundred
// rows and falls as n grows, so the estimate is consistent.
#pragma once

#include "methods/inverse/null_noise.hpp"

namespace suffice {

// For a method of first moments, of which `freedom` rows are linearly independent.
Index first_order_dimension(const Standardized& z, const Matrix& evidence, Index freedom);

// For a method of second moments. The size of the noise comes from `probe` or, if that is null,
// from `recorded`. Uses up the probe and the estimate's evidence.
Index second_order_dimension(const Standardized& z, Estimate& estimate, const Contrast& contrast,
                             NoiseProbe* probe, Inflation recorded);

}  // namespace suffice
