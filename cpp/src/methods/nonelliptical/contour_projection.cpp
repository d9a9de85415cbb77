// Contour projection (Luo, Wang & Tsai 2009). The direction of a row from the centre of an
// elliptical law is uniform on a sphere, whatever the tails are, and so has the moments that
// slicing needs.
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
  const Whitening whitening(moments, 0, "ContourProjection");
  const Index p = whitening.rank();
  if (p < 3) return;
  for (Group& slice : moments.slices) {
    const Vector values = Spectrum(whitening.of_scatter(slice.scatter)).values();
    const double median = (values((p - 1) / 2) + values(p / 2)) / (2 * slice.weight);
    if (median > 0.1) slice.scatter /= median;
  }
}

// The value that has more than half of the weight, by Boyer and Moore's majority vote.
std::optional<double> majority_of(const Column& column, const WhiteRows& rows) {
  double value = 0, lead = 0, share = 0;
  for (Index i = 0; i < rows.size(); ++i) {
    lead += column[rows.index[i]] == value ? rows.shares(i) : -rows.shares(i);
    if (lead < 0) value = column[rows.index[i]], lead = -lead;
  }
  for (Index i = 0; i < rows.size(); ++i)
    share += column[rows.index[i]] == value ? rows.shares(i) : 0;
  return share > 0.5 ? std::optional(value) : std::nullopt;
}

// By which the rows, less their spatial median, reach the sphere on which they have unit variance.
// They are empty if there is no such sphere.
Vector projecting_factors(const WhiteRows& rows, Index& iterations) {
  const Standardisation frame = tyler_scatter(rows.z, rows.shares);
  iterations += frame.status.iterations;
  if (!frame.status.converged) return {};
  const Eigen::ArrayXd squares = frame.apply(rows.z).rowwise().squaredNorm();
  return (static_cast<double>(rows.z.cols()) / (squares + 1e-12)).sqrt();
}

// Tyler's scatter does not exist if too many rows lie in a plane, as they do with a rare dummy.
// Such columns are then centred on their usual value, and the radius is that in the others. If
// those have none either, the rows keep their lengths.
Matrix projected_rows(const Data& data, const WhiteRows& rows, Index& iterations) {
  constexpr Index least_columns = 3;  // with fewer, 1 / radius has no variance
  Vector factors = projecting_factors(rows, iterations);
  std::vector<std::optional<double>> usual(data.x.cols());
  if (factors.size() == 0) {
    std::vector<Column> untied;
    for (Index j = 0; j < data.x.cols(); ++j) {
      usual[j] = majority_of(data.x.column(j), rows);
      if (!usual[j]) untied.push_back(data.x.column(j));
    }
    if (length(untied) >= least_columns) {
      const Sample sample({{untied, data.x.rows()}, data.y, data.weights, data.classes});
      const WhiteRows others(sample, whiten(sample, "ContourProjection", 0, WildCells::tolerate));
      if (others.z.cols() >= least_columns) factors = projecting_factors(others, iterations);
    }
    if (factors.size() == 0) factors.setOnes(rows.size());
  }
  // The spatial median is the mean of the rows when each is weighted by its factor.
  const Vector pull = rows.shares.cwiseProduct(factors) / rows.shares.dot(factors);
  Matrix x = to_matrix(data.x);
  Eigen::RowVectorXd centre = x.row(rows.index[0]);
  for (Index j = 0; j < x.cols(); ++j) centre(j) = usual[j].value_or(centre(j));
  x.rowwise() -= centre;
  centre.setZero();
  for (Index i = 0; i < rows.size(); ++i) centre += pull(i) * x.row(rows.index[i]);
  for (Index j = 0; j < x.cols(); ++j) centre(j) = usual[j] ? 0 : centre(j);
  x.rowwise() -= centre;
  for (Index i = 0; i < rows.size(); ++i) x.row(rows.index[i]) *= factors(i);
  return x;
}

}  // namespace

Array contour_projected_rows(const Data& data, const Context& context) {
  const ContextScope scope(context);
  const RowProblem problem("ContourProjection", automatic, data, false, WildCells::tolerate);
  Index iterations = 0;
  return to_array(projected_rows(data, {problem.sample, problem.whitening}, iterations));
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
  const WhiteRows rows(problem.sample, problem.whitening);
  Index iterations = 0;
  const Matrix x = projected_rows(data, rows, iterations);
  const CountedSample sample(Sample({x, data.y, data.weights, data.classes, data.groups, true}),
                             needs_size(options));
  Summarized projected = summarize(options, sample);
  if (method.response == Method::Response::sliced && method.evidence != Evidence::first)
    level_slices(projected.summary.moments);
  const MomentResult found = Problem(options, projected, sample).solve();

  // The directions in z are the covariances of z with the scores of the rows as they were given.
  const auto scores_of = [&](const MatrixView& values) -> Matrix {
    return to_matrix(transform(values, found))(rows.index, Eigen::placeholders::all);
  };
  const Matrix directions =
      product(scores_of(data.x).transpose(), rows.shares.asDiagonal() * rows.z);
  Reduction result = problem.whitening.reduction(directions.rowwise().normalized(),
                                                 to_matrix(found.eigenvalues), found.dimension);
  // y depends on the radius too, so a forward fit must see those rows.
  if (options.n_components == automatic && found.dimension > 1 &&
      !has_uniform_angles(scores_of(x), rows.shares, sample.mass.size())) {
    if (auto forward = forward_instead_of(to_matrix(result.components), options, data, true)) {
      forward->eigenvalues = result.eigenvalues;
      result = std::move(*forward);
    }
  }
  result.status = {found.status.converged, iterations};
  return result;
}

}  // namespace suffice
