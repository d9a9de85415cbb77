#include "methods/envelopes/joint.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engines/row_blocks.hpp"
#include "linalg/graded.hpp"
#include "linalg/panel.hpp"
#include "linalg/spectrum.hpp"

namespace suffice {
namespace {

// Shares of a variable's variance: below the first, a residual variance is taken from the residuals
// themselves. An exact fit, whose likelihood has no bound, counts as one that leaves the second.
constexpr double trusted_share = 1e-5, least_share = 1e-18;

Whitening whiten_predictors(const Sample& sample, std::string_view method) {
  if (!sample.classes.empty()) {
    fail(method, " needs a numeric y, but y holds labels. LogisticEnvelope takes two classes.");
  }
  return whiten(sample, method);
}

[[noreturn]] void fail_on_rows(const Sample& sample, std::string_view method) {
  fail<InsufficientData>(
      method,
      " needs more rows than X and y have columns together, but has n_samples=", sample.mass.count,
      " for ", sample.cols(), " and ", sample.responses,
      " columns. Reduce the columns first, or use a method for wide data such as PLS.");
}

Whitening whiten_responses(const Sample& sample, std::string_view method) {
  const Index r = sample.responses;
  if (sample.mass.count <= r + 1) fail_on_rows(sample, method);
  Vector least = Vector::Constant(r, std::numeric_limits<double>::infinity()), most = -least;
  for (Index i = 0; i < sample.rows(); ++i) {
    if (sample.weight(i) == 0) continue;
    least = least.cwiseMin(Eigen::Map<const Vector>(sample.y + i * r, r));
    most = most.cwiseMax(Eigen::Map<const Vector>(sample.y + i * r, r));
  }
  const Vector range = most - least;
  if (!(range.array() > 1e-14 * most.array().abs()).any()) fail<InsufficientData>("y is constant.");
  for (Index j = 0; j < r; ++j) {
    if (range(j) == 0 || (range(j) > 1e-90 && range(j) < 1e90)) continue;
    fail("Column ", j, " of y spans ", range(j), ", outside 1e-90 to 1e90. Rescale it.");
  }
  Sample responses = sample;
  responses.x = MatrixView(sample.y, sample.rows(), r);
  return whiten(responses, method);
}

// Sums body(zx, zy, centred y, sums) over blocks of rows, each times the root of its weight's
// share.
template <class Body>
Matrix weighted_sum(const Sample& sample, const JointFit& fit, Index height, Index width,
                    Body body) {
  const Index p = sample.cols(), r = sample.responses;
  const RowReader x(sample.x, fit.x.mean()), y({sample.y, sample.rows(), r}, fit.y.mean());
  return sum_row_blocks(sample.rows(), (p + r) * (p + r) / 8 + 16, height, width,
                        [&](Index begin, Index end, Matrix& sums) {
                          Vector roots(end - begin);
                          for (Index i = begin; i < end; ++i) {
                            roots(i - begin) = std::sqrt(sample.weight(i) / sample.mass.weight);
                          }
                          Matrix xs(end - begin, p), ys(end - begin, r);
                          x.read({begin, end}, xs, nullptr, roots.data());
                          y.read({begin, end}, ys, nullptr, roots.data());
                          body(product(xs, fit.x.map(), {false, fit.x.band()}),
                               product(ys, fit.y.map(), {false, fit.y.band()}), ys, sums);
                        });
}

}  // namespace

JointFit::JointFit(const Sample& sample, bool forward, std::string_view method)
    : x(whiten_predictors(sample, method)), y(whiten_responses(sample, method)) {
  const Index p = x.rank(), q = y.rank(), r = sample.responses;
  if (sample.mass.count <= p + q) fail_on_rows(sample, method);
  // Whitening is good to 1e-10 only, so the two covariances are measured again.
  Matrix sums =
      weighted_sum(sample, *this, p + q, p + q + r,
                   [&](const Matrix& zx, const Matrix& zy, const Matrix& ys, Matrix& total) {
                     add_product(total.block(0, 0, p, p), zx.transpose(), zx, 1, {true});
                     add_product(total.block(0, p, p, q), zx.transpose(), zy);
                     add_product(total.block(p, p, q, q), zy.transpose(), zy, 1, {true});
                     add_product(total.block(p, p + q, q, r), zy.transpose(), ys);
                   });
  mirror_upper(sums.leftCols(p + q));
  const Index given = forward ? p : q, fitted = p + q - given;
  const Index at_given = forward ? 0 : p, at_fitted = forward ? p : 0;
  const auto solved = [&](Index at, Index size, const Matrix& right) {
    return Matrix(2 * right - product(sums.block(at, at, size, size), right));
  };
  loadings = solved(p, q, sums.block(p, p + q, q, r)).transpose();
  const Matrix cross = sums.block(at_given, at_fitted, given, fitted);
  slopes = solved(at_given, given, cross);

  const Spectrum spectrum(sums.block(at_fitted, at_fitted, fitted, fitted) -
                          product(cross.transpose(), slopes, {true}));
  Matrix axes = spectrum.vectors(fitted);
  Vector variances = spectrum.values();
  if (variances.minCoeff() < trusted_share) {
    const Matrix columns = axes.transpose();
    const auto add = [&](const Matrix& zx, const Matrix& zy, const Matrix&, Matrix& total) {
      const Matrix residuals =
          product(Matrix((forward ? zy : zx) - product(forward ? zx : zy, slopes)), columns);
      add_product(total, residuals.transpose(), residuals);
    };
    Matrix covariance = weighted_sum(sample, *this, fitted, fitted, add);
    diagonalise(covariance, axes, 1e-13);
    variances = covariance.diagonal().cwiseMax(least_share);
  }
  residual_root = axes.transpose() * variances.cwiseSqrt().asDiagonal();
}

}  // namespace suffice
