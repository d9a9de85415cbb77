#include "methods/inverse/variants.hpp"

namespace suffice {

Index classical_dimension(const Problem& problem, InflationRecord* record) {
  const Standardized& z = problem.standardized();
  if (z.options.n_components != automatic) return z.options.n_components;
  const MomentOptions options{z.method.classical, automatic, {}, z.options.shrinkage};
  Summary summary = problem.summary();
  summary.bins = z.slices;
  summary.moments = z.moments;
  return Problem(options, summary, z.sample, *z.slice_of).solve(record).dimension;
}

MomentResult leading(const Whitening& whitening, const Spectrum& spectrum, Index dimension) {
  MomentResult result;
  static_cast<Reduction&>(result) = whitening.reduction(
      spectrum.vectors(std::max<Index>(dimension, 1)), spectrum.values(), dimension);
  return result;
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
