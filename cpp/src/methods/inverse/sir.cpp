#include "methods/inverse/method.hpp"

namespace suffice {

// Sliced inverse regression (Li 1991): M = sum_h f_h m_h m_h'.
// Needs the linearity condition, and is blind to symmetric links.
Estimate sir(const Standardized& z) { return {Spectrum::of_factor(z.weighted_means())}; }

}  // namespace suffice
