// Loops over rows whose split into tasks and blocks follows from the cost of a row.
#pragma once

#include <algorithm>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "linalg/matrix.hpp"

namespace suffice {

// Costs are in scalar operations. A task is worth about 50 microseconds or more, and a block, after
// which a loop polls, a few milliseconds at most.
inline Index task_grain(Index row_cost) { return (Index{1} << 17) / std::max<Index>(row_cost, 1); }
inline Index block_size(Index row_cost) {
  return std::clamp<Index>((Index{1} << 23) / std::max<Index>(row_cost, 1), 1, 256);
}

// `count` < `rows` rising row numbers, one at random from each of that many equal runs, so that
// sorted data is covered evenly.
inline std::vector<Index> spread_rows(Index rows, Index count, std::uint64_t seed) {
  Random random(seed, static_cast<std::uint64_t>(count));
  std::vector<Index> chosen(count);
  for (Index k = 0; k < count; ++k) {
    const Index first = k * rows / count;
    chosen[k] = first + random.below((k + 1) * rows / count - first);
  }
  return chosen;
}

// Calls body(begin, end) on blocks that cover the rows.
template <class Body>
void for_row_blocks(Index rows, Index row_cost, const Body& body) {
  const Partition tasks(rows, task_grain(row_cost));
  parallel_for(tasks.size(), [&](Index task) {
    for_each_block(tasks[task], block_size(row_cost),
                   [&](Range block) { body(block.begin, block.end); });
  });
}

// Sums a height x width matrix over the rows, where body(begin, end, sums) adds a block's share.
template <class Body>
Matrix sum_row_blocks(Index rows, Index row_cost, Index height, Index width, const Body& body) {
  Matrix total = Matrix::Zero(height, width);
  // Clearing and merging a task's own sums must stay small beside its work.
  const Index grain = std::max(task_grain(row_cost), 8 * height * width / (row_cost + 1));
  const Partition tasks(rows, grain, 16);
  const auto add = [&](Matrix& sums, Index task) {
    for_each_block(tasks[task], block_size(row_cost),
                   [&](Range block) { body(block.begin, block.end, sums); });
  };
  if (tasks.size() == 1) {
    add(total, 0);
    return total;
  }
  parallel_reduce(
      tasks.size(), [&] { return Matrix(height, width); },
      [&](Matrix& sums, Index task) { add(sums.setZero(), task); },
      [&](const Matrix& sums) { total += sums; });
  return total;
}

}  // namespace suffice
