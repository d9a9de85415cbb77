#include "methods/inverse/variants.hpp"

namespace suffice {

MomentResult result_of(const Whitening& whitening, const Vector& eigenvalues,
                       const Choice& choice) {
  MomentResult result;
  static_cast<Reduction&>(result) =
      whitening.reduction(choice.directions, eigenvalues, choice.dimension);
  return result;
}

Choice leading(const Spectrum& spectrum, Index dimension) {
  return {spectrum.vectors(std::max<Index>(dimension, 1)), dimension};
}

MomentResult leading(const Whitening& whitening, const Spectrum& spectrum, Index dimension) {
  return result_of(whitening, spectrum.values(), leading(spectrum, dimension));
}

Estimate on_windows(const Standardized& z, std::vector<Group> windows) {
  Moments moments;
  moments.predictors = z.moments.predictors;
  moments.total = {z.moments.total.weight, z.moments.total.mean, {}};
  moments.slices = std::move(windows);
  const MomentOptions options{z.method.classical};
  const Standardized windowed{options, moments, z.whitening, z.slices};
  return windowed.method.estimate(windowed);
}

}  // namespace suffice
