#include "methods/inverse/variants.hpp"

namespace suffice {

// Discretization-expectation (Zhu, Wang, Zhu & Ferre 2010): the two-slice kernel of 1{y <= t},
// averaged over t at the tops of fine slices. Second moments skip a split with a side of at most
// rank rows, unless every split has one.
Estimate discretization_expectation(const Standardized& z) {
  const Index splits = z.slice_count() - 1, rank = z.whitening.rank();
  std::vector<Group> above(z.moments.slices.begin() + 1, z.moments.slices.end());
  for (Index t = splits - 2; t >= 0; --t) above[t].merge(above[t + 1]);

  Vector lesser_side(splits);
  double rows = 0, all = 0;
  const auto rows_in = [&](const Bin& slice) {
    return z.moments.mass.whole ? slice.mass.weight : static_cast<double>(slice.mass.count);
  };
  for (const Bin& slice : z.slices) all += rows_in(slice);
  for (Index t = 0; t < splits; ++t) {
    rows += rows_in(z.slices[t]);
    lesser_side(t) = std::min(rows, all - rows);
  }
  const bool second_order = z.method.evidence != Evidence::first;
  const double least = second_order ? std::min<double>(rank + 1, lesser_side.maxCoeff()) : 0;

  Matrix sum = Matrix::Zero(rank, rank);
  double shares = 0;
  Group below;
  for (Index t = 0; t < splits; ++t) {
    poll();
    below.merge(z.moments.slices[t]);
    if (lesser_side(t) < least) continue;
    sum += z.share(t) * on_windows(z, {below, above[t]}).spectrum.matrix();
    shares += z.share(t);
  }
  return {Spectrum(sum / shares)};
}

}  // namespace suffice
