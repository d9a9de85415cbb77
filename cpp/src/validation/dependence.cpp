// A permutation test that y depends on X.
//
// For a feature f of x and a centred response r, the statistic is (sum_i w_i r_i f_i)^2 over its
// variance. Permutation makes the test exact for exchangeable units, however skewed or wide X is.
// Each family of features sees one kind of dependence, and the most extreme one counts.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "base/random.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/panel.hpp"
#include "linalg/scaling.hpp"
#include "suffice/wide.hpp"
#include "validation/copies.hpp"

namespace suffice {
namespace {

// These bound the cost, not the level.
constexpr Index most_responses = 8, most_whitened = 512, most_multiplied = 64;
constexpr double most_observations = 1 << 18, work_budget = 1e9, product_budget = 2e7;

// The rows that take part: copies are merged, and frequencies are listed one by one.
struct Listed {
  std::vector<Index> rows;
  Units units;
};

Listed list_observations(const Units& units, std::uint64_t seed) {
  if (!units.frequencies()) {
    const Units merged = units.reweighted(units.merged_weights());
    std::vector<Index> rows = merged.observations();
    return {rows, merged.take(rows)};
  }
  const double fraction = std::max<double>(most_observations, units.count()) / units.size();
  std::vector<Index> rows =
      (fraction < 1 ? units.reweighted(units.subsample(fraction, seed)) : units).observations();
  return {rows, Units(std::vector<double>(rows.size(), 1.0), {})};
}

// For many responses at once: each has a row for each feature and a column for each response.
struct Sums {
  Matrix cross;
  // The sum of the squared terms keeps the level where y's spread alone varies with x. It is too
  // small if a rare feature happens to miss a rare class, so its mean under independence is a
  // floor.
  Matrix variances;
};

// The families: standardised columns, which are all that a very wide X allows; their squares;
// whitened columns; and the products of those. Squares are bounded, or a few rows would rule them.
class DenseFeatures {
 public:
  DenseFeatures(const MatrixView& x, const std::vector<Index>& rows)
      : rows_(rows), p_(x.cols()), reader_(x, row_of(x, rows[0])) {
    const Index n = length(rows);
    const double share = 1 / static_cast<double>(n);
    Vector largest = Vector::Zero(p_), sums = largest, squares = largest;
    for_each_raw([&](Range, const Matrix& block) {
      if (!block.allFinite()) fail_on_values(x, "X");
      largest = largest.cwiseMax(block.cwiseAbs().colwise().maxCoeff().transpose());
    });
    factors_ = (largest.array() > 1e-300).select(largest.cwiseInverse(), 0);
    for_each_raw([&](Range, Matrix& block) {
      block *= factors_.asDiagonal();
      sums += share * block.colwise().sum().transpose();
      squares += share * block.colwise().squaredNorm().transpose();
    });
    const Eigen::ArrayXd variances = squares - sums.cwiseAbs2();
    const Vector inverse = (variances > 0).select(variances.rsqrt(), 0);
    factors_ = factors_.cwiseProduct(inverse);
    offsets_ = sums.cwiseProduct(inverse);
    ends = {p_, 2 * p_};
    if (p_ > most_whitened) return;

    Matrix correlation = Matrix::Zero(p_, p_);
    for_each_raw([&](Range, Matrix& block) {
      standardise(block);
      add_product(correlation, block.transpose(), block, share);
    });
    // With as many columns as rows, whitening would put all rows equally far apart.
    if (2 * p_ > n) correlation.diagonal().array() += 0.01;
    whitener_ = inverse_cholesky(correlation, Vector::Constant(p_, 1e-14)).whitener;
    const Index rank = whitener_.cols(), products = rank * (rank + 1) / 2;
    ends.push_back(ends.back() + rank);
    if (rank > most_multiplied) return;
    ends.push_back(ends.back() + products);
    product_stride_ = 1 + static_cast<Index>(static_cast<double>(n * products) / product_budget);
  }

  double cost() const {
    const Index products = length(ends) == 4 ? ends[3] - ends[2] : 0;
    return static_cast<double>(length(rows_) *
                               (ends.back() - products + products / product_stride_));
  }

  // fill(range, block) writes the weighted responses of those rows.
  template <class Fill>
  void add_to(Sums& sums, const Fill& fill) const {
    Matrix responses, features;
    Matrix of_responses = Matrix::Zero(length(ends), sums.cross.cols());
    Vector of_features = Vector::Zero(ends.back()), counts = Vector::Zero(length(ends));
    Index blocks = 0;
    const auto add = [&](Index family) {
      const Index begin = family == 0 ? 0 : ends[family - 1], width = features.cols();
      const Matrix squares = responses.cwiseAbs2();
      add_product(sums.cross.middleRows(begin, width), features.transpose(), responses);
      const Matrix squared = features.cwiseAbs2();
      add_product(sums.variances.middleRows(begin, width), squared.transpose(), squares);
      of_features.segment(begin, width) += squared.colwise().sum().transpose();
      of_responses.row(family) += squares.colwise().sum();
      counts[family] += static_cast<double>(features.rows());
    };
    for_each_raw([&](Range range, Matrix& z) {
      responses.resize(range.size(), sums.cross.cols());
      fill(range, responses);
      standardise(z);
      features = z, add(0);
      features =
          z.array().square().min(9.0).rowwise() - (factors_.array() > 0).cast<double>().transpose();
      add(1);
      if (length(ends) == 2) return;
      features = product(z, whitener_), add(2);
      if (length(ends) == 3 || blocks++ % product_stride_ != 0) return;
      features = products_of(features), add(3);
    });
    for (Index j = 0, family = 0; j < ends.back(); ++j) {
      while (j == ends[family]) ++family;
      sums.variances.row(j) = sums.variances.row(j).cwiseMax(of_features[j] / counts[family] *
                                                             of_responses.row(family));
    }
  }

  std::vector<Index> ends;  // of each family

 private:
  static Vector row_of(const MatrixView& x, Index row) {
    Vector values(x.cols());
    for (Index j = 0; j < x.cols(); ++j) values[j] = x(row, j);
    return values;
  }

  template <class Visit>
  void for_each_raw(const Visit& visit) const {
    Matrix block;
    for_each_block({0, length(rows_)}, std::clamp<Index>((1 << 19) / p_, 16, 128),
                   [&](Range range) {
                     block.resize(range.size(), p_);
                     reader_.read(range, block, rows_.data());
                     visit(range, block);
                   });
  }

  void standardise(Matrix& block) const {
    block = (block * factors_.asDiagonal()).rowwise() - offsets_.transpose();
  }

  // The entries of v v' - I, with v drawn in to the radius that a normal row rarely passes.
  static Matrix products_of(const Matrix& white) {
    const Index r = white.cols();
    const double radius = std::sqrt(static_cast<double>(r)) + 2;
    Matrix result(white.rows(), r * (r + 1) / 2);
    for (Index i = 0; i < white.rows(); ++i) {
      const double shrink = std::min(1.0, radius * radius / white.row(i).squaredNorm());
      for (Index a = 0, k = 0; a < r; k += r - a++) {
        result.row(i).segment(k, r - a) = shrink * white(i, a) * white.row(i).tail(r - a);
        result(i, k) -= 1;
      }
    }
    return result;
  }

  const std::vector<Index>& rows_;
  Index p_, product_stride_ = 1;
  RowReader reader_;
  Vector factors_, offsets_;
  Matrix whitener_;
};

// The columns alone. The responses are centred, so the columns need not be.
class SparseFeatures {
 public:
  SparseFeatures(const SparseView& x, const std::vector<Index>& rows)
      : ends{x.cols}, x_(x), rows_(rows), means_(x.cols), variances_(x.cols) {
    Vector shares = Vector::Zero(x.rows);
    for (const Index i : rows) shares[i] += 1 / static_cast<double>(rows.size());
    for (Index j = 0; j < x.cols; ++j) {
      double sum = 0, squares = 0;
      for (Index k = x.starts[j]; k < x.starts[j + 1]; ++k) {
        sum += shares[x.row_of[k]] * x.values[k];
        squares += shares[x.row_of[k]] * x.values[k] * x.values[k];
      }
      means_[j] = sum;
      variances_[j] = squares - sum * sum > 1e-12 * squares ? squares - sum * sum : 0;
    }
  }

  double cost() const { return 4 * static_cast<double>(x_.starts[x_.cols] + length(rows_)); }

  template <class Fill>
  void add_to(Sums& sums, const Fill& fill) const {
    const Index width = sums.cross.cols();
    Matrix listed(length(rows_), width), responses = Matrix::Zero(x_.rows, width);
    Matrix squares = responses;
    fill({0, length(rows_)}, listed);
    for (Index k = 0; k < length(rows_); ++k) {
      responses.row(rows_[k]) += listed.row(k);
      squares.row(rows_[k]) += listed.row(k).cwiseAbs2();
    }
    const Eigen::RowVectorXd totals = squares.colwise().sum();
    for (Index j = 0; j < x_.cols; ++j) {
      if (j % 256 == 0) poll();
      if (variances_[j] == 0) continue;
      auto variances = sums.variances.row(j);
      variances = means_[j] * means_[j] * totals;
      for (Index k = x_.starts[j]; k < x_.starts[j + 1]; ++k) {
        const double value = x_.values[k];
        sums.cross.row(j) += value * responses.row(x_.row_of[k]);
        variances += value * (value - 2 * means_[j]) * squares.row(x_.row_of[k]);
      }
      variances = variances.cwiseMax(variances_[j] * totals);
    }
  }

  std::vector<Index> ends;

 private:
  const SparseView& x_;
  const std::vector<Index>& rows_;
  Vector means_, variances_;
};

// The responses of the listed rows, or a few random combinations of very many.
Matrix tested_responses(const MatrixView& responses, const std::vector<Index>& rows) {
  const Vector ones = Vector::Ones(length(rows));
  const Matrix all = to_matrix(responses)(rows, Eigen::placeholders::all);
  if (all.cols() <= most_responses) return standardised(all, ones);
  Random random(0);
  Matrix mixing = Matrix::Identity(all.cols(), most_responses);
  for (Index j = 0; j < all.cols(); ++j) {
    for (Index k = 1; k < most_responses; ++k) mixing(j, k) = random.normal();
  }
  return standardised(product(all, mixing), ones);
}

// For one draw. In each family: the first response, the first two, all, and the strongest; then the
// strongest single feature, which finds one column among thousands.
void write_statistics(const Sums& sums, const std::vector<Index>& ends, Range responses,
                      double* out) {
  for (Index family = 0, begin = 0; family < length(ends); begin = ends[family++], out += 5) {
    std::fill_n(out, 5, 0.0);
    if (ends[family] == begin) continue;
    const auto part = [&](const Matrix& all) {
      return all.block(begin, responses.begin, ends[family] - begin, responses.size()).array();
    };
    const Matrix squares = part(sums.cross).square() / (part(sums.variances) + 1e-300);
    const Vector ratios = squares.colwise().sum();
    out[0] = ratios[0];
    out[1] = ratios.head(std::min<Index>(2, ratios.size())).sum();
    out[2] = ratios.sum();
    out[3] = ratios.maxCoeff();
    out[4] = squares.maxCoeff();
  }
}

// The share of the draws whose most extreme statistic is as extreme as that of the first. Cube
// roots make sums of squares nearly normal (Wilson & Hilferty 1931).
double share_as_extreme(const Matrix& statistics) {
  const Matrix roots = statistics.unaryExpr([](double value) { return std::cbrt(value); });
  const Matrix scores = standardised(roots, Vector::Ones(roots.rows()));
  Vector extremes = Vector::Constant(roots.rows(), -HUGE_VAL);
  for (Index j = 0; j < roots.cols(); ++j) {
    const bool varies = roots.col(j).maxCoeff() > (1 + 1e-9) * roots.col(j).minCoeff();
    if (varies) extremes = extremes.cwiseMax(scores.col(j));
  }
  return (extremes.array() >= extremes[0] - 1e-9).cast<double>().mean();
}

// The p-value if each row keeps its weight, or else takes that of the row that gives it y.
template <class Features>
double permute(const Features& features, const Matrix& y, const Units& units, bool weights_follow,
               std::uint64_t seed) {
  const Index n = y.rows(), q = y.cols(), width = features.ends.back();
  // Draws come in forties, so that a p-value can be exactly 0.025. The first is the data itself.
  const double affordable = work_budget / (40 * features.cost() * static_cast<double>(q));
  const Index draws = 40 * static_cast<Index>(std::clamp(affordable, 1.0, 5.0));
  // A batch of draws shares the work on the features. Its sums should stay in the cache, unless the
  // rows are so many that the features cost more.
  const Index held = std::is_same_v<Features, SparseFeatures> ? 3 * n * q : n;
  const Index sums_size = std::clamp<Index>(n * width / 8, 1 << 16, 1 << 22);
  const Index batch =
      std::clamp<Index>(std::min((Index{1} << 23) / held, sums_size / (width * q)), 2, 40);
  Matrix statistics(draws, 5 * length(features.ends));
  parallel_for((draws + batch - 1) / batch, [&](Index task) {
    const Index first = task * batch, count = std::min(batch, draws - first);
    std::vector<std::vector<Index>> sources;
    const auto weight = [&](Index k, Index i) {
      return units.weights()[weights_follow ? sources[k][i] : i];
    };
    Matrix means = Matrix::Zero(count, q);
    Vector totals = Vector::Zero(count);
    for (Index k = 0; k < count; ++k, poll()) {
      sources.push_back(first + k == 0 ? units.observations()
                                       : units.permutation(Random(seed, first + k).bits()));
      for (Index i = 0; i < n; ++i) {
        totals[k] += weight(k, i);
        for (Index j = 0; j < q; ++j) means(k, j) += weight(k, i) * y(sources[k][i], j);
      }
      means.row(k) /= totals[k];
    }
    Sums sums{Matrix::Zero(width, count * q), Matrix::Zero(width, count * q)};
    features.add_to(sums, [&](Range range, Matrix& block) {
      for (Index k = 0; k < count; ++k) {
        for (Index i = range.begin; i < range.end; ++i) {
          const double *const values = &y(sources[k][i], 0), share = weight(k, i) / totals[k];
          double* const out = &block(i - range.begin, k * q);
          for (Index j = 0; j < q; ++j) out[j] = share * (values[j] - means(k, j));
        }
      }
    });
    for (Index k = 0; k < count; ++k) {
      write_statistics(sums, features.ends, {k * q, (k + 1) * q}, &statistics(first + k, 0));
    }
  });
  return share_as_extreme(statistics);
}

template <class Features, class View>
double permutation_test(const View& x, Index rows, const MatrixView& responses, const Units& units,
                        std::uint64_t seed) {
  if (rows != units.rows() || responses.rows() != rows) {
    fail("X has ", rows, " rows, y ", responses.rows(), " and the units ", units.rows(), ".");
  }
  require_finite(responses, "y");
  if (units.count() < 2 || responses.cols() == 0) return 1;
  const Listed listed = list_observations(units, seed);
  const Features features(x, listed.rows);
  const Matrix y = tested_responses(responses, listed.rows);
  // Unequal weights may belong to x, as a survey's do, or to y, as those that balance classes do.
  // One of the two permutations is exact in either case, so both must reject.
  const std::vector<double>& weights = listed.units.weights();
  const bool equal = std::equal(weights.begin() + 1, weights.end(), weights.begin());
  const double p_value = permute(features, y, listed.units, false, seed);
  return equal ? p_value : std::max(p_value, permute(features, y, listed.units, true, seed));
}

}  // namespace

double dependence_p_value(const MatrixView& x, const MatrixView& responses, const Units& units,
                          std::uint64_t seed, const Context& context) {
  const ContextScope scope(context);
  if (x.cols() == 0) fail("X has no columns (0 features).");
  return permutation_test<DenseFeatures>(x, x.rows(), responses, units, seed);
}

double dependence_p_value(const SparseView& x, const MatrixView& responses, const Units& units,
                          std::uint64_t seed, const Context& context) {
  const ContextScope scope(context);
  check_structure(x);
  if (static_cast<double>(x.rows) * static_cast<double>(x.cols) > 1 << 22) {
    return permutation_test<SparseFeatures>(x, x.rows, responses, units, seed);
  }
  Matrix dense = Matrix::Zero(x.rows, x.cols);  // small enough to get every family
  for (Index j = 0; j < x.cols; ++j) {
    for (Index k = x.starts[j]; k < x.starts[j + 1]; ++k) dense(x.row_of[k], j) = x.values[k];
  }
  return dependence_p_value(dense, responses, units, seed);
}

}  // namespace suffice
