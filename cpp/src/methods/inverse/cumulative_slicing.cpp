#include <algorithm>

#include "linalg/product.hpp"
#include "methods/inverse/cumulative_sums.hpp"

namespace suffice {

// Cumulative slicing (Zhu, Zhu & Feng 2010): the kernels of the split y <= t, averaged over t.
//   SIR form:  R = E cc'
//   SAVE form: E (W - cc')^2
//   DR form:   E (F W* + F* W - c c*' - c* c')^2, over independent thresholds
// Without the rows, the thresholds are the slice edges.
Estimate cumulative_slicing(const Standardized& z) {
  std::vector<Matrix> blocks;
  CumulativeSums sums = sum_over_slices(z, blocks);
  const auto has_many_values = [](const Bin& slice) { return !slice.single_valued(); };
  if (z.sample && z.options.slicing.edges.empty() &&
      std::any_of(z.slices.begin(), z.slices.end(), has_many_values)) {
    sums = sum_over_rows(z);
  }
  if (z.options.kernel == Kernel::cumulative_sir) return {Spectrum(sums.cc), z.weighted_means()};
  if (z.options.kernel == Kernel::cumulative_save) {
    return {Spectrum(sums.ww - sums.wcc - sums.wcc.transpose()), {}, std::move(blocks)};
  }
  const Matrix cross = sums.wc.lazyProduct(sums.fc.transpose()) + sums.wgc;
  const Matrix half = sums.ff * sums.ww + gram(sums.fw) + gram(sums.cc) +
                      sums.cc.trace() * sums.cc - cross - cross.transpose();
  return {Spectrum(2 * half), {}, std::move(blocks)};
}

// g_t = sqrt(f_t) (1{y <= t} - F_t), so g'g* = sum over t of f_t (1{y <= t} - F)(1{y* <= t} - F).
Contrast cumulative_contrast(const Standardized& z) {
  const Index count = z.slice_count();
  Vector tail(count), f_tail(count);  // the sums of f_t, and of f_t F_t, over t >= h
  double ff = 0, above = 0, f_above = 0;
  for (Index h = count - 1; h >= 0; --h) {
    const double f = 1 - above;
    ff += z.share(h) * f * f;
    tail(h) = above += z.share(h);
    f_tail(h) = f_above += z.share(h) * f;
  }
  const auto between = [=](Index h, Index k) {
    return tail(std::max(h, k)) - f_tail(h) - f_tail(k) + ff;
  };
  double squares = 0;
  for (Index h = 0; h < count; ++h) {
    for (Index k = 0; k < count; ++k)
      squares += z.share(h) * z.share(k) * between(h, k) * between(h, k);
  }
  const double size = f_above - ff;
  return {size, size * size / squares, between};
}

}  // namespace suffice
