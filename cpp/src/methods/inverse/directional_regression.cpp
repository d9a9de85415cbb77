#include "linalg/product.hpp"
#include "methods/inverse/method.hpp"

namespace suffice {

// Directional regression (Li & Wang 2007): the sum over pairs of slices
//   M = sum_hk f_h f_k (2I - E[(z - z*)(z - z*)' | h, k])^2
//     = 2 sum_h f_h (V_h + m_h m_h' - I)^2 + 2 R^2 + 2 tr(R) R,  with R SIR's kernel.
// Sees what SIR and SAVE see; needs the linearity and constant variance conditions.
Estimate directional_regression(const Standardized& z) {
  const Matrix means = z.means(), between = gram(z.weighted_means());
  std::vector<Matrix> blocks;
  for (Index h = 0; h < z.slice_count(); ++h) {
    blocks.emplace_back(z.excess(h, means)) *= std::sqrt(z.share(h));
  }
  blocks.push_back(between);
  return {Spectrum(2 * (sum_of_squares(blocks) + between.trace() * between)), std::move(blocks)};
}

}  // namespace suffice
