#include "methods/inverse/method.hpp"

namespace suffice {

// Ordinary least squares (Li & Duan 1989): M = bb' with b = E yz, so its eigenvalue is R^2.
// Under the linearity condition b lies in the central mean subspace.
Estimate ols(const Standardized& z) { return {Spectrum::of_factor(Matrix(z.slope().transpose()))}; }

}  // namespace suffice
