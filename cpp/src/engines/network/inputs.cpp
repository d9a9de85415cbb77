#include "engines/network/inputs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/knots.hpp"
#include "engines/subsets.hpp"

namespace suffice {
namespace {

using Values = Eigen::Ref<Eigen::RowVectorXd>;

// At most `most` of the values, evenly spread.
std::vector<double> thinned(const double* values, Index count, Index most) {
  const Index kept = std::min(count, most);
  std::vector<double> result(kept);
  for (Index k = 0; k < kept; ++k) result[k] = values[k * count / kept];
  return result;
}

// Standardises the j-th column in place, and notes how.
void standardise(Values x, Index j, InputTable& table) {
  constexpr Index most_sorted = 1021;
  std::vector<double> some = thinned(x.data(), x.size(), most_sorted), gaps;
  const double median = select_quantile(some, 0.5);
  // Only rows off the median count, so that a column that is mostly 0 is judged by its other
  // values.
  const double rounding = 4 * std::numeric_limits<double>::epsilon() * std::abs(median);
  gaps.reserve(x.size());
  for (const double value : x) {
    if (std::abs(value - median) > rounding) gaps.push_back(std::abs(value - median));
  }
  table.centre[j] = table.least[j] = table.greatest[j] = median;
  table.scale[j] = 1;
  table.levels[j] = 1;
  if (gaps.empty()) return void(x.setZero());
  gaps = thinned(gaps.data(), length(gaps), most_sorted);
  // This far out is 9 standard deviations of a normal column, and 1 value in 2,500 of a lognormal.
  const double reach = 4 * select_quantile(gaps, 0.98);
  // Ten times further out lies no tail but an error, which says nothing of its row.
  x = ((x.array() - median).abs() > 10 * reach).select(median, x);
  x = x.cwiseMax(median - reach).cwiseMin(median + reach);
  const double low = x.minCoeff(), high = x.maxCoeff(), margin = (high - low) / 4;
  table.least[j] = std::max(low - margin, median - reach);
  table.greatest[j] = std::min(high + margin, median + reach);
  table.levels[j] = (x.array() > low && x.array() < high).any() ? 3 : 2;
  table.centre[j] = median + (x.array() - median).mean();
  x = (x.array() - table.centre[j]) / reach;
  // A rare dummy is scaled as a balanced one is, so that its few rows do not stand out.
  const double spread = std::max(std::sqrt(x.squaredNorm() / static_cast<double>(x.size())),
                                 select_quantile(gaps, 0.5) / (2 * reach));
  table.scale[j] = reach * spread;
  x /= spread;
}

std::vector<double> quantile_knots(const Matrix& x, double least, double greatest) {
  std::vector<double> sorted = thinned(x.data(), x.size(), 8191), knots{least};
  std::sort(sorted.begin(), sorted.end());
  const auto root = static_cast<Index>(0.5 * std::sqrt(static_cast<double>(x.size())));
  const Index pieces = std::clamp<Index>(root, 4, 48);
  for (Index k = 0; k <= pieces; ++k) {
    const double knot = sorted[k * (length(sorted) - 1) / pieces];
    // Values that differ by rounding share a knot, as scores give them back only that closely.
    const double gap = 1e-7 * (greatest - least);
    if (knot > knots.back() + gap && knot < greatest - gap) knots.push_back(knot);
  }
  knots.push_back(greatest);
  return knots;
}

}  // namespace

ColumnSource columns_of_matrix(const Matrix& values) {
  return [&values](Range columns) -> Matrix {
    return values.middleCols(columns.begin, columns.size()).transpose();
  };
}

InputTable::InputTable(const ColumnSource& source, Index rows, Index cols)
    : z(rows, cols), centre(cols), scale(cols), least(cols), greatest(cols), levels(cols) {
  constexpr Index group = 8;
  parallel_for((cols + group - 1) / group, [&](Index task) {
    poll();
    const Range columns{task * group, std::min(cols, (task + 1) * group)};
    Matrix values = source(columns);
    for (Index c = 0; c < columns.size(); ++c) standardise(values.row(c), columns.begin + c, *this);
    z.middleCols(columns.begin, columns.size()) = values.transpose().cast<float>();
  });
}

CurveTable::CurveTable(const ColumnSource& source, const InputTable& table,
                       const std::vector<Index>& columns)
    : curves(columns.size()) {
  parallel_for(length(columns), [&](Index c) {
    poll();
    Curve& curve = curves[c];
    const Index j = curve.column = columns[c];
    curve.scale = table.scale[j];
    const Matrix x = source({j, j + 1});
    curve.knots = quantile_knots(x, table.least[j], table.greatest[j]);
    std::vector<double> counts(curve.knots.size());
    curve.places.resize(x.size());
    for (Index i = 0; i < x.size(); ++i) {
      const auto [knot, share] = locate_knot(curve.knots, x(0, i));
      curve.places[i] = {static_cast<std::int32_t>(knot), static_cast<float>(share)};
      counts[knot] += 1 - share;
      counts[knot + 1] += share;
    }
    for (const double count : counts) {
      curve.shares.push_back(static_cast<float>(count / static_cast<double>(x.size())));
    }
  });
}

}  // namespace suffice
