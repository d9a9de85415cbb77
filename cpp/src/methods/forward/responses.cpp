#include "methods/forward/responses.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/random.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/forward/ranks.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

constexpr Index few_values = 12;
constexpr Index most_responses = 100;
constexpr Index most_covarying = 16;  // a local covariance of more responses is too noisy to help
constexpr Index most_projections = 16;

// The leading `count` principal components of the rows, with their own variances or, if `whiten`,
// equal ones. The variances sum to 1.
Matrix principal_components(Matrix values, const Vector& weights, Index count,
                            bool whiten = false) {
  const Vector shares = weights / weights.sum();
  values.rowwise() -= (shares.transpose() * values).eval();
  const Axes axes =
      principal_axes(product(values.transpose(), shares.asDiagonal() * values, {true}),
                     std::min<Index>(count, values.cols()));
  const Index kept = std::clamp<Index>((axes.values.array() > 1e-10 * axes.values[0]).count(), 1,
                                       axes.vectors.cols());
  const Vector variances = axes.values.head(kept).cwiseMax(1e-300);
  const Vector scales = whiten ? Vector((static_cast<double>(kept) * variances).cwiseInverse())
                               : Vector::Constant(kept, 1 / variances.sum());
  return product(values, axes.vectors.leftCols(kept) * scales.cwiseSqrt().asDiagonal());
}

// Row i is the table's row for the level of row i.
Matrix spread_over_rows(const Matrix& table, const RankLevels& levels) {
  const Index n = length(levels.of_row);
  require_memory(3.0 * static_cast<double>(n * table.cols()), "Holding the responses");
  Matrix result(n, table.cols());
  for_row_blocks(n, 4 * table.cols(), [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) result.row(i) = table.row(levels.of_row[i]);
  });
  return result;
}

void set_responses(Matrix responses, bool local_covariance, Rows& rows) {
  rows.responses = std::move(responses);
  rows.local_covariance = local_covariance && rows.responses.cols() <= most_covarying;
  rows.location = Matrix();
  rows.classes.clear();
  rows.scaled_y = false;
}

Matrix indicators(const RankLevels& levels) {
  return Matrix::Identity(levels.count(), levels.count());
}

Matrix class_responses(const RankLevels& levels) {
  return spread_over_rows(principal_components(indicators(levels), levels.shares, most_responses),
                          levels);
}

// More rows resolve more of the conditional distribution.
Index response_count(const Rows& rows) {
  return std::clamp<Index>(std::lround(2 * std::log10(rows.weights.sum())), 4, 8);
}

// How one column of y becomes responses: it is grouped into levels, which are then coded.
struct Coder {
  std::function<RankLevels(const Vector&)> group;
  Matrix (*code)(const RankLevels&, const Rows&);
};

Matrix density_responses(const RankLevels& levels, const Rows& rows) {
  constexpr Index centres = 25;
  constexpr double reach = 3, grid = 32;  // in standard deviations, and points within one
  const Vector scores = rank_scores(levels.mid_ranks()).cwiseMax(-4).cwiseMin(4);
  std::vector<Index> bin(levels.count());
  for (Index k = 0; k < levels.count(); ++k) bin[k] = std::lround(grid * scores[k]);
  const RankLevels binned = levels.merged(bin);
  const Eigen::ArrayXd at = rank_scores(binned.mid_ranks()).cwiseMax(-4).cwiseMin(4);
  const double width = std::max(0.45, 2 * std::pow(rows.weights.sum(), -0.2));
  Matrix table(binned.count(), centres);
  for (Index k = 0; k < centres; ++k) {
    const double centre = reach * (2 * static_cast<double>(k) / (centres - 1) - 1);
    table.col(k) = (-0.5 * ((at - centre) / width).square()).exp();
  }
  return spread_over_rows(principal_components(table, binned.shares, response_count(rows)), binned);
}

// Cumulative indicators span the same functions as plain ones, but their principal components come
// in order of smoothness, so a few of them stand for any number of slices.
Matrix slice_responses(const RankLevels& slices, const Rows& rows) {
  Matrix table = Matrix::Zero(slices.count(), std::max<Index>(slices.count() - 1, 1));
  double below = 0;
  for (Index edge = 0; edge + 1 < slices.count(); ++edge) {
    below += slices.shares[edge];
    table.col(edge).head(edge + 1).setConstant(
        std::pow(std::max(below * (1 - below), 1e-6), -0.25));
  }
  return spread_over_rows(principal_components(table, slices.shares, response_count(rows)), slices);
}

// The columns of y and some of their combinations, as rows. The distributions of all linear
// combinations determine the joint one, and a few suffice to find the directions.
Matrix projections(Index columns) {
  const Index pairs = columns * (columns - 1);
  Matrix result = Matrix::Identity(columns + std::min(pairs, most_projections), columns);
  Random random(0);
  for (Index k = columns; k < result.rows(); ++k) {
    if (pairs > most_projections) {
      for (Index j = 0; j < columns; ++j) result(k, j) = random.normal();
    } else {  // the sum and the difference of each pair
      const Index a = (k - columns) / (columns - 1), rest = (k - columns) % (columns - 1);
      const Index b = rest + (rest >= a);
      result(k, a) = 1;
      result(k, b) = a < b ? 1 : -1;
    }
  }
  return result;
}

void use_vector_coding(const Matrix& y, const Coder& coder, Rows& rows) {
  constexpr Index each = 4;
  const Matrix directions = projections(y.cols());
  require_memory(3.0 * static_cast<double>(y.rows() * each * directions.rows()),
                 "Holding the responses");
  Matrix scores(y.rows(), y.cols());
  for (Index j = 0; j < y.cols(); ++j) {
    const RankLevels levels = distinct_levels(y.col(j), rows.weights);
    scores.col(j) = spread_over_rows(rank_scores(levels.mid_ranks()), levels);
  }
  Matrix all = Matrix::Zero(y.rows(), each * directions.rows());
  for (Index k = 0; k < directions.rows(); ++k) {
    const Vector combined = scores * directions.row(k).transpose();
    const Matrix part = coder.code(coder.group(combined), rows);
    all.middleCols(each * k, std::min<Index>(each, part.cols())) =
        part.leftCols(std::min<Index>(each, part.cols()));
  }
  const Index count =
      std::min<Index>(std::max<Index>(most_covarying, 2 * y.cols()), 4 * y.cols() + 2);
  set_responses(principal_components(std::move(all), rows.weights, count), true, rows);
}

bool is_constant_within(const Matrix& y, const RankLevels& levels) {
  Vector some(levels.count());
  for (Index i = 0; i < y.rows(); ++i) some[levels.of_row[i]] = y(i, 0);
  return some(levels.of_row) == y.col(0);
}

void use_coding(const Matrix& y, const Coder& coder, Rows& rows) {
  if (y.cols() > 1) return use_vector_coding(y, coder, rows);
  const RankLevels levels = coder.group(y.col(0));
  if (levels.count() <= few_values && is_constant_within(y, levels)) {
    return set_responses(class_responses(levels), true, rows);
  }
  set_responses(coder.code(levels, rows), true, rows);
  // A location and a scale describe y only if it is close to continuous: two rows seldom tie.
  if (levels.shares.squaredNorm() >= 0.105) return;
  // The steps between slices would pass for noise of no width, so the location has exact ranks.
  const RankLevels values =
      is_constant_within(y, levels) ? levels : distinct_levels(y.col(0), rows.weights);
  rows.location = spread_over_rows(rank_scores(values.mid_ranks()), values);
}

void require_few_responses(Index count) {
  if (count <= most_responses) return;
  fail("y gives ", count, " responses to smooth, and the limit is ", most_responses,
       ". Reduce y first, for instance to its principal components.");
}

// Appends the products of `factor` with each monomial of y's columns from `first` onwards.
void add_monomials(const Matrix& y, const Vector& factor, Index first, Index degree,
                   std::vector<Vector>& monomials) {
  if (degree == 0) {
    monomials.push_back(factor);
    return require_few_responses(length(monomials));
  }
  for (Index j = first; j < y.cols(); ++j) {
    add_monomials(y, factor.cwiseProduct(y.col(j)), j, degree - 1, monomials);
  }
}

}  // namespace

void use_values(const Matrix& y, Rows& rows) {
  require_few_responses(y.cols());
  set_responses(response_scaling(y, rows.weights).apply(y), false, rows);
  rows.scaled_y = true;
}

void use_moments(const Matrix& y, const Matrix& residuals, Index highest, Rows& rows) {
  std::vector<Vector> monomials;
  for (Index j = 0; j < y.cols(); ++j) monomials.emplace_back(y.col(j));
  for (Index degree = 2; degree <= highest; ++degree) {
    add_monomials(residuals, Vector::Ones(rows.size()), 0, degree, monomials);
  }
  Matrix all(rows.size(), length(monomials));
  for (Index k = 0; k < all.cols(); ++k) all.col(k) = monomials[k];
  set_responses(
      principal_components(standardised(all, rows.weights), rows.weights, all.cols(), true), true,
      rows);
}

void use_classes(const Matrix& y, Rows& rows) {
  const RankLevels levels = distinct_levels(y.col(0), rows.weights);
  if (levels.count() <= most_responses) return set_responses(class_responses(levels), true, rows);
  if (2 * levels.count() > rows.size()) {
    fail("y has ", levels.count(), " classes in ", rows.size(),
         " distinct rows, and needs 2 rows a class. Merge rare classes or, if y is a measurement, "
         "use DMAVE on its numbers.");
  }
  rows.location = Matrix();
  rows.local_covariance = true;
  rows.classes.assign(levels.of_row.begin(), levels.of_row.end());
  code_by_class_means(rows);
}

void code_by_class_means(Rows& rows, Rows* held_out) {
  const Index n = rows.size(), p = rows.features();
  const Index count = 1 + *std::max_element(rows.classes.begin(), rows.classes.end());
  Matrix sums = Matrix::Zero(count, p);
  Vector masses = Vector::Constant(count, 1e-9);
  for_each_block({0, n}, block_size(p), [&](Range block) {
    for (Index i = block.begin; i < block.end; ++i) {
      sums.row(rows.classes[i]) += rows.weights[i] * rows.z.row(i).cast<double>();
      masses[rows.classes[i]] += rows.weights[i];
    }
  });
  const Matrix axes = principal_axes(gram(masses.cwiseSqrt().cwiseInverse().asDiagonal() * sums),
                                     std::min(p, most_covarying))
                          .vectors;
  sums = product(sums, axes);
  Matrix codes = rows.index(axes);
  for (Index i = 0; i < n; ++i) {
    const double weight = rows.weights[i], others = masses[rows.classes[i]] - weight;
    codes.row(i) =
        (sums.row(rows.classes[i]) - weight * codes.row(i)) / std::max(others, 1e-3 * weight);
  }
  Scaling scaling(codes, rows.weights);
  scaling.scale.setConstant(scaling.scale.norm());
  rows.responses = scaling.apply(codes);
  if (!held_out) return;
  codes.setZero(held_out->size(), axes.cols());
  for (Index i = 0; i < codes.rows(); ++i) {
    const Index label = held_out->classes[i];
    if (label < count) codes.row(i) = sums.row(label) / masses[label];
  }
  held_out->responses = scaling.apply(codes);
}

Matrix fixed_responses(const Rows& rows) {
  if (rows.classes.empty()) return rows.responses;
  Matrix codes(rows.size(), 8);
  for (Index i = 0; i < rows.size(); ++i) {
    Random random(0, static_cast<std::uint64_t>(rows.classes[i]));
    for (double& code : codes.row(i)) code = random.uniform();
  }
  return codes;
}

void use_densities(const Matrix& y, Rows& rows) {
  require_few_responses(y.cols());
  const auto group = [&](const Vector& values) { return distinct_levels(values, rows.weights); };
  use_coding(y, {group, density_responses}, rows);
}

void use_slices(const Matrix& y, Index n_slices, Rows& rows) {
  constexpr Index most_slices = 1000;
  // Slices can be thin, since only a few smooth combinations of them are fitted.
  if (n_slices == automatic) n_slices = std::clamp<Index>(rows.size() / 6, 12, 128);
  if (n_slices < 2 || n_slices > most_slices) {
    fail("n_slices must be between 2 and ", most_slices, ", but is ", n_slices, ".");
  }
  require_few_responses(y.cols());
  const auto group = [&](const Vector& values) {
    return slice_levels(values, rows.weights, n_slices);
  };
  use_coding(y, {group, slice_responses}, rows);
}

ResponseCoder::ResponseCoder(const Matrix& y, const Rows& rows) {
  if (rows.scaled_y) {
    scaling_ = response_scaling(y, rows.weights);
    return;
  }
  constexpr Index most_knots = 1024;
  const RankLevels levels = distinct_levels(y.col(0), rows.weights);
  std::vector<Index> row_of(levels.count()), chosen;
  for (Index i = 0; i < y.rows(); ++i) row_of[levels.of_row[i]] = i;
  // A value that many rows share is always a knot.
  double passed = 0;
  for (Index k = 0; k < levels.count(); ++k) {
    const bool all = levels.count() <= most_knots || !rows.classes.empty();
    const bool last = k + 1 == levels.count();
    passed += levels.shares[k];
    if (!all && k > 0 && !last && most_knots * (passed + levels.shares[k + 1]) < 1) continue;
    chosen.push_back(row_of[k]);
    passed = 0;
  }
  knots_ = to_std(y.col(0)(chosen));
  responses_ = rows.responses(chosen, Eigen::placeholders::all);
  if (rows.location.size() > 0) location_ = rows.location.col(0)(chosen);
}

std::pair<Matrix, Vector> ResponseCoder::operator()(const Sample& sample, Range rows,
                                                    const Index* source) const {
  const Index n = rows.size(), r = sample.responses, q = responses_.cols();
  Matrix y(n, r);
  for (Index i = 0; i < n; ++i) {
    const Index row = source ? source[rows.begin + i] : rows.begin + i;
    for (Index j = 0; j < r; ++j) y(i, j) = sample.y[row * r + j];
  }
  if (scaling_) return {scaling_->apply(y), Vector()};

  // The rows take each step of a binary search together, and without a branch.
  std::vector<Index> at(n);
  for (Index left = length(knots_); left > 1; left -= left / 2) {
    const Index half = left / 2;
    for (Index i = 0; i < n; ++i) at[i] += half * (knots_[at[i] + half - 1] < y.data()[i]);
  }
  Matrix responses(n, q);
  Vector location(location_.size() > 0 ? n : 0);
  for (Index i = 0; i < n; ++i) responses.row(i) = responses_.row(at[i]);
  for (Index i = 0; i < location.size(); ++i) {
    const Index k = std::max<Index>(at[i], 1);
    const double share = (y.data()[i] - knots_[k - 1]) / (knots_[k] - knots_[k - 1]);
    location[i] =
        location_[k - 1] + std::clamp(share, 0.0, 1.0) * (location_[k] - location_[k - 1]);
  }
  return {std::move(responses), std::move(location)};
}

Matrix soft_classes(const Matrix& y, const Vector& weights, bool classes) {
  const RankLevels levels = distinct_levels(y.col(0), weights);
  if (classes || levels.count() <= few_values) return spread_over_rows(indicators(levels), levels);
  const Index bins = std::clamp<Index>(std::lround(3 * std::pow(weights.sum(), 0.2)), 4, 12);
  const Eigen::ArrayXd at = levels.mid_ranks() * static_cast<double>(bins - 1);
  Matrix table(levels.count(), bins);
  for (Index k = 0; k < bins; ++k) table.col(k) = (1 - (at - static_cast<double>(k)).abs()).max(0);
  return spread_over_rows(table, levels);
}

}  // namespace suffice
