// A few weighted rows that stand in for a tall X.
//
// The Krylov methods see the rows only through the means and covariances of Z and the scores within
// each fold. A fold of any length has the same ones as a simplex of at most p + q + 1 rows, on
// which a step costs nothing that grows with n.
#pragma once

#include <optional>
#include <vector>

#include "methods/wide/steps.hpp"

namespace suffice {

struct CompressedRows {
  Matrix z, scores;  // without the roots
  std::vector<double> weights;
  std::vector<Training> splits;
};

// Nothing if X is sparse, or if it would not shrink enough to repay the covariances.
std::optional<CompressedRows> compress(const MatrixView& x, const Columns& columns,
                                       const Matrix& scores, const std::vector<Training>& splits);

}  // namespace suffice
