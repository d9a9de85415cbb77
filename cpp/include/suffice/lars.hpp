// Least angle regression and the lasso path (Efron, Hastie, Johnstone & Tibshirani 2004).
#pragma once

#include <limits>
#include <vector>

#include "suffice/reduction.hpp"

namespace suffice {

struct LarsOptions {
  bool lasso = true;  // drop a column when its coefficient reaches 0
  // Adaptive weights w: positive, and infinite to leave a column out. Empty means all 1.
  MatrixView penalties = {};
  double alpha_min = 0;
  Index max_steps = std::numeric_limits<Index>::max();
};

// Piecewise linear in alpha. With the lasso modification, the coefficients b at alpha minimise
// |y - X b|^2 / (2 n) + alpha sum_j w_j |b_j|.
struct LarsPath {
  std::vector<double> alphas;  // the knots, falling
  std::vector<Index> entered;  // the columns that were ever active, by first entry
  Array coefficients;          // knots x entered
  std::vector<Index> active;   // at the last knot
};

// There is no intercept. With more columns than rows, no p x p matrix is formed. A column that the
// active ones span stays out.
LarsPath lars_path(const MatrixView& x, const MatrixView& y, const LarsOptions& options = {},
                   const Context& context = {});

}  // namespace suffice
