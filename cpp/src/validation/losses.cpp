// Squared error in predicting functions of y. Cosines of y's rank make it a proper scoring rule for
// the whole conditional distribution, which no outlier can rule. They are weighted by 1 / k,
// between the ranked probability score (1 / k^2), which hardly sees a change of spread, and the
// quadratic score (1), which is noisy.
#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "base/sample.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "suffice/validation.hpp"

namespace suffice {
namespace {

constexpr Index few_values = 12, most_indicators = 64, cosines = 6, combinations = 8;

// The position of each value among the distinct ones, and their weights.
struct Levels {
  Levels(const Vector& values, const Vector& weights) : of_row(values.size()) {
    std::vector<std::pair<double, Index>> sorted;
    for (Index i = 0; i < values.size(); ++i) {
      if (weights[i] > 0) sorted.emplace_back(values[i], i);
    }
    std::sort(sorted.begin(), sorted.end());
    for (Index k = 0; k < length(sorted); ++k) {
      if (k == 0 || sorted[k].first != sorted[k - 1].first) shares.push_back(0);
      of_row[sorted[k].second] = length(shares) - 1;
      shares.back() += weights[sorted[k].second];
    }
  }

  Vector ranks() const { return mid_ranks(to_matrix(shares))(of_row); }

  std::vector<Index> of_row;
  std::vector<double> shares;
};

// Very many classes get random signs in place of indicators. The distances between them, and so the
// loss, stay nearly the same (Achlioptas 2003), and the cost no longer grows.
Matrix indicators(const Levels& levels) {
  const Index count = length(levels.shares);
  Matrix codes = Matrix::Identity(count, count == 2 ? 1 : std::min(count, most_indicators));
  Random random(0);
  for (Index k = 0; count > most_indicators && k < codes.size(); ++k) {
    codes.data()[k] = random.bits() & 1;
  }
  return codes(levels.of_row, Eigen::placeholders::all);
}

Matrix rank_cosines(const Matrix& ranks, Index count) {
  Matrix result(ranks.rows(), ranks.cols() * count);
  for (Index i = 0; i < ranks.rows(); ++i) {
    for (Index j = 0; j < ranks.cols(); ++j) {
      // cos(k a) = 2 cos(a) cos((k - 1) a) - cos((k - 2) a)
      const double first = std::cos(3.141592653589793 * ranks(i, j));
      double before = 1, now = first;
      for (Index k = 1; k <= count; ++k) {
        result(i, (k - 1) * ranks.cols() + j) = now / std::sqrt(static_cast<double>(k));
        before = std::exchange(now, 2 * first * now - before);
      }
    }
  }
  return result;
}

Matrix distribution_functions(const Matrix& y, const Vector& shares, bool classes) {
  const Index r = y.cols();
  if (r == 1) {
    const Levels levels(y.col(0), shares);
    if (classes || length(levels.shares) <= few_values) return indicators(levels);
    return rank_cosines(levels.ranks(), cosines);
  }
  // The distributions of combinations of the columns determine their dependence.
  Matrix ranks(y.rows(), r + combinations);
  Random random(0);
  for (Index j = 0; j < r; ++j) ranks.col(j) = Levels(y.col(j), shares).ranks();
  for (Index j = r; j < ranks.cols(); ++j) {
    Vector mixed = Vector::Zero(y.rows());
    for (Index k = 0; k < r; ++k) mixed += random.normal() * ranks.col(k);
    ranks.col(j) = Levels(mixed, shares).ranks();
  }
  return rank_cosines(ranks, cosines / 2);
}

}  // namespace

Array loss_responses(const MatrixView& y, const MatrixView& weights, bool classes,
                     bool distribution) {
  const Sample sample({y, y, weights});
  Vector shares(y.rows());
  for (Index i = 0; i < y.rows(); ++i) shares[i] = sample.weight(i) / sample.mass.weight;
  Matrix values = classes || distribution ? distribution_functions(to_matrix(y), shares, classes)
                                          : standardised(to_matrix(y), shares);
  values.rowwise() -= Vector(values.row(0)).transpose();  // so that a constant becomes exactly 0
  values.rowwise() -= product(shares.transpose(), values).row(0);
  const double variance = shares.dot(values.rowwise().squaredNorm());
  if (variance > 0) values /= std::sqrt(variance);
  return to_array(values);
}

}  // namespace suffice
