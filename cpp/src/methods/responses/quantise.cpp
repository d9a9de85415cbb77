#include "methods/responses/quantise.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/random.hpp"
#include "engines/pairs.hpp"
#include "linalg/scaling.hpp"
#include "methods/inverse/row_problem.hpp"

namespace suffice {
namespace {

constexpr Index most_levels = 2000;

Points joined(const Points& first, const Points& second) {
  if (first.size() == 0) return second;
  const Index size = first.size() + second.size();
  Points all{Matrix(size, first.y.cols()), Vector(size), Vector(size)};
  all.y << first.y, second.y;
  all.weights << first.weights, second.weights;
  all.levels << first.levels, second.levels;
  return all;
}

// The cells may be numbered with gaps.
Points cell_means(const Points& points, std::vector<Index>& cell_of) {
  std::vector<Index> number(1 + *std::max_element(cell_of.begin(), cell_of.end()), 0);
  for (const Index cell : cell_of) number[cell] = 1;
  std::partial_sum(number.begin(), number.end(), number.begin());
  const Index count = number.back(), r = points.y.cols();
  Points cells{Matrix::Zero(count, r), Vector::Zero(count), Vector(count)};
  for (Index i = 0; i < points.size(); ++i) {
    const Index cell = cell_of[i] = number[cell_of[i]] - 1;
    const double share = points.weights(i) / (cells.weights(cell) += points.weights(i));
    for (Index j = 0; j < r; ++j) {  // a running mean of equal values is exact
      const double mean = cells.y(cell, j), value = points.y(i, j);
      cells.y(cell, j) = share == 1 ? value : mean + (share * value - share * mean);
    }
    cells.levels(cell) = points.levels(i);
  }
  return cells;
}

std::vector<Index> sliced(const Points& points, const std::optional<SlicePlan>& plan) {
  std::map<double, std::vector<Index>> members;
  for (Index i = 0; i < points.size(); ++i) members[points.levels(i)].push_back(i);
  if (length(members) > most_levels)
    fail("groups has ", members.size(), " levels, but can have at most ", most_levels, ".");
  std::vector<Index> cell_of(points.size());
  Index taken = 0;
  for (const auto& level : members) {
    poll();
    const std::vector<Index>& rows = level.second;
    Slices slices{std::vector<Bin>(1), {}, {}, SliceIds::Zero(length(rows))};
    if (plan) {
      const Vector y = points.y.col(0)(rows), weights = points.weights(rows);
      slices = slice_rows(y.data(), weights.data(), y.size(), *plan);
    }
    for (Index k = 0; k < length(rows); ++k) cell_of[rows[k]] = taken + slices.of_row(k);
    taken += length(slices.bins);
  }
  return cell_of;
}

// Ward (1963): joins the two cells whose union adds least to the sum of squares, until `most` are
// left. Returns the cell that each has joined.
std::vector<Index> agglomerate(Points cells, Index most) {
  const Index count = cells.size();
  std::vector<Index> owner(count), partner(count);
  std::iota(owner.begin(), owner.end(), 0);
  if (count <= most) return owner;
  Vector costs(count);
  const auto find_partner = [&](Index i) {
    const Eigen::ArrayXd weights = cells.weights;
    Eigen::ArrayXd added = (cells.y.rowwise() - cells.y.row(i)).rowwise().squaredNorm().array() *
                           (weights * weights(i) / (weights + weights(i)));
    added = (weights > 0).select(added, HUGE_VAL);
    added(i) = HUGE_VAL;
    costs(i) = added.minCoeff(&partner[i]);
  };
  for (Index i = 0; i < count; ++i) find_partner(i);
  for (Index left = count; left > most; --left) {
    Index i = 0;
    costs.minCoeff(&i);
    const Index j = partner[i];
    cells.weights(i) += cells.weights(j);
    cells.y.row(i) += cells.weights(j) / cells.weights(i) * (cells.y.row(j) - cells.y.row(i));
    cells.weights(j) = 0;
    costs(j) = HUGE_VAL;
    std::replace(owner.begin(), owner.end(), j, i);
    for (Index k = 0; k < count; ++k) {
      if (owner[k] == k && (partner[k] == i || partner[k] == j)) find_partner(k);
    }
  }
  return owner;
}

// Points go to the nearest of the earlier cells and of `most` others, so that the earlier cells
// keep their shapes while a new region of y gets cells of its own.
std::vector<Index> clustered(Points points, Index earlier, Index most) {
  std::vector<Index> order(points.size()), centres;
  std::iota(order.begin(), order.end(), 0);
  Random(0).shuffle(order.data() + earlier, points.size() - earlier);
  std::set<std::vector<double>> seen;
  std::vector<double> value;
  for (Index k = 0; k < points.size() && length(centres) < earlier + most; ++k) {
    value.assign(&points.y(order[k], 0), &points.y(order[k], 0) + points.y.cols());
    if (seen.insert(value).second) centres.push_back(order[k]);
  }
  points.weights /= points.weights.sum();
  points.weights = points.weights.cwiseMax(1e-100);
  points.y = standardised(points.y, points.weights).array().asinh();  // as for k-means cells
  std::vector<Index> cell_of =
      nearest_rows(points.y, Matrix(points.y(centres, Eigen::placeholders::all)));
  const std::vector<Index> owner = agglomerate(cell_means(points, cell_of), most);
  for (Index& cell : cell_of) cell = owner[cell];
  return cell_of;
}

}  // namespace

Quantised quantise(const Points& earlier, const Points& later, const std::optional<SlicePlan>& plan,
                   Index most) {
  const Points all = joined(earlier, later);
  std::vector<Index> cell_of =
      all.y.cols() == 1 ? sliced(all, plan) : clustered(all, earlier.size(), most);
  Points cells = cell_means(all, cell_of);
  const auto split = cell_of.begin() + earlier.size();
  return {std::move(cells), {cell_of.begin(), split}, {split, cell_of.end()}};
}

}  // namespace suffice
