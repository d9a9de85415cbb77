#include "methods/inverse/forward_check.hpp"

#include <complex>
#include <tuple>

#include "engines/significance.hpp"
#include "engines/smoother.hpp"
#include "engines/subsets.hpp"
#include "engines/white_rows.hpp"
#include "linalg/bases.hpp"
#include "linalg/positive_definite.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/forward/dimension.hpp"
#include "methods/forward/responses.hpp"
#include "methods/inverse/analysis.hpp"

namespace suffice {
namespace {

// These bound the time. A smoother fades beyond the last, and needs some rows to begin with.
constexpr Index most_rows = 100'000, most_columns = 100, most_paired = 5, most_directions = 5;
constexpr Index least_rows = 60, rows_per_column = 10;
// A normal score that chance passes once in a thousand samples.
constexpr double alarm_score = 3.1;
constexpr double well_apart = 0.25;  // the share of a score's variance that lies between classes

// At most `most` of the rows of positive weight.
std::vector<Index> some_rows(const Sample& sample, Index most) {
  return spread_among(counted_rows(sample), most, 0);
}

// By their distance from the mean, so that folds depend neither on the order given nor on units.
std::vector<Index> outwards(const Standardized& z, std::vector<Index> chosen) {
  const WhiteRows rows(*z.sample, z.whitening, chosen);
  std::vector<std::tuple<float, double, Index>> keys;
  for (Index i = 0; i < rows.size(); ++i)
    keys.emplace_back(static_cast<float>(rows.z.row(i).squaredNorm()), rows.y(i, 0), chosen[i]);
  std::sort(keys.begin(), keys.end());
  for (Index i = 0; i < rows.size(); ++i) chosen[i] = std::get<Index>(keys[i]);
  return chosen;
}

// With weights that undo unequal chances.
WhiteRows white_rows(const Standardized& z, std::vector<Index> chosen) {
  WhiteRows rows(*z.sample, z.whitening, std::move(chosen));
  for (Index i = 0; z.chances && i < rows.size(); ++i) rows.weights(i) /= z.chances[rows.index[i]];
  rows.shares = rows.weights / rows.weights.sum();
  return rows;
}

bool has_classes(const Standardized& z) {
  return !z.slices.empty() && std::all_of(z.slices.begin(), z.slices.end(),
                                          [](const Bin& slice) { return slice.single_valued(); });
}

// Centres the columns and makes them white. Returns the matrix that did the latter.
Matrix whiten_in_place(Matrix& values, const Vector& shares) {
  values.rowwise() -= product(shares.transpose(), values).row(0);
  const Matrix covariance = gram(shares.cwiseSqrt().asDiagonal() * values);
  const Matrix map = inverse_cholesky(covariance, Vector::Constant(values.cols(), 1e-10)).whitener;
  values = product(values, map);
  return map;
}

// The mean in each slice of some values at the rows; 0 for a slice that has none of the rows.
Matrix slice_means(const Standardized& z, const WhiteRows& rows, const Matrix& values) {
  Matrix sums = Matrix::Zero(z.slice_count(), values.cols());
  Vector shares = Vector::Constant(z.slice_count(), 1e-300);
  for (Index i = 0; i < rows.size(); ++i) {
    const Index h = (*z.slice_of)(rows.index[i]);
    sums.row(h) += rows.shares(i) * values.row(i);
    shares(h) += rows.shares(i);
  }
  return shares.cwiseInverse().asDiagonal() * sums;
}

// Whether the scores have heavier tails than normal ones, for which |u|^4 has the mean k (k + 2)
// and the variance 8 k (k + 2) once they are white (Mardia 1970).
bool has_heavy_tails(Matrix scores, const Vector& shares) {
  whiten_in_place(scores, shares);
  const auto normal = static_cast<double>(scores.cols() * (scores.cols() + 2));
  const double excess = shares.dot(scores.rowwise().squaredNorm().cwiseAbs2()) - normal;
  return excess > alarm_score * std::sqrt(8 * normal * shares.squaredNorm());
}

// An analysis of variance of the rows' log distances from their class's mean (Levene 1960).
bool has_one_spread(const Standardized& z, const WhiteRows& rows, Matrix residuals) {
  whiten_in_place(residuals, rows.shares);
  const Matrix distances =
      standardised(Matrix(residuals.rowwise().squaredNorm().array().log1p()), rows.shares);
  const Vector means = slice_means(z, rows, distances);
  // A class's mean has the variance sum(shares^2) / sum(shares)^2 over its rows.
  Matrix sums = Matrix::Zero(means.size(), 2);
  for (Index i = 0; i < rows.size(); ++i)
    sums.row((*z.slice_of)(rows.index[i])) +=
        rows.shares(i) * Eigen::RowVector2d(1, rows.shares(i));
  const double statistic =
      ((means.array() * sums.col(0).array()).square() / sums.col(1).array().max(1e-300)).sum();
  const auto freedom = static_cast<double>(means.size() - 1);
  return normal_score(statistic / freedom, 2 / freedom) < alarm_score;
}

// Whether the scores seem elliptical and, for second moments, of constant variance: over all rows
// or, since normal classes meet the conditions too, within the classes.
bool meets_conditions(const Standardized& z, const Matrix& directions) {
  const double size = z.moments.mass.size();
  const Index read = std::clamp<Index>(z.sample->rows() / 16, 1100, 16'384);
  const WhiteRows rows = white_rows(z, some_rows(*z.sample, read));
  const Index count = std::min<Index>(directions.rows(), most_paired);
  Matrix scores = product(rows.z, Matrix(directions.topRows(count).transpose()));
  if (has_uniform_angles(scores, rows.shares, size)) {
    return z.method.evidence == Evidence::first || has_classes(z) ||
           !has_heavy_tails(scores, rows.shares);
  }
  if (!has_classes(z) || 4 * z.slice_count() >= rows.size()) return false;
  const Matrix means = slice_means(z, rows, scores);
  for (Index i = 0; i < rows.size(); ++i) scores.row(i) -= means.row((*z.slice_of)(rows.index[i]));
  // Thin slices of a bent X look round too, but differ in spread. Up to three classes are not thin,
  // and for a method of second moments such a difference is the signal.
  const bool may_differ = z.slice_count() <= 3 || z.method.evidence != Evidence::first;
  return has_uniform_angles(scores, rows.shares, size) &&
         (may_differ || has_one_spread(z, rows, scores));
}

// The slice means, on all the rows, of the index and of the counted scores v that it leaves, beside
// those of E(v | index) on the rows at hand. If the index suffices, the last two agree.
struct MeansGivenIndex {
  MeansGivenIndex(const Standardized& z, const WhiteRows& rows, const Matrix& counted,
                  const Matrix& directions)
      : rest(counted - product(counted, gram(directions))),
        of_index(product(z.weighted_means(), Matrix(directions.transpose()))),
        observed(product(z.weighted_means(), Matrix(rest.transpose()))) {
    const Matrix index = product(rows.z, Matrix(directions.transpose()));
    const Matrix scores = product(rows.z, Matrix(rest.transpose()));
    const Vector weights = in_effective_rows(rows.weights);
    const Vector bandwidth = reference_bandwidth(index, weights);
    const RowCells cells = cell_tree_for(index, weights, bandwidth).assign(index);
    const Smoother smoother(index, weights, cells, bandwidth, 0.5);
    Matrix fitted = scores - smoother.residuals(smoother.fit(scores), scores);
    // Its linear part is known to be 0.
    Matrix white = index;
    whiten_in_place(white, rows.shares);
    fitted.rowwise() -= product(rows.shares.transpose(), fitted).row(0);
    fitted -= product(white, product(white.transpose(), rows.shares.asDiagonal() * fitted));
    misfit = observed - z.shares().cwiseSqrt().asDiagonal() * slice_means(z, rows, fitted);
    variance = (rows.shares.asDiagonal() * fitted).squaredNorm();
  }

  Matrix rest, of_index, observed, misfit;
  double variance;  // of a mean of the fitted values
};

// Whether the shape of X accounts for those means, to within half or within noise. This keeps a
// direction that is real but too faint, or too rare a class, to lower a held-out loss.
bool explains_means(const Standardized& z, const WhiteRows& rows, const Matrix& counted,
                    Matrix directions) {
  const Index d = directions.rows(), contrasts = z.slice_count() - 1 - d;
  if (contrasts <= 0) return true;
  orthonormalize_rows(directions);
  MeansGivenIndex means(z, rows, counted, directions);
  const bool partial = rows.size() < z.moments.mass.count;
  if (partial) {
    // An index from few rows may lean towards a faint direction, and so bend it. A Gauss-Newton
    // step on the means of all the rows undoes that, damped where those hardly show the index.
    Matrix normal = gram(means.of_index);
    normal.diagonal().array() += static_cast<double>(contrasts) * rows.shares.squaredNorm();
    directions +=
        product(PositiveDefinite(normal).solve(product(means.of_index.transpose(), means.misfit)),
                means.rest);
    orthonormalize_rows(directions);
    means = {z, rows, counted, directions};
  }
  // What moves with the index's own slice means may be an error in the index, and is left out.
  const Matrix along = orthonormal_in_order(means.of_index);
  const auto beyond_index = [&](const Matrix& values) {
    return values.squaredNorm() - product(along.transpose(), values).squaredNorm();
  };
  const double size = z.moments.mass.size(), left = beyond_index(means.misfit);
  const auto freedom = static_cast<double>(contrasts * (z.whitening.rank() - d));
  const double noise =
      freedom / size + (partial ? static_cast<double>(contrasts) * means.variance : 0);
  return left - noise < beyond_index(means.observed) / 4 ||
         !significant(freedom * left / noise, freedom, size);
}

// DMAVE's directions, or MAVE's for a method of the mean, within the span of `space`.
// There are directions only if they are fewer than those counted, or as many and clearly better.
Matrix forward_directions(const Standardized& z, const WhiteRows& white, const Matrix& space,
                          const Matrix& counted) {
  const Index most = std::min<Index>(counted.rows(), most_directions);
  const Listing listing(white.sample());
  const auto listed = [&](const Matrix& values) {
    return listing.source.empty() ? values
                                  : Matrix(values(listing.source, Eigen::placeholders::all));
  };
  Matrix scores = product(white.z, Matrix(space.transpose()));
  const Matrix map = whiten_in_place(scores, white.shares);
  Rows rows;
  rows.z = listed(scores).cast<float>();
  rows.weights = in_effective_rows(listing.weights).cwiseMax(1e-100);
  rows.units = listing.units;
  if (rows.weights.sum() < least_rows || rows.features() < most) return {};
  const bool of_mean = z.method.response == Method::Response::numeric && z.method.needs.degree < 2;
  (z.categorical ? use_classes : of_mean ? use_values : use_densities)(listed(white.y), rows);

  Search search(rows, 0);
  ChosenDimension chosen = choose_dimension(search, most);
  // Near the smoother's limit, a loss that stops falling does not show that no more are needed.
  const bool faded = counted.rows() >= most_directions && chosen.dimension >= most_directions - 1;
  if (chosen.dimension == 0 || faded) return {};
  if (chosen.dimension == counted.rows()) {
    // Classes that are well apart can be told apart along many subspaces.
    if (has_classes(z)) return {};
    const Matrix own = nearest_orthonormal(
        product(scores.transpose(),
                white.shares.asDiagonal() * product(white.z, Matrix(counted.transpose()))));
    if (loss_excess(rows, own, chosen.fit.basis) < alarm_score) return {};
  }
  refine(rows, {}, chosen.fit);
  to_principal_axes(chosen.fit);
  return product(product(map, chosen.fit.basis).transpose(), space);
}

}  // namespace

// Two white scores of an elliptical law have a uniform angle t, whatever the tails are, and then
// 2n |mean exp(imt)|^2 is chi-square on 2 degrees of freedom (Rayleigh's test). Whitening has used
// up m = 2.
bool has_uniform_angles(Matrix scores, const Vector& shares, double size) {
  whiten_in_place(scores, shares);
  double squares = 0, freedom = 0;
  for (Index a = 0; a < std::min<Index>(scores.cols(), most_paired); ++a) {
    for (Index b = 0; b < a; ++b, freedom += 6) {
      std::complex<double> first, third, fourth;
      for (Index i = 0; i < scores.rows(); ++i) {
        const std::complex<double> point(scores(i, a), scores(i, b));
        const std::complex<double> turn = point / std::sqrt(std::norm(point) + 1e-300);
        const std::complex<double> twice = turn * turn;
        first += shares(i) * turn;
        third += shares(i) * twice * turn;
        fourth += shares(i) * twice * twice;
      }
      squares += std::norm(first) + std::norm(third) + std::norm(fourth);
    }
  }
  const double statistic = 2 * squares / shares.squaredNorm();
  return freedom == 0 || !significant(statistic, freedom, size);
}

Choice checked_forward(const Standardized& all, const KeptRows& kept, Choice counted,
                       bool suspect) {
  if (counted.dimension < 2) return counted;
  const KeptView view(all, kept);
  const Standardized& z = all.sample ? all : view.z;
  if (!z.sample || z.sample->mass.size() < least_rows) return counted;
  if (!suspect && meets_conditions(z, counted.directions)) return counted;

  // Classes that lie well apart along more directions than a forward fit gives are spared its time.
  if (has_classes(z) && counted.dimension >= most_directions &&
      Spectrum::of_factor(z.weighted_means()).values()(most_directions - 1) > well_apart)
    return counted;

  const WhiteRows rows = white_rows(z, outwards(z, some_rows(*z.sample, most_rows)));
  const Matrix leading = counted.directions.topRows(std::min(counted.dimension, most_columns));
  // The true directions need not lie among those counted, so all are searched if that can be done.
  const Index rank = z.whitening.rank();
  const bool whole = rank <= most_columns && rows.size() >= rows_per_column * rank;
  Matrix found;
  try {
    found = forward_directions(z, rows, whole ? Matrix::Identity(rank, rank) : leading, leading);
  } catch (const InvalidArgument&) {
    // The smoother cannot take this y: it has too many columns, or too few rows a class.
  }
  if (found.rows() == 0 || !explains_means(z, rows, leading, found)) return counted;
  return {found, found.rows(), true};
}

std::optional<Reduction> forward_instead_of(const Matrix& directions, const MomentOptions& like,
                                            const Data& data, bool suspect) {
  std::optional<Analysis> analysis;
  try {
    analysis.emplace(like, data);
  } catch (const InvalidArgument&) {
    return {};  // the caller takes rows that a moment method refuses, as for their wild cells
  }
  Matrix counted = product(directions, analysis->covariances());
  orthonormalize_rows(counted);
  const Choice choice = checked_forward(analysis->z(), {}, {counted, counted.rows()}, suspect);
  if (!choice.forward) return {};
  return analysis->z().whitening.reduction(choice.directions, Vector(), choice.dimension);
}

}  // namespace suffice
