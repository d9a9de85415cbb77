#include "suffice/training_region.hpp"

#include "base/sample.hpp"
#include "engines/row_blocks.hpp"
#include "engines/subsets.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "linalg/spectrum.hpp"
#include "suffice/wide.hpp"
#include "validation/copies.hpp"

namespace suffice {
namespace {

constexpr Index most_axes = 20;
constexpr Index most_densified = 5'000'000;  // values of a sparse X
constexpr double least_share = 1e-10;  // of the whole variance, below which it may be rounding

// At most `most` of the rows of positive weight.
std::vector<Index> region_rows(Index rows, Index cols, const MatrixView& weights, Index most) {
  if (weights.cols() > 0 && weights.rows() != rows)
    fail("sample_weight needs one value for each of X's ", rows, " rows.");
  std::vector<Index> present;
  for (Index i = 0; i < rows; ++i) {
    if (weights.cols() == 0 || weights(i, 0) > 0) present.push_back(i);
  }
  if (present.empty() || cols == 0) fail("X has no columns, or no rows of positive weight.");
  // The eigenproblem has the order of the lesser of the rows and the columns.
  return spread_among(std::move(present), std::min<Index>(cols > 500 ? 500 : 4000, most), 0);
}

// `rows` holds the chosen rows of X.
TrainingRegion region_of(const Matrix& rows, const MatrixView& weights,
                         const std::vector<Index>& chosen) {
  Vector shares = Vector::Ones(rows.rows());
  for (Index i = 0; weights.cols() > 0 && i < rows.rows(); ++i) shares[i] = weights(chosen[i], 0);
  shares /= shares.sum();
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

}  // namespace

TrainingRegion fit_training_region(const MatrixView& x, const MatrixView& weights,
                                   const Context& context) {
  const ContextScope scope(context);
  const std::vector<Index> chosen = region_rows(x.rows(), x.cols(), weights, x.rows());
  Matrix rows(length(chosen), x.cols());
  for (Index j = 0; j < x.cols(); ++j) {
    const Column column = x.column(j);
    for (Index i = 0; i < rows.rows(); ++i) rows(i, j) = column[chosen[i]];
  }
  if (!all_finite(rows.data(), rows.size())) fail_on_values(x, "X");
  return region_of(rows, weights, chosen);
}

TrainingRegion fit_training_region(const SparseView& x, const MatrixView& weights,
                                   const Context& context) {
  const ContextScope scope(context);
  check_structure(x);
  const Index most = std::max<Index>(most_densified / std::max<Index>(x.cols, 1), 8);
  const std::vector<Index> chosen = region_rows(x.rows, x.cols, weights, most);
  std::vector<Index> place(x.rows, -1);
  for (Index i = 0; i < length(chosen); ++i) place[chosen[i]] = i;
  Matrix rows = Matrix::Zero(length(chosen), x.cols);
  for (Index j = 0; j < x.cols; ++j) {
    for (Index k = x.starts[j]; k < x.starts[j + 1]; ++k) {
      if (const Index i = place[x.row_of[k]]; i >= 0) rows(i, j) = x.values[k];
    }
  }
  if (!all_finite(rows.data(), rows.size())) fail("X contains NaN or infinity.");
  return region_of(rows, weights, chosen);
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
