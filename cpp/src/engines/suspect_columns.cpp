#include "engines/suspect_columns.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "base/parallel.hpp"
#include "engines/significance.hpp"
#include "engines/slicing.hpp"
#include "engines/white_rows.hpp"
#include "linalg/scaling.hpp"

namespace suffice {
namespace {

using Values = Eigen::ArrayXd;

// A column is erased, and not just distorted, once its wild cells have doubled its variance.
constexpr double most_ordinary_share = 0.5;
// A refusal must be rare on heavy tails, and on an idle column.
constexpr double gap_level = 1e-5, relation_score = 4;
constexpr Index probed_rows = 96, tail_rows = 20;

// Whether nearly all of a few rows lie within 0.8 standard deviations of the mean. For a normal
// column 58% do, and once wild cells have tripled its variance, 84%. A column that is mostly one
// value, as a rare dummy is, has no ordinary values to erase.
bool looks_narrow(const Sample& sample, Index j, double mean, double variance) {
  const Column column = sample.x.column(j);
  const Index count = std::min(sample.rows(), probed_rows);
  const Index step = sample.rows() / count;
  Index near = 0, tied = 0;
  double before = HUGE_VAL;
  for (Index k = 0; k < count && 5 * (k - near) < count; ++k) {
    const double distance = column[k * step] - mean;
    near += distance * distance < 0.64 * variance;
    tied += distance == std::exchange(before, distance);
  }
  return 5 * near > 4 * count && 3 * tied < 2 * count;
}

// Whether about `most` evenly spaced rows account for half of the variance with no gap among them.
// A histogram of the exponents of the squared distances shows that without a sort. A part of the
// rows gets the benefit of two standard errors, or every skewed column would be read whole.
bool fills_variance(const Sample& sample, Index j, double mean, double variance, Index most) {
  const Column column = sample.x.column(j);
  const Index step = std::max<Index>(sample.rows() / most, 1);
  const double scale = 4 / variance;
  double sums[64] = {}, weight = 0;
  for (Index i = 0; i < sample.rows(); i += step) {
    const double square = (column[i] - mean) * (column[i] - mean) * scale;
    std::uint64_t bits;
    std::memcpy(&bits, &square, sizeof bits);
    sums[std::clamp(static_cast<int>(bits >> 52) - 1023, 0, 63)] += sample.weight(i) * square;
    weight += sample.weight(i);
  }
  // The squares in sums[k] are at least `edge`, so `noise` bounds the sum of their own squares.
  double ordinary = sums[0], noise = 0, edge = 2;
  for (int k = 1; k < 63 && sums[k] + sums[k + 1] > 0; ++k, edge *= 2) {
    ordinary += sums[k];
    noise += sums[k] * edge;
  }
  const double each = weight * static_cast<double>(step) / static_cast<double>(sample.rows());
  return ordinary + (step > 1 ? 2 * std::sqrt(noise * each) : 0) > 4 * most_ordinary_share * weight;
}

// Whether the ranks of the values, or their squares, differ between slices of a column of y, as in
// the tests of Kruskal and Wallis and of Mood. Each row counts once.
bool is_related(const Sample& sample, const std::vector<std::pair<double, Index>>& sorted) {
  const Index n = length(sorted);
  Matrix scores(n, 2);
  for (Index begin = 0, end = 0; begin < n; begin = end) {
    while (end < n && sorted[end].first == sorted[begin].first) ++end;
    scores.col(0).segment(begin, end - begin).setConstant(static_cast<double>(begin + end - n));
  }
  scores.col(1) = scores.col(0).cwiseAbs2();
  scores = standardised(scores, Vector::Ones(n));
  std::vector<double> y(n);
  for (Index r = 0; r < sample.responses; ++r) {
    for (Index i = 0; i < n; ++i) y[i] = sample.y[sorted[i].second * sample.responses + r];
    const Slices slices =
        slice_rows(y.data(), nullptr, n, SlicePlan({}, 4, !sample.classes.empty()));
    Matrix sums = Matrix::Zero(length(slices.bins), 2);
    for (Index i = 0; i < n; ++i) sums.row(slices.of_row(i)) += scores.row(i);
    const Vector statistics =
        sums.cwiseAbs2().transpose() * to_matrix(slices.weights).cwiseInverse();
    const auto freedom = static_cast<double>(sums.rows() - 1);
    if (freedom > 0 && normal_score(statistics.maxCoeff() / freedom, 2 / freedom) > relation_score)
      return true;
  }
  return false;
}

// The cells beyond a gap that no power tail would leave. With the distances from the median in
// falling order, k log(d_k / d_k+1) are then exponential with one mean (Renyi 1953), which the next
// few spacings estimate.
std::optional<WildColumn> examine(const Sample& sample, Index j, double variance) {
  const Column column = sample.x.column(j);
  std::vector<std::pair<double, Index>> cells;
  for (const Index i : counted_rows(sample)) cells.emplace_back(column[i], i);
  const Index n = length(cells), most = n / 10;
  std::nth_element(cells.begin(), cells.begin() + n / 2, cells.end());
  const double median = cells[n / 2].first;
  Values distances =
      Values::NullaryExpr(n, [&](Index i) { return std::abs(cells[i].first - median); });
  const auto last = distances.begin() + most + tail_rows + 1;
  std::nth_element(distances.begin(), last - 1, distances.end(), std::greater<>());
  std::sort(distances.begin(), last, std::greater<>());
  for (Index count = most; count > 0; --count) {
    const double edge = distances(count), base = distances(count + tail_rows);
    // Ties leave no spacings to judge by, so a gap must also be wider than all the other values.
    if (!(base > 0 && distances(count - 1) > 3 * edge)) continue;
    const double excess = (distances.segment(count, tail_rows) / base).log().sum();
    if (std::pow(1 + std::log(distances(count - 1) / edge) / excess, -tail_rows) > gap_level)
      continue;
    const auto tame = std::partition(cells.begin(), cells.end(), [&](const auto& cell) {
      return std::abs(cell.first - median) <= edge;
    });
    const Index row = std::min_element(tame, cells.end(), [](const auto& a, const auto& b) {
                        return a.second < b.second;
                      })->second;
    cells.erase(tame, cells.end());
    double squares = 0;
    for (const auto& [value, i] : cells)
      squares += sample.weight(i) * (value - median) * (value - median);
    if (squares > most_ordinary_share * variance * sample.mass.weight) return {};
    std::sort(cells.begin(), cells.end());
    return WildColumn{
        j, row, count, cells.front().first, cells.back().first, is_related(sample, cells)};
  }
  return {};
}

}  // namespace

std::vector<WildColumn> find_wild_columns(const Sample& sample, const Moments& moments) {
  std::vector<WildColumn> found;
  if (sample.mass.count < 2 * tail_rows) return found;
  const Vector mean = moments.mean();
  for (Index j = 0; j < sample.cols(); ++j) {
    const double variance = moments.total.scatter(j, j) / moments.total.weight;
    if (moments.frame.replaces(j) || !looks_narrow(sample, j, mean(j), variance)) continue;
    const auto fills = [&](Index rows) {
      return fills_variance(sample, j, mean(j), variance, rows);
    };
    if (fills(probed_rows) || fills(5 * probed_rows)) continue;
    poll();
    if (fills(sample.rows())) continue;
    if (const std::optional<WildColumn> wild = examine(sample, j, variance)) found.push_back(*wild);
  }
  return found;
}

// Rounding errors go both ways, so the sum is centred on the whole. A small part that was left out
// of the table would put it at least a standard deviation short, and is a predictor like any other.
std::optional<Index> find_rounded_total(const Matrix& residuals, const Vector& mean,
                                        const Matrix& covariance) {
  for (Index j = 0; j < residuals.cols(); ++j) {
    Index last = residuals.rows() - 1;
    while (last > 0 && residuals(last, j) == 0) --last;
    const double left = 1 / (residuals(last, j) * residuals(last, j));
    if (left > covariance(last, last) / 10) continue;
    std::vector<Index> parts;
    for (Index k = 0; k <= last; ++k) {
      if (std::abs(residuals(k, j) / residuals(last, j) - 1) < 0.25) parts.push_back(k);
    }
    const Values means = mean(parts), variances = covariance.diagonal()(parts);
    const double whole = means.sum() < 10 ? 1 : 100;
    if ((variances <= means * (whole - means)).all() &&
        covariance(parts, parts).sum() < 2 * left + 1e-12 * variances.sum() &&
        std::abs(means.sum() - whole) < std::sqrt(left) / 2) {
      return last;
    }
  }
  return {};
}

}  // namespace suffice
