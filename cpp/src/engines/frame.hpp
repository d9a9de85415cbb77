// The coordinates in which moments are held.
#pragma once

#include <vector>

#include "linalg/matrix.hpp"

namespace suffice {

// A Gram matrix squares the condition number. So a column that others nearly explain is replaced,
// row by row and before any product, by its residual from them.
struct Substitution {
  std::vector<Index> columns;
  Matrix terms;  // one row for each: the multiples of other, unreplaced columns to add to it
};

// A point x has the coordinates (x - origin), put through the substitutions in order.
struct Frame {
  Vector origin;
  std::vector<Substitution> substitutions;

  // For rows that are differences of points: into the frame's coordinates, and out of them.
  void enter(MatrixRef differences) const;
  void leave(MatrixRef differences) const;

  // For rows that are linear functions of the coordinates: the same functions of x - origin.
  void express_in_x(MatrixRef functions) const;

  // The rounding error in each coordinate, given that in each column of x.
  Vector propagate(Vector errors) const;

  bool replaces(Index column) const;
};

}  // namespace suffice
