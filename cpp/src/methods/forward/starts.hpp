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

 private:
  std::vector<Matrix> kernels_;
};

}  // namespace suffice
