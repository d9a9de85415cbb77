#include <algorithm>

#include "linalg/product.hpp"
#include "methods/inverse/cumulative_sums.hpp"

namespace suffice {
namespace {

// For second moments a threshold at every row costs some ten Gram products. With this many rows, a
// grid of quantiles differs from that by far less than the sampling error.
constexpr double many_rows = 100'000;
constexpr Index grid_size = 128;

CumulativeSums sum_over_grid(const Standardized& z) {
  const Sample& sample = *z.sample;
  const SlicePlan plan({grid_size}, 0, false);
  const Slices slices = slice_rows(sample.y, sample.weights, sample.rows(), plan);
  const Moments moments = accumulate(sample, &slices, {true}, z.moments.frame.substitutions);
  std::vector<Matrix> unused;
  return sum_over_slices({z.options, moments, z.whitening, slices.bins}, unused);
}

}  // namespace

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
    // The grid's scatters must also be small beside X.
    const double enough =
        std::max(many_rows, 16.0 * static_cast<double>(grid_size * z.sample->cols()));
    const bool on_grid =
        z.options.kernel != Kernel::cumulative_sir && z.moments.mass.rows() > enough;
    sums = on_grid ? sum_over_grid(z) : sum_over_rows(z);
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
