#include "engines/cells.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <queue>
#include <utility>

#include "engines/row_blocks.hpp"

namespace suffice {
namespace {

constexpr int most_levels = 48;
constexpr Index rows_per_cell = 16;  // enough to place the splits; further rows are only assigned

// The rows [begin, end) of the tree's working order, and the split that they propose.
struct Candidate {
  double priority;
  double mean;
  double spread;
  Index begin;
  Index end;
  std::int32_t axis;
  std::int32_t node;
  int depth = 0;

  bool operator<(const Candidate& other) const { return priority < other.priority; }
};

std::vector<Index> guiding_rows(const Vector& weights, Index wanted) {
  const Index step = std::max<Index>(1, (weights.array() > 0).count() / wanted);
  std::vector<Index> rows;
  Index skip = 0;
  for (Index i = 0; i < weights.size(); ++i) {
    if (weights[i] > 0 && skip-- == 0) {
      rows.push_back(i);
      skip = step - 1;
    }
  }
  return rows;
}

// A priority of 0 says that the cell is narrow enough.
Candidate propose(const Matrix& index, const Vector& weights, const Vector& width,
                  const Index* rows, Index begin, Index end, std::int32_t node) {
  Candidate result{0, 0, 0, begin, end, 0, node};
  double widest = 1.0 / 12;  // the variance of a uniform cell of unit width
  for (Index axis = 0; end - begin > 1 && axis < index.cols(); ++axis) {
    const double origin = index(rows[begin], axis);
    double total = 0, sum = 0, squares = 0;
    for (Index k = begin; k < end; ++k) {
      const double weight = weights[rows[k]], offset = index(rows[k], axis) - origin;
      total += weight;
      sum += weight * offset;
      squares += weight * offset * offset;
    }
    const double variance = (squares - sum * sum / total) / total;
    const double relative = variance / (width[axis] * width[axis]);
    if (relative <= widest) continue;
    widest = relative;
    result.priority = total * relative;
    result.mean = origin + sum / total;
    result.spread = std::sqrt(variance);
    result.axis = static_cast<std::int32_t>(axis);
  }
  return result;
}

CellTree::Node leaf(std::int32_t self) {
  return {std::numeric_limits<double>::infinity(), 0, 0, self, -1};
}

}  // namespace

void RowCells::drop_empty() {
  std::vector<std::int32_t> number(static_cast<std::size_t>(count), 0);
  for (const std::int32_t cell : of_row) number[cell] = 1;
  std::int32_t held = 0;
  for (std::int32_t& entry : number) held += std::exchange(entry, held);
  if (held == count) return;
  for (std::int32_t& cell : of_row) cell = number[cell];
  count = held;
}

CellTree::CellTree(const Matrix& index, const Vector& weights, const Vector& width,
                   Index max_cells) {
  std::vector<Index> order = guiding_rows(weights, rows_per_cell * max_cells);
  Index* const rows = order.data();
  std::priority_queue<Candidate> queue;
  const auto add_leaf = [&](Index begin, Index end, int depth) {
    const auto node = static_cast<std::int32_t>(nodes_.size());
    nodes_.push_back(leaf(node));
    Candidate candidate = propose(index, weights, width, rows, begin, end, node);
    candidate.depth = depth;
    if (candidate.priority > 0 && depth < most_levels) queue.push(candidate);
  };
  add_leaf(0, static_cast<Index>(order.size()), 0);
  for (Index cells = 1; cells < max_cells && !queue.empty();) {
    const Candidate cell = queue.top();
    queue.pop();
    Index middle = cell.begin;
    for (Index k = cell.begin; k < cell.end; ++k) {  // std::partition without its branch
      std::swap(rows[k], rows[middle]);
      middle += index(rows[middle], cell.axis) <= cell.mean;
    }
    if (middle == cell.begin || middle == cell.end) continue;
    nodes_[static_cast<std::size_t>(cell.node)] = {cell.mean, cell.spread, cell.axis,
                                                   static_cast<std::int32_t>(nodes_.size()), -1};
    add_leaf(cell.begin, middle, cell.depth + 1);
    add_leaf(middle, cell.end, cell.depth + 1);
    ++cells;
  }
  for (Node& node : nodes_) {
    if (std::isinf(node.threshold)) node.cell = static_cast<std::int32_t>(cell_count_++);
  }
  if (index.cols() <= grid_axes)
    lay_grid(index.cols(), std::min<Index>(index.rows() / 2, 32 * cell_count_));
}

// Never falls as the value rises, so a value in a lower bin than a threshold is below it.
Index CellTree::Bins::of(double value) const {
  return static_cast<Index>(
      std::min(std::max(0.0, (value - origin) * scale), static_cast<double>(count - 1)));
}

void CellTree::lay_grid(Index axes, Index boxes) {
  const auto count = static_cast<Index>(std::pow(boxes, 1 / static_cast<double>(axes)));
  for (Index axis = 0; axis < axes && count > 1; ++axis) {
    std::vector<double> cuts;
    for (const Node& node : nodes_) {
      if (node.cell < 0 && node.axis == axis) cuts.push_back(node.threshold);
    }
    if (cuts.size() < 2) continue;
    // The outer bins are open, and take the few cuts of a long tail.
    const auto low = cuts.begin() + length(cuts) / 32, high = cuts.end() - 1 - length(cuts) / 32;
    std::nth_element(cuts.begin(), low, cuts.end());
    std::nth_element(low + 1, high, cuts.end());
    if (*high > *low) bins_[axis] = {*low, static_cast<double>(count) / (*high - *low), count};
  }
  node_of_box_.resize(bins_[0].count * bins_[1].count * bins_[2].count);
  fill_grid(0, {}, {bins_[0].count, bins_[1].count, bins_[2].count});
}

// For the boxes from `low` to before `high`, which all lie in that node.
void CellTree::fill_grid(std::int32_t node, Corner low, Corner high) {
  if (const Node& split = nodes_[node]; split.cell < 0) {
    const Index cut = bins_[split.axis].of(split.threshold);
    Corner below = high, above = low;
    below[split.axis] = std::min(high[split.axis], cut);
    above[split.axis] = std::max(low[split.axis], cut + 1);
    if (low[split.axis] < below[split.axis]) fill_grid(split.next, low, below);
    if (above[split.axis] < high[split.axis]) fill_grid(split.next + 1, above, high);
    if (cut < low[split.axis] || cut >= high[split.axis]) return;
    low[split.axis] = cut;
    high[split.axis] = cut + 1;
  }
  for (Index k = low[2]; k < high[2]; ++k) {
    for (Index j = low[1]; j < high[1]; ++j) {
      std::fill_n(&node_of_box_[(k * bins_[1].count + j) * bins_[0].count + low[0]],
                  high[0] - low[0], node);
    }
  }
}

RowCells CellTree::assign(const Matrix& index) const {
  RowCells cells{std::vector<std::int32_t>(static_cast<std::size_t>(index.rows())), cell_count_};
  const Node* const nodes = nodes_.data();
  const Index d = index.cols();
  for_row_blocks(index.rows(), 40, [&](Index begin, Index end) {
    const double* const u = &index(begin, 0);
    std::int32_t* const at = cells.of_row.data() + begin;
    const Index rows = end - begin;
    for (Index axis = std::min(d, grid_axes) - 1; axis >= 0 && node_of_box_.size() > 1; --axis) {
      const Bins bins = bins_[axis];
      for (Index i = 0; i < rows; ++i) {
        at[i] = static_cast<std::int32_t>(at[i] * bins.count + bins.of(u[i * d + axis]));
      }
    }
    // The rows descend together, without a branch, and leave the list as they reach a leaf.
    std::vector<Index> descending(rows);
    std::vector<std::int32_t> inner(rows);
    for (Index i = 0; i < rows; ++i) {
      descending[i] = i;
      inner[i] = nodes[at[i] = node_of_box_[at[i]]].cell < 0;
    }
    for (Index count = rows; count > 0;) {
      // A loop of its own, so that no step waits for the place of the one before.
      for (Index k = 0, listed = std::exchange(count, 0); k < listed; ++k) {
        descending[count] = descending[k];
        count += inner[k];
      }
      for (Index k = 0; k < count; ++k) {
        const Index i = descending[k];
        const Node& node = nodes[at[i]];
        inner[k] = nodes[at[i] = node.next + (u[i * d + node.axis] > node.threshold)].cell < 0;
      }
    }
    for (Index i = 0; i < rows; ++i) at[i] = nodes[at[i]].cell;
  });
  return cells;
}

}  // namespace suffice
