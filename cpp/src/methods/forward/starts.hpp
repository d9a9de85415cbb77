// Starting values. The risk of a forward method is its start, not its step, and every cheap
// estimator is blind to something, so several are tried.
#pragma once

#include <vector>

#include "methods/forward/rows.hpp"

namespace suffice {

// Matrices whose leading eigenvectors estimate the subspace, found once for every dimension.
class Starts {
 public:
  // Moments come from `sample`; the local fits, which cost more, from its subsample `pilot`.
  Starts(const Rows& sample, const Rows& pilot);

  // Orthonormal p x d bases, the most promising first, that begin with the columns of `kept` and
  // stay clear of `excluded`.
  std::vector<Matrix> candidates(Index d, const Matrix& kept = {},
                                 const Matrix& excluded = {}) const;

  // The p x q least squares slopes of the responses.
  const Matrix& slopes() const { return slopes_; }

 private:
  Matrix slopes_;
  std::vector<Matrix> factors_;  // for each matrix, the few rows F with F'F its leading part
};

// The basis without a part that moves none but a few remote rows, such as those of a rare category.
// A subsample leaves that part arbitrary. A large one sends the rows so far out that they fit
// themselves, and no later step brings them back.
Matrix without_rare_directions(const Rows& sample, const Matrix& basis);

// The covariances of z with z and with the responses, side by side, for weights that sum to 1.
Matrix row_covariances(const Rows& sample, const Vector& shares);

}  // namespace suffice
