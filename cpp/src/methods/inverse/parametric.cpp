#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/inverse/basis.hpp"
#include "methods/inverse/variants.hpp"

namespace suffice {

// Parametric inverse regression (Bura & Cook 2001), and CANCOR (Fung, He, Liu & Shi 2002) with a
// spline basis: M is the covariance of the least squares fit of z on f(y). Its eigenvalues are the
// squared canonical correlations.
Estimate parametric(const Standardized& z) {
  return {Spectrum::of_factor(fit_basis(z).coefficients)};
}

// cov_k (Yin & Cook 2002; Yin & Bura 2006): M = KK', where K has a column E z m for each monomial m
// of standardised y. It lies in the central k-th moment subspace under the linearity condition.
Estimate cov_k(const Standardized& z) {
  const Moments& moments = z.moments;
  const Index p = moments.predictors, r = moments.powers.centre.size();
  const Index count = moments.variables() - p;
  const Vector variance = moments.total.scatter.diagonal().segment(p, r) / moments.total.weight;
  const Vector scale = reciprocals(variance.cwiseSqrt());
  const Matrix standardised = moments.powers.monomials().after_affine_map(
      scale, -moments.mean().segment(p, r).cwiseProduct(scale));
  const Matrix cross = z.whitening.of_rows(moments.total.scatter.bottomRows(count));
  const Matrix columns = product(standardised.rightCols(count), cross) / moments.total.weight;
  return {Spectrum::of_factor(columns)};
}

}  // namespace suffice
