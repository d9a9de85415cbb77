#include "engines/orientation.hpp"

#include <cmath>
#include <vector>

namespace suffice {

Reduction oriented_reduction(const Vector& mean, const Vector& scale, Matrix components,
                             Matrix reconstruction, const Vector& eigenvalues, Index dimension,
                             Index rank) {
  for (Index k = 0; k < components.rows(); ++k) {
    const Vector standardised = components.row(k).transpose().cwiseProduct(scale).cwiseAbs();
    const double largest = standardised.maxCoeff();
    Index lead = 0;  // the first that is largest up to rounding
    while (standardised(lead) < largest * (1 - 1e-9)) ++lead;
    const double norm = std::copysign(components.row(k).blueNorm(), components(k, lead));
    components.row(k) = components.row(k).array() / norm + 0.0;  // adding 0 turns -0 into 0
    reconstruction.row(k) *= norm;
  }
  std::vector<double> spectrum = to_std(eigenvalues);
  spectrum.resize(mean.size());
  return {to_std(mean),
          to_array(components),
          to_array(reconstruction),
          to_std(scale),
          spectrum,
          dimension,
          rank,
          {}};
}

}  // namespace suffice
