// The path of a regression of several responses on Z, with a penalty on whole rows of the
// coefficients: |T - Z B|^2 / 2 + sum_j penalty(|B_j|; alpha w_j).
//
// Knots are solved on a pool of promising columns. One pass over X then checks a batch of knots
// against all other columns, and refills the pool (as in Qian et al. 2020).
#pragma once

#include <vector>

#include "methods/wide/pool.hpp"
#include "suffice/sparse.hpp"

namespace suffice {

struct WorkingResponses {
  Matrix values;  // T, n x d
  Matrix cross;   // Z'T
  Matrix totals;  // T'T, plus the covariance of any noise that T does not show
};

struct PathPlan {
  ColumnList unpenalised;
  Vector weights = {};  // w, for all columns; empty means 1
  bool scad = false;
  const DantzigSolver* dantzig = nullptr;
  // The alphas fall geometrically from the one at which the first column enters.
  Index knots = 50;
  double last_share = 1e-3;
  double last_alpha = automatic;  // if given, the path ends there
  Index most_active = 0;          // the path also ends at the first knot with more
  // Or else knots are solved loosely, and miss the columns that enter before the pool is refilled.
  bool exact = true;
};

struct Knot {
  double alpha = 0;
  ColumnList columns;   // those that are active
  Matrix coefficients;  // a row for each
};

std::vector<Knot> trace_path(Pool& pool, const WorkingResponses& responses, const PathPlan& plan);

// The rows of `matrix` for these columns of X.
Matrix rows_of(const Matrix& matrix, const ColumnList& columns);

// The positions of the `count` largest positive values, by falling value.
ColumnList largest(const Vector& values, Index count);

}  // namespace suffice
