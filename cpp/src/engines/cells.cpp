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
constexpr Index lanes = 8;           // rows descend together to hide the latency of each step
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
}

RowCells CellTree::assign(const Matrix& index) const {
  RowCells cells{std::vector<std::int32_t>(static_cast<std::size_t>(index.rows())), cell_count_};
  const Node* const nodes = nodes_.data();
  for_row_blocks(index.rows(), 40, [&](Index begin, Index end) {
    for (Index first = begin; first < end; first += lanes) {
      std::array<const double*, lanes> row;
      std::array<std::int32_t, lanes> at{};
      for (std::size_t k = 0; k < lanes; ++k) {
        row[k] = &index(std::min(first + static_cast<Index>(k), end - 1), 0);
      }
      for (std::int32_t moved = 1; moved != 0;) {
        moved = 0;
        for (std::size_t k = 0; k < lanes; ++k) {
          const Node& node = nodes[at[k]];
          const std::int32_t next = node.next + (row[k][node.axis] > node.threshold);
          moved |= next ^ at[k];
          at[k] = next;
        }
      }
      for (Index k = 0; k < std::min(lanes, end - first); ++k) {
        cells.of_row[static_cast<std::size_t>(first + k)] = nodes[at.data()[k]].cell;
      }
    }
  });
  return cells;
}

}  // namespace suffice
