#include "methods/forward/ranks.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "engines/slicing.hpp"
#include "linalg/scaling.hpp"

namespace suffice {
namespace {

// A merge sort over runs, so that it can use threads and be cancelled.
template <class Item>
void sort_in_runs(std::vector<Item>& items) {
  const Partition runs(length(items), 20000, 1024);
  const auto at = [&](Index run) {
    return items.begin() + (run < runs.size() ? runs[run].begin : length(items));
  };
  parallel_for(runs.size(), [&](Index run) { std::sort(at(run), at(run + 1)); });
  for (Index width = 1; width < runs.size(); width *= 2) {
    parallel_for(runs.size() / (2 * width), [&](Index pair) {
      const Index first = 2 * width * pair;
      std::inplace_merge(at(first), at(first + width), at(first + 2 * width));
    });
  }
}

Vector to_vector(const std::vector<double>& values) {
  return Eigen::Map<const Vector>(values.data(), length(values));
}

}  // namespace

Vector RankLevels::mid_ranks() const { return suffice::mid_ranks(shares); }

RankLevels RankLevels::merged(const std::vector<Index>& group) const {
  std::vector<std::int32_t> renumbered(group.size());
  std::vector<double> sums;
  for (Index k = 0; k < count(); ++k) {
    if (k == 0 || group[k] != group[k - 1]) sums.push_back(0);
    sums.back() += shares[k];
    renumbered[k] = static_cast<std::int32_t>(sums.size() - 1);
  }
  RankLevels result{of_row, to_vector(sums)};
  for (std::int32_t& level : result.of_row) level = renumbered[level];
  return result;
}

RankLevels distinct_levels(const Vector& values, const Vector& weights) {
  struct Item {
    double value;
    Index row;
    bool operator<(const Item& other) const { return value < other.value; }
  };
  std::vector<Item> items(values.size());
  for (Index i = 0; i < values.size(); ++i) items[i] = {values[i], i};
  sort_in_runs(items);
  std::vector<std::int32_t> of_row(values.size());
  std::vector<double> sums;
  for (Index k = 0; k < values.size(); ++k) {
    if (k == 0 || items[k - 1] < items[k]) sums.push_back(0);
    sums.back() += weights[items[k].row];
    of_row[items[k].row] = static_cast<std::int32_t>(sums.size() - 1);
  }
  return {std::move(of_row), to_vector(sums) / weights.sum()};
}

RankLevels slice_levels(const Vector& values, const Vector& weights, Index n_slices) {
  const SlicePlan plan({n_slices}, n_slices, false);
  const Slices slices = slice_rows(values.data(), weights.data(), values.size(), plan);
  return {{slices.of_row.begin(), slices.of_row.end()}, to_vector(slices.weights) / weights.sum()};
}

}  // namespace suffice
