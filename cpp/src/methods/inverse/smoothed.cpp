#include "linalg/scaling.hpp"
#include "methods/inverse/variants.hpp"

namespace suffice {
namespace {

Group scaled(const Group& group, double factor) {
  return {factor * group.weight, group.mean, factor * group.scatter};
}

}  // namespace

// Epanechnikov weights on the slices' mid-ranks, scaled so that each window weighs as its slice.
Matrix window_weights(const Standardized& z, double bandwidth) {
  const Index count = z.slice_count();
  const Vector shares = z.shares(), ranks = mid_ranks(shares);
  Matrix weights(count, count);
  for (Index t = 0; t < count; ++t) {
    weights.row(t) = (1 - ((ranks.array() - ranks(t)) / bandwidth).square()).max(0);
    weights.row(t) *= shares(t) / weights.row(t).dot(shares);
  }
  return weights;
}

// Kernel inverse regression (Zhu & Fang 1996), kernel SAVE (Zhu & Zhu 2007) and kernel directional
// regression: the classical kernels, with Nadaraya-Watson fits of z and zz' on the rank of y in
// place of slice averages. The rows are binned first, so the cost is linear in n.
Estimate smoothed(const Standardized& z) {
  const double rate = z.method.evidence == Evidence::first ? -1.0 / 3 : -1.0 / 4;
  const double given = z.options.bandwidth;
  const Matrix weights =
      window_weights(z, given == automatic ? std::pow(z.moments.mass.rows(), rate) : given);
  std::vector<Group> windows(z.slice_count());
  for (Index t = 0; t < length(windows); ++t) {
    poll();
    for (Index h = 0; h < length(windows); ++h) {
      if (weights(t, h) > 0) windows[t].merge(scaled(z.moments.slices[h], weights(t, h)));
    }
  }
  return on_windows(z, std::move(windows));
}

}  // namespace suffice
