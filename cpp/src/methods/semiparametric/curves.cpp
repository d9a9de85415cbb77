#include "methods/semiparametric/curves.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "engines/bandwidth.hpp"
#include "linalg/scaling.hpp"

namespace suffice {
namespace {

// Leave-one-out values of a fit. A plane through few rows can run far off, so each is held close
// to its local mean.
Vector held_values(const Smoother& smoother, const LocalFits& fits, const Matrix& column) {
  const Vector shares = smoother.outside_shares(fits);
  const Matrix residuals = smoother.residuals(fits, column);
  Vector values(column.rows());
  for (Index i = 0; i < values.size(); ++i) {
    const double mean = fits.mean(smoother.cells()[i], 0);
    values[i] = std::clamp(column(i, 0) - residuals(i, 0) / shares[i], mean - 1, mean + 1.5);
  }
  return values;
}

}  // namespace

Curves::Curves(const Smoother& narrow, const Matrix& values, bool covariance)
    : smoother(narrow.widened(std::sqrt(2.0))),
      wide(smoother.fit(values, covariance)),
      sharp(narrow.fit(values)) {
  sharp.extrapolate_from(wide);
  residuals = narrow.residuals(sharp, values);
}

void Curves::centre_again() { residuals = smoother.residuals(smoother.fit(residuals), residuals); }

Matrix Curves::slope_noise() const {
  const Index d = smoother.index().cols();
  return (2 * slope_overlap(0.5, d) - slope_overlap(1, d)) * smoother.slope_covariances(wide);
}

Vector Curves::variances() const {
  return smoother.local_means(
      Matrix(smoother.weights().cwiseProduct(residuals.rowwise().squaredNorm())));
}

Vector steadying_weights(const Smoother& smoother, const Vector& variances) {
  const double usual = 1.5 * rough_quantile(variances, smoother.cell_weights(), 0.75) + 1e-300;
  return usual / variances.array().max(usual);
}

double slope_overlap(double ratio, Index d) {
  return std::pow(1 + ratio, -static_cast<double>(d + 2) / 2);
}

double rough_quantile(const Vector& values, const Vector& weights, double share) {
  const Index step = values.size() / 4096 + 1;
  std::vector<std::pair<double, double>> some;
  double total = 0;
  for (Index i = 0; i < values.size(); i += step) {
    some.emplace_back(values[i], weights[i]);
    total += weights[i];
  }
  std::sort(some.begin(), some.end());
  double below = 0;
  for (const auto& entry : some) {
    below += entry.second;
    if (below >= share * total * (1 + 1e-9)) return entry.first;
  }
  return some.back().first;
}

Matrix log_sizes(const Vector& residuals, const Vector& weights) {
  const Vector sizes = residuals.cwiseAbs();
  const double floor =
      0.1 * rough_quantile(sizes, weights, 0.5) + 1e-3 * weights.dot(sizes) / weights.sum() + 1e-12;
  return (sizes.array() + floor).log().matrix();
}

// The logarithms give a start that no outlier moves. One scoring step of a gamma regression then
// recovers the efficiency that they lose.
LogScale::LogScale(const Smoother& smoother, const Vector& residuals) {
  const Vector& weights = smoother.weights();
  const Index d = smoother.index().cols();
  Matrix working = log_sizes(residuals, weights);
  const Vector first = held_values(smoother, smoother.fit(working), working);
  Vector ratios = (working.col(0) - first).array().min(2.3).exp();
  const double typical = weights.dot(ratios) / weights.sum();
  ratios = ratios.array() / typical - 1;
  working.col(0) = (first + ratios).array() + std::log(typical);

  const LocalFits fits = smoother.fit(working);
  at_rows = held_values(smoother, fits, working);
  at_anchors.resize(fits.anchors());
  slopes.resize(fits.anchors(), d);
  for (Index cell = 0; cell < fits.anchors(); ++cell) {
    const double mean = fits.mean(cell, 0);
    at_anchors[cell] =
        std::clamp(fits.value(cell, d, &smoother.anchors()(cell, 0), 0), mean - 1, mean + 1.5);
    for (Index a = 0; a < d; ++a) slopes(cell, a) = fits.slopes(cell)(a, 0);
  }
  const double variance = weights.dot(ratios.cwiseAbs2()) / weights.sum();
  noise = variance * slope_overlap(0.4, d) * smoother.slope_covariances(fits);
}

Vector best_stretch(const Rows& rows, const Matrix& index, const Matrix& column, double first) {
  const Vector reference = reference_bandwidth(index, rows.weights);
  return choose_bandwidth(index, standardised(column, rows.weights), rows.weights,
                          first * reference, curve_adaptivity, rows.units)
      .cwiseQuotient(reference);
}

Smoother stretched(const Smoother& other, const Vector& stretch, double adaptivity) {
  return {other.index(), other.weights(), other.cells(),
          reference_bandwidth(other.index(), other.weights()).cwiseProduct(stretch), adaptivity};
}

}  // namespace suffice
