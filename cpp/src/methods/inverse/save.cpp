#include "methods/inverse/method.hpp"

namespace suffice {

// Sliced average variance estimation (Cook & Weisberg 1991): M = sum_h f_h (I - V_h)^2.
// Sees symmetric links that SIR misses; needs the linearity and constant variance conditions.
Estimate save(const Standardized& z) {
  std::vector<Matrix> blocks;
  for (Index h = 0; h < z.slice_count(); ++h) {
    Matrix& block = blocks.emplace_back(z.slice_covariance(h));
    block = std::sqrt(z.share(h)) * (z.covariance() - block);
  }
  return {Spectrum(sum_of_squares(blocks)), std::move(blocks)};
}

}  // namespace suffice
