#include "engines/orientation.hpp"

#include <cmath>
#include <vector>

namespace suffice {
namespace {

// A score that is constant up to rounding gets the largest standard deviation, so that dividing by
// it does not magnify the rounding.
Vector score_deviations(const Vector& variances) {
  const double largest = variances.size() > 0 ? variances.maxCoeff() : 0;
  if (!(largest > 0)) return Vector::Ones(variances.size());
  return (variances.array() > 1e-20 * largest).select(variances, largest).cwiseSqrt();
}

}  // namespace

Reduction oriented_reduction(const Vector& mean, const Vector& scale, Matrix components,
                             Matrix reconstruction, const Vector& variances,
                             const Vector& eigenvalues, Index dimension, Index rank) {
  Vector deviations = score_deviations(variances);
  for (Index k = 0; k < components.rows(); ++k) {
    const Vector standardised = components.row(k).transpose().cwiseProduct(scale).cwiseAbs();
    const double largest = standardised.maxCoeff();
    Index lead = 0;  // the first that is largest up to rounding
    while (standardised(lead) < largest * (1 - 1e-9)) ++lead;
    const double norm = std::copysign(components.row(k).blueNorm(), components(k, lead));
    components.row(k) = components.row(k).array() / norm + 0.0;  // adding 0 turns -0 into 0
    reconstruction.row(k) *= std::copysign(deviations[k], norm);
    deviations[k] /= std::abs(norm);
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
          {},
          to_std(deviations)};
}

}  // namespace suffice
