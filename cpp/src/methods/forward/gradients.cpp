#include "methods/forward/gradients.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "engines/smoother.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

constexpr double most_sums =
    8e6;  // doubles held for all anchors, which caps their number at large p
constexpr double ridge_per_column = 0.5;
constexpr Index most_unpooled_features = 64;

Design full_design(const Rows& sample) {
  return {sample.features(), sample.responses.cols(), sample.local_covariance};
}

Index affordable_anchors(const Design& design) {
  const auto size = static_cast<double>(design.size());
  const double anchors = std::max(32.0, most_sums / size);
  require_memory(6 * anchors * size, "Fitting gradients in every predictor");
  return static_cast<Index>(anchors);
}

// Every pair of cells costs the design's size. Past a thousand cells, a large design gets fewer, so
// that its pairs cost no more than those of a small one. Beyond three axes there are none to spare.
double affordable_resolution(const Design& design, Index rows, Index axes) {
  constexpr double small_design = 64, few_cells = 1000;
  const auto budget = static_cast<double>(cell_budget(rows));
  const double in_time =
      axes > 3 ? budget : budget * std::sqrt(small_design / static_cast<double>(design.size()));
  return std::min(static_cast<double>(affordable_anchors(design)), std::max(in_time, few_cells)) /
         budget;
}

// The sums of one row for a regression of `responses` on all of z.
void add_row(const Rows& sample, const Matrix& responses, const Design& design, Index i,
             double* sums) {
  thread_local std::vector<double> x;
  x.assign(&sample.z(i, 0), &sample.z(i, 0) + design.regressors);
  add_products(design.regressors, design.responses, design.covariance, x.data(), &responses(i, 0),
               sample.weights[i], sums);
}

Gradients averages(const LocalFits& fits, const Vector& anchor_weights) {
  const Index p = fits.design().regressors, q = fits.design().responses;
  const Matrix weighted = fits.weighted_slopes(anchor_weights);
  const Vector shares = anchor_weights / anchor_weights.sum();
  Matrix left(fits.anchors() * q, p), right(fits.anchors() * q, p);
  Gradients result{Matrix(), Matrix::Zero(p, q)};
  for (Index anchor = 0; anchor < fits.anchors(); ++anchor) {
    result.mean += shares[anchor] * fits.slopes(anchor);
    left.middleRows(anchor * q, q) = shares[anchor] * fits.slopes(anchor).transpose();
    right.middleRows(anchor * q, q) =
        Eigen::Map<const Matrix>(&weighted(anchor, 0), p, q).transpose();
  }
  result.outer = product(left.transpose(), right, {true});
  return result;
}

// Rows at evenly spaced ranks of |z|, short of the most remote. The choice depends neither on the
// order of the rows nor on the rotation that whitening leaves open.
std::vector<Index> anchor_rows(const Rows& sample, Index count) {
  const Index step = std::max<Index>(1, sample.size() / 20000);
  std::vector<std::pair<double, Index>> ranked;
  for (Index i = 0; i < sample.size(); i += step) {
    ranked.emplace_back(sample.z.row(i).cast<double>().squaredNorm(), i);
  }
  std::sort(ranked.begin(), ranked.end());
  const Index pool = length(ranked) - length(ranked) / 20;
  std::vector<Index> rows(std::min(count, pool));
  for (Index k = 0; k < length(rows); ++k) rows[k] = ranked[k * pool / length(rows)].second;
  return rows;
}

// The h at which a Gaussian kernel of precisions shape / h^2 gives normal rows the effective
// `share` of them as neighbours.
double bandwidth_for_share(const Vector& shape, double share) {
  double low = 1e-3, high = 30;
  for (int halvings = 0; halvings < 24; ++halvings) {
    const double middle = std::sqrt(low * high);
    const Eigen::ArrayXd a = shape.array() / (middle * middle);
    const double reached = ((1 + 4 * a).sqrt() / (1 + 2 * a)).prod();
    (reached < share ? low : high) = middle;
  }
  return high;
}

// Every row is a source: cells cannot be narrow in many dimensions at once.
Gradients gradients_at(const Rows& sample, const std::vector<Index>& rows, const Matrix& metric,
                       double neighbours) {
  const Design design = full_design(sample);
  const Index count = length(rows), p = design.regressors;
  const Matrix anchors =
      product(Matrix(sample.z(rows, Eigen::placeholders::all).cast<double>()), metric);
  const Vector precision = Vector::Ones(count);
  Matrix sums =
      sum_row_blocks(sample.size(), design.size() * (count + 12) / 12, count, design.size(),
                     [&](Index begin, Index end, Matrix& total) {
                       Matrix features = Matrix::Zero(end - begin, design.size());
                       for (Index i = begin; i < end; ++i)
                         add_row(sample, sample.responses, design, i, &features(i - begin, 0));
                       total += kernel_sums(anchors, precision,
                                            product(sample.block(begin, end), metric), features);
                     });
  sums *= neighbours / sums.col(0).mean();  // so that the mass counts rows, as the ridge does
  const Matrix ridge = Matrix::Identity(p, p);
  return averages(LocalFits(std::move(sums), design, ridge), sample.weights(rows));
}

// The gradient along the index comes from the fit on the index, and is corrected by the slopes of
// its residuals on all of z. Fitting z directly would leave the link's curvature in the noise.
LocalFits index_gradients(const Rows& sample, const Smoother& smoother, const Matrix& basis) {
  const Design design = full_design(sample);
  const Index p = design.regressors;
  const LocalFits along = smoother.fit(sample.responses);
  const Matrix residuals = smoother.residuals(along, sample.responses);
  const auto add = [&](Index i, double* sums) { add_row(sample, residuals, design, i, sums); };
  // The correction is 0 at the solution, so shrinking it costs no bias. That keeps it stable where
  // an anchor has fewer neighbours than there are predictors.
  const Matrix ridge = ridge_per_column * static_cast<double>(p) * Matrix::Identity(p, p);
  LocalFits fits(smoother.local_sums(design.size(), add), design, ridge);
  for (Index anchor = 0; anchor < fits.anchors(); ++anchor) {
    fits.add_to_slopes(anchor, basis.lazyProduct(along.slopes(anchor)));
  }
  return fits;
}

// The same where a fit in every predictor at every anchor would cost p^3 each. The local covariance
// of z is then taken for its overall one, the identity. That changes the length of a correction,
// but not that its mean is 0 at the solution.
Gradients pooled_gradients(const Rows& sample, const Smoother& smoother, const Matrix& basis) {
  const Index p = sample.features(), q = sample.responses.cols();
  const LocalFits along = smoother.fit(sample.responses);
  const Matrix residuals = smoother.residuals(along, sample.responses);
  // The sums of (1, residuals) times (z, 1).
  const Matrix sums = smoother.local_sums((q + 1) * (p + 1), [&](Index i, double* __restrict cell) {
    const float* const z = &sample.z(i, 0);
    for (Index k = 0; k <= q; ++k, cell += p + 1) {
      const double factor = sample.weights[i] * (k == 0 ? 1 : residuals(i, k - 1));
      for (Index j = 0; j < p; ++j) cell[j] += factor * static_cast<double>(z[j]);
      cell[p] += factor;
    }
  });
  const Vector shares = smoother.cell_weights() / smoother.cell_weights().sum();
  Matrix scaled(along.anchors() * q, p), mean = Matrix::Zero(p, q);
  for (Index anchor = 0; anchor < along.anchors(); ++anchor) {
    const Eigen::Map<const Matrix> local(&sums(anchor, 0), q + 1, p + 1);
    const double mass = local(0, p);
    const Matrix products =
        local.bottomLeftCorner(q, p) - local.col(p).tail(q) * local.row(0).head(p) / mass;
    const Matrix slopes = basis.lazyProduct(along.slopes(anchor)) +
                          products.transpose() / (mass + ridge_per_column * static_cast<double>(p));
    mean += shares[anchor] * slopes;
    scaled.middleRows(anchor * q, q) = std::sqrt(shares[anchor]) * slopes.transpose();
  }
  return {gram(scaled), std::move(mean)};
}

}  // namespace

Gradients adaptive_gradients(const Rows& sample, Index rounds, Index anchors, double bandwidth) {
  const Index p = sample.features();
  const double n = sample.weights.sum();
  // A narrow kernel sees fine structure. Its gradients are noisy, which only later rounds can mend.
  const auto size = static_cast<double>(p);
  const double wanted = (rounds > 1 ? 0.04 : 0.11) * std::pow(n, 0.75) * std::sqrt(size);
  const double neighbours = std::min(n / 2, std::max(wanted, 1.5 * size));
  const std::vector<Index> rows =
      anchor_rows(sample, std::min(anchors, affordable_anchors(full_design(sample))));
  Axes shape{Vector::Ones(p), Matrix::Identity(p, p)};
  double isotropy = 1;
  for (Index round = 1;; ++round) {
    const double h = bandwidth > 0 ? bandwidth : bandwidth_for_share(shape.values, neighbours / n);
    const Matrix metric = shape.vectors * (shape.values.cwiseSqrt() / h).asDiagonal();
    Gradients gradients = gradients_at(sample, rows, metric, neighbours);
    gradients.bandwidth = h;
    if (round >= rounds || !(gradients.outer.trace() > 0)) return gradients;
    shape = principal_axes(gradients.outer);
    isotropy *= 0.3;
    shape.values = shape.values.array().abs() / shape.values[0] + isotropy;
  }
}

Gradients refine_gradients(const Rows& sample, const RefineOptions& options, bool follow_mean,
                           IndexFit& fit) {
  const Design design = full_design(sample);
  const Index p = sample.features(), d = fit.basis.cols();
  const double n = sample.weights.sum();
  const bool pooled = p > most_unpooled_features && !sample.local_covariance;
  const double resolution =
      pooled ? options.resolution
             : std::min(options.resolution, affordable_resolution(design, sample.size(), d));
  Gradients gradients;
  HeldCells cells;
  StepLength length;
  fit.converged = false;
  for (Index iteration = 0; iteration < options.max_iterations && !fit.converged; ++iteration) {
    ++fit.iterations;
    const Matrix index = sample.index(fit.basis);
    cells.update(sample, index, options.bandwidth, resolution, fit);
    const Smoother smoother(index, sample.weights, *cells, fit.bandwidth, sample.adaptivity());
    gradients =
        pooled ? pooled_gradients(sample, smoother, fit.basis)
               : averages(index_gradients(sample, smoother, fit.basis), smoother.cell_weights());

    const Matrix leading = follow_mean ? orthonormal_in_order(gradients.mean)
                                       : principal_axes(gradients.outer, d).vectors;
    // The new span, with axes as close as possible to the old ones that the bandwidths belong to.
    const Matrix next = leading * nearest_orthonormal(leading.transpose() * fit.basis);
    const Matrix step = next - fit.basis;
    const double multiple = std::min(length.next(step, step), 1.5);
    const double typical_error = 0.3 * std::sqrt(static_cast<double>(p * d) / n);
    fit.converged = std::min(multiple, 1.0) * step.norm() <= options.tolerance * typical_error;
    fit.basis = fit.converged ? next : nearest_orthonormal(fit.basis + multiple * step);
    fit.information = next.transpose() * gradients.outer * next;
  }
  return gradients;
}

}  // namespace suffice
