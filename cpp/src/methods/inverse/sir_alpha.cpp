#include "linalg/product.hpp"
#include "methods/inverse/method.hpp"

namespace suffice {

// SIR-alpha (Li 1991): M = (1 - alpha) R^2 + alpha sum_h f_h (V_h - E V)^2, with R SIR's kernel and
// E V = I - R. The sum alone, alpha = 1, is SIR-II; alpha = 1/2 gives half of SAVE's kernel.
Estimate sir_alpha(const Standardized& z) {
  const double alpha = z.options.kernel == Kernel::sir_ii ? 1 : z.options.alpha;
  const Matrix means = z.weighted_means(), between = gram(means);
  std::vector<Matrix> blocks;
  for (Index h = 0; h < z.slice_count(); ++h) {
    Matrix& block = blocks.emplace_back(z.slice_covariance(h));
    block = std::sqrt(z.share(h)) * (block - z.covariance() + between);
  }
  Spectrum spectrum((1 - alpha) * gram(between) + alpha * sum_of_squares(blocks));
  if (alpha == 0) return {std::move(spectrum)};
  // As evidence R counts no more than it does in SAVE, where its own noise is negligible.
  blocks.push_back(std::sqrt(std::min(1.0, (1 - alpha) / alpha)) * between);
  return {std::move(spectrum), std::move(blocks)};
}

}  // namespace suffice
