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
  if (z.options.kernel == Kernel::cumulative_sir) return {Spectrum(sums.cc)};
  if (z.options.kernel == Kernel::cumulative_save) {
    return {Spectrum(sums.ww - sums.wcc - sums.wcc.transpose()), std::move(blocks)};
  }
  const Matrix cross = sums.wc.lazyProduct(sums.fc.transpose()) + sums.wgc;
  const Matrix half = sums.ff * sums.ww + gram(sums.fw) + gram(sums.cc) +
                      sums.cc.trace() * sums.cc - cross - cross.transpose();
  return {Spectrum(2 * half), std::move(blocks)};
}

}  // namespace suffice
