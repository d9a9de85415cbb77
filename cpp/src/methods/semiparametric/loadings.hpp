// From whitened bases to the identity-block parametrisation in X's units.
#pragma once

#include <vector>

#include "engines/whitening.hpp"
#include "methods/semiparametric/gmm.hpp"

namespace suffice {

class Chart {
 public:
  // Throws InvalidArgument unless the pivots, if any, are distinct columns.
  Chart(const Whitening& whitening, std::vector<Index> pivots);

  // The caller's, or else the best for this basis.
  std::vector<Index> pivots(const Matrix& basis) const;
  // The scores x loadings', from the whitened index along `basis`.
  Matrix scores(const Matrix& basis, const std::vector<Index>& pivots, const Matrix& index) const;
  Loadings loadings(const Root& root) const;

 private:
  // The d x d matrix that takes the basis to the one with an identity block.
  Matrix to_identity(const Matrix& basis, const std::vector<Index>& pivots) const;

  const Whitening& whitening_;
  std::vector<Index> given_;
  // The spread of each column given all the others, so that scaled loadings have like errors.
  Vector scale_;
};

}  // namespace suffice
