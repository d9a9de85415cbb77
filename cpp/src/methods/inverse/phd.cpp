#include "methods/inverse/method.hpp"

namespace suffice {
namespace {

// The linear trend that is taken out of y: none for the response-based form.
Vector trend(const Standardized& z) {
  return z.method.residuals ? z.slope() : Vector::Zero(z.whitening.rank());
}

}  // namespace

// Principal Hessian directions (Li 1992): M = E e zz', for e = y or its least squares residual.
// Finds the curved part of the central mean subspace, and is blind to linear trends.
Estimate phd(const Standardized& z) {
  const Matrix kernel = hessian(z);
  return {Spectrum(kernel), {kernel}};
}

Matrix hessian(const Standardized& z) {
  const Moments& moments = z.moments;
  Vector e(moments.variables());  // as a function of (x, y)
  e << -z.whitening.in_frame(trend(z)), 1 / z.response_scale();
  Matrix third = Matrix::Zero(e.size(), e.size());
  const Index held = length(moments.third);
  for (Index k = 0; k < held; ++k) third += e(e.size() - held + k) * moments.third[k];
  return z.whitening.of_scatter(third) / moments.total.weight;
}

Matrix residual_third(const Sample& sample, const Moments& moments, const Whitening& whitening) {
  const Vector slope = whitening.of_rows(moments.total.scatter.bottomRows(1)).transpose();
  Vector residual(moments.variables());
  residual << -whitening.in_frame(slope) / moments.total.weight, 1;
  return accumulate_third(sample, moments, residual);
}

double residual_variance(const Standardized& z) {
  const Vector slope = trend(z);
  const double variance = 1 - 2 * slope.squaredNorm() + slope.dot(z.covariance() * slope);
  return std::max(variance, least_residual_variance);
}

}  // namespace suffice
