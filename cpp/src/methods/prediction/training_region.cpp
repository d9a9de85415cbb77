#include "suffice/training_region.hpp"

#include "base/sample.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "linalg/spectrum.hpp"

namespace suffice {
namespace {

constexpr Index most_axes = 20;
constexpr double least_share = 1e-10;  // of the whole variance, below which it may be rounding

// Some rows of positive weight, and those weights.
std::pair<Matrix, Vector> sample_of(const MatrixView& x, const MatrixView& weights) {
  if (weights.cols() > 0 && weights.rows() != x.rows())
    fail("sample_weight needs one value for each of X's ", x.rows(), " rows.");
  std::vector<Index> present;
  for (Index i = 0; i < x.rows(); ++i) {
    if (weights.cols() == 0 || weights(i, 0) > 0) present.push_back(i);
  }
  if (present.empty() || x.cols() == 0) fail("X has no columns, or no rows of positive weight.");
  // The eigenproblem has the order of the lesser of the rows and the columns.
  const Index count = std::min<Index>(length(present), x.cols() > 500 ? 500 : 4000);
  const std::vector<Index> chosen = spread_rows(length(present), count, 0);
  Matrix rows(count, x.cols());
  Vector shares = Vector::Ones(count);
  for (Index j = 0; j < x.cols(); ++j) {
    const Column column = x.column(j);
    for (Index i = 0; i < count; ++i) rows(i, j) = column[present[chosen[i]]];
  }
  if (!all_finite(rows.data(), rows.size())) fail_on_values(x, "X");
  for (Index i = 0; weights.cols() > 0 && i < count; ++i)
    shares[i] = weights(present[chosen[i]], 0);
  return {std::move(rows), shares / shares.sum()};
}

}  // namespace

TrainingRegion fit_training_region(const MatrixView& x, const MatrixView& weights,
                                   const Context& context) {
  const ContextScope scope(context);
  const auto [rows, shares] = sample_of(x, weights);
  const Scaling scaling(rows, shares);
  const Matrix z = shares.cwiseSqrt().asDiagonal() * scaling.apply(rows);
  // Axes fit their own rows too well, so every fourth row is kept back to measure the variances.
  std::vector<Index> fitted, kept;
  for (Index i = 0; i < z.rows(); ++i) (i % 4 == 3 ? kept : fitted).push_back(i);
  const Spectrum spectrum = Spectrum::of_factor(z(fitted, Eigen::placeholders::all));
  const double least = least_share * std::max(z.squaredNorm(), 1.0);
  const Index k =
      std::min<Index>({most_axes, z.rows() / 8, (spectrum.values().array() > least).count()});
  const Matrix axes = k > 0 ? spectrum.vectors(k) : Matrix(0, z.cols());
  if (kept.empty()) kept = fitted;
  const Matrix held = z(kept, Eigen::placeholders::all) / std::sqrt(shares(kept).sum());
  const Vector variances = product(held, Matrix(axes.transpose())).colwise().squaredNorm();
  return {to_std(scaling.centre), to_std(scaling.scale), to_array(axes),
          to_std(variances.cwiseMax(least)), std::max(held.squaredNorm() - variances.sum(), least)};
}

std::vector<double> distances(const TrainingRegion& region, const MatrixView& x,
                              const Context& context) {
  const ContextScope scope(context);
  std::vector<double> values(x.rows());
  for_row_blocks(x.rows(), x.cols() * (region.axes.rows + 4),
                 [&](Index begin, Index end) { region.distances(x, begin, end, &values[begin]); });
  return values;
}

}  // namespace suffice
