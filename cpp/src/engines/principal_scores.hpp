// Shrinkage by a leading principal subspace. A method is fitted to the first scores in place of X,
// and its result is then expressed in X's units.
#pragma once

#include <vector>

#include "base/sample.hpp"
#include "linalg/matrix.hpp"

namespace suffice {

// The weighted mean and standard deviation of each column of X.
struct ColumnMoments {
  Vector mean, scale;
};

// Throws InvalidArgument if X is not finite, and InsufficientData if it is constant.
ColumnMoments column_moments(const Sample& sample);

// The principal components of X's standardised columns, of which there may be more than rows.
class PrincipalScores {
 public:
  // Finds at most `most`, and none that is constant up to rounding.
  PrincipalScores(const Sample& sample, Index most);

  Index columns() const { return columns_.mean.size(); }  // of X
  // A row for each row of the sample. The columns are uncorrelated, with mean 0 and variance 1.
  const Matrix& scores() const { return scores_; }

  // The regression on the scores of some linear functions of x. Both are held as rows.
  Matrix in_scores(const Matrix& directions) const;

  // Linear functions of the first scores, as functions of x.
  Matrix in_x(const Matrix& directions) const;

  // A reduction of the first scores, as one of X.
  Reduction lifted(const Reduction& reduction) const;

 private:
  ColumnMoments columns_;
  Matrix map_;          // scores = (x - mean) map'
  Matrix covariances_;  // of each score with x
  Matrix scores_;
};

// The numbers of scores that are worth trying: from `least` to `most`, each half as large again.
std::vector<Index> principal_counts(Index least, Index most);

}  // namespace suffice
