// Contour projection (Luo, Wang & Tsai 2009). The direction of a row from the centre of an
// elliptical law is uniform on a sphere, whatever the tails are, and so has the moments that
// slicing needs. With too many rows in a plane, as with a rare dummy, there is no such sphere, and
// the rows stay as they are.
#include "linalg/product.hpp"
#include "methods/inverse/forward_check.hpp"
#include "methods/inverse/row_problem.hpp"
#include "methods/nonelliptical/scatter.hpp"
#include "suffice/nonelliptical.hpp"

namespace suffice {
namespace {

// On a sphere, more spread along the subspace leaves less for all other directions alike. So each
// slice's covariance is measured against its own median eigenvalue.
void level_slices(Moments& moments) {
  const Index p = moments.predictors;
  for (Group& slice : moments.slices) {
    const Vector values = Spectrum(slice.scatter).values();
    const double median = (values((p - 1) / 2) + values(p / 2)) / (2 * slice.weight);
    if (median > 0.1) slice.scatter /= median;
  }
}

// By which standardised rows reach the sphere on which they have unit variance.
Vector projecting_factors(const Matrix& rows) {
  return (static_cast<double>(rows.cols()) / (rows.rowwise().squaredNorm().array() + 1e-12)).sqrt();
}

}  // namespace

// The spatial median is the mean of the rows when each is weighted by its factor.
Array contour_projected_rows(const Data& data, const Context& context) {
  const ContextScope scope(context);
  const RowProblem problem("ContourProjection", automatic, data, false, WildCells::tolerate);
  const WhiteRows rows(problem.sample, problem.whitening);
  const Standardisation frame = tyler_scatter(rows.z, rows.shares);
  Matrix x = to_matrix(data.x);
  if (!frame.status.converged) return to_array(x);
  const Vector factors = projecting_factors(frame.apply(rows.z));
  const Vector pull = rows.shares.cwiseProduct(factors);
  Eigen::RowVectorXd centre = Eigen::RowVectorXd::Zero(x.cols());
  const Eigen::RowVectorXd origin = x.row(rows.index[0]);
  x.rowwise() -= origin;
  for (Index i = 0; i < rows.size(); ++i) centre += pull(i) * x.row(rows.index[i]);
  x.rowwise() -= centre / pull.sum();
  for (Index i = 0; i < rows.size(); ++i) x.row(rows.index[i]) *= factors(i);
  return to_array(x);
}

Reduction fit(const ContourProjectionOptions& given, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const MomentOptions& options = given.method;
  validate(options);
  const Method method = method_for(options);
  if (shrinkage_for(options) != 0)
    fail(
        "ContourProjection estimates the whole scatter of X, so it takes no shrinkage or diagonal "
        "errors.");
  const RowProblem problem("ContourProjection", options.n_components, data, false,
                           WildCells::tolerate);
  WhiteRows rows(problem.sample, problem.whitening);
  const Index p = rows.z.cols();
  const Standardisation frame = tyler_scatter(rows.z, rows.shares);
  if (!frame.status.converged) {
    Reduction plain = fit(options, data, context);
    plain.status.iterations = frame.status.iterations;
    return plain;
  }
  rows.z = frame.apply(rows.z);
  const Vector factors = projecting_factors(rows.z);
  rows.z = factors.asDiagonal() * rows.z;

  const CountedSample sample(rows.sample(), needs_size(options));
  Summarized projected = summarize(options, sample);
  const bool by_slices =
      method.response == Method::Response::sliced && method.evidence != Evidence::first;
  if (by_slices && p >= 3 && projected.summary.moments.frame.substitutions.empty())
    level_slices(projected.summary.moments);
  const MomentResult found = Problem(options, projected, sample).solve();
  const Matrix directions = product(to_matrix(found.components), Matrix(frame.map.transpose()));
  Reduction result = problem.whitening.reduction(directions.rowwise().normalized(),
                                                 to_matrix(found.eigenvalues), found.dimension);
  // y depends on the radius too, so a forward fit must see the rows as they were given.
  if (options.n_components == automatic && found.dimension > 1 &&
      !has_uniform_angles(product(rows.z, Matrix(to_matrix(found.components).transpose())),
                          rows.shares, sample.mass.size())) {
    if (auto forward = forward_instead_of(to_matrix(result.components), options, data, true)) {
      forward->eigenvalues = result.eigenvalues;
      result = std::move(*forward);
    }
  }
  result.status = {found.status.converged, frame.status.iterations};
  return result;
}

}  // namespace suffice
