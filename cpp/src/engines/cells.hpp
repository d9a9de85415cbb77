// Cells of a low-dimensional index: what makes the smoother linear in the number of rows.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "linalg/matrix.hpp"

namespace suffice {

// The cell of each row. The smoother needs a row of positive weight in every cell.
struct RowCells {
  std::vector<std::int32_t> of_row;
  Index count = 0;

  // Renumbers the cells that hold a row, for rows other than those that the tree was built on.
  void drop_empty();

  Index operator[](Index row) const { return of_row[static_cast<std::size_t>(row)]; }
};

// A k-d tree that always splits the cell with the largest sum of squares, at its mean. Unlike a
// grid it spends no cells on empty space, so skewed, heavy-tailed and discrete indices need no
// special care, and it does not depend on the order of the rows unless they are many.
class CellTree {
 public:
  // A row goes to node `next` if its coordinate `axis` is at most `threshold`, else to `next + 1`.
  // A leaf points to itself and has an infinite threshold.
  struct Node {
    double threshold;
    double spread;  // standard deviation along `axis` of the rows that were split
    std::int32_t axis;
    std::int32_t next;
    std::int32_t cell;  // -1 unless a leaf
  };

  // Splits until there are `max_cells` cells or each is narrower than `width` along every axis.
  CellTree(const Matrix& index, const Vector& weights, const Vector& width, Index max_cells);

  RowCells assign(const Matrix& index) const;
  const std::vector<Node>& nodes() const { return nodes_; }

 private:
  // A shortcut for many rows: equal bins along the first axes, and for each box that they make,
  // the deepest node that holds all of it.
  static constexpr Index grid_axes = 3;
  struct Bins {
    double origin = 0, scale = 0;
    Index count = 1;

    Index of(double value) const;
  };
  using Corner = std::array<Index, grid_axes>;

  void lay_grid(Index axes, Index boxes);
  void fill_grid(std::int32_t node, Corner low, Corner high);

  std::array<Bins, grid_axes> bins_;
  std::vector<std::int32_t> node_of_box_{0};
  std::vector<Node> nodes_;
  Index cell_count_ = 0;
};

}  // namespace suffice
