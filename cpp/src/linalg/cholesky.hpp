// The inverse Cholesky factor of a covariance matrix that may be singular.
#pragma once

#include <vector>

#include "linalg/matrix.hpp"

namespace suffice {

// Columns are taken in order, and one that the earlier ones explain is left out, so a duplicate or
// the last of a set of dummies changes nothing. Every decision is free of the columns' units.
struct InverseCholesky {
  // p x rank, with whitener' S whitener = I. Entry (k, j) is 0 for k > j + p - rank.
  Matrix whitener;
  // Columns left out because S is too coarse to tell a small residual from none.
  std::vector<Index> doubtful;
  // One row for each doubtful column: the coefficients of its residual from the columns kept.
  Matrix residuals;
};

// noise[j] is the variance that rounding alone could give column j.
InverseCholesky inverse_cholesky(const ConstMatrixRef& covariance, const Vector& noise);

}  // namespace suffice
