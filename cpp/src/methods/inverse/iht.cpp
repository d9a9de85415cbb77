#include "engines/significance.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/dimension_rule.hpp"
#include "methods/inverse/variants.hpp"

namespace suffice {
namespace {

Spectrum krylov_spectrum(const Vector& slope, const Spectrum& hessian) {
  // Powers of a Hessian of norm above 1 would drown all but one direction in rounding errors.
  const Matrix step = hessian.matrix() / std::max(1.0, std::abs(hessian.values()(0)));
  Matrix powers(slope.size(), slope.size());
  powers.row(0) = slope;
  for (Index k = 1; k < powers.rows(); ++k) {
    powers.row(k) = step * powers.row(k - 1).transpose();
    if (powers.row(k).norm() < 1e-100) powers.row(k).setZero();
  }
  return Spectrum::of_factor(powers);
}

// The Lanczos process from b, for as long as each new vector is longer than noise would make it.
// The noise is that of the Hessian, as it is for normal X and a quadratic mean, together with the
// error of the last vector, which the Hessian carries along.
Index krylov_dimension(const Standardized& z, const Matrix& hessian) {
  const Vector slope = z.slope();
  if (automatic_dimension(z, method_for({Kernel::ols}), ols(z), {}).dimension == 0) return 0;
  const Index rank = slope.size();
  const double n = z.moments.mass.size(), unexplained = std::max(1 - slope.squaredNorm(), 1e-12);
  const bool residuals = z.options.kernel == Kernel::iht_residual;
  Matrix basis = slope.normalized();
  double error = unexplained / (n * slope.squaredNorm());  // of the last vector, in each direction
  for (Index k = 1; k < rank; ++k) {
    const Vector last = basis.col(k - 1), image = hessian * last;
    const Vector next = image - basis * (basis.transpose() * image);
    const double trend = slope.dot(last), rest = static_cast<double>(rank - k);
    const double own = (residuals ? unexplained : 1 + 2 * trend * trend) + 2 * image.squaredNorm();
    const Matrix identity = Matrix::Identity(rank, rank);
    const Matrix carried = confined_to_complement(hessian - last.dot(image) * identity, basis);
    const Matrix noise = own / n * confined_to_complement(identity, basis) + error * gram(carried);
    const double mean = noise.trace();
    const double freedom = mean * mean / noise.squaredNorm();
    if (!significant(freedom * next.squaredNorm() / mean, freedom, n)) return k;
    error = mean / (rest * next.squaredNorm());
    basis = side_by_side(basis, next.normalized());
  }
  return rank;
}

}  // namespace

// Iterative Hessian transformation (Cook & Li 2002): M = KK' with K = [b, Hb, H^2 b, ...], for the
// least squares slope b and pHd's matrix H. It lies in the central mean subspace under the
// linearity condition alone, and is empty if b = 0.
Estimate iht(const Standardized& z) { return {krylov_spectrum(z.slope(), phd(z).spectrum)}; }

MomentResult solve_iht(const Problem& problem, InflationRecord*) {
  const Standardized& z = problem.standardized();
  const Spectrum hessian = phd(z).spectrum;
  const Index given = z.options.n_components;
  return leading(z.whitening, krylov_spectrum(z.slope(), hessian),
                 given == automatic ? krylov_dimension(z, hessian.matrix()) : given);
}

}  // namespace suffice
