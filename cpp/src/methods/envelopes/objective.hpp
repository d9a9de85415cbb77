// The function of a subspace that every envelope minimises (Cook, Forzani & Su 2016):
//
//   J(G) = log|G M G'| + log|G inverse(S) G'| + the least |target - F'G' eta|^2 over eta,
//
// for orthonormal rows G. The last term, which stands for a likelihood, is optional. Coordinates
// are the principal axes of S, and matrices are held by their factors.
#pragma once

#include <optional>
#include <vector>

#include "engines/subspace_newton.hpp"

namespace suffice {

struct LeastSquaresTerm {
  Matrix factor;  // F
  Vector target;
};

class EnvelopeObjective final : public CurvedObjective {
 public:
  // M = factor factor', and S has the squares of `deviations` on its diagonal.
  EnvelopeObjective(Matrix factor, Vector deviations, std::optional<LeastSquaresTerm> term = {});

  Index size() const { return deviations_.size(); }

  double value(const Matrix& basis) const override;
  Expansion expand(SplitSpace& split) const override;

  // Orthogonal matrices whose leading rows make good starts: eigenvectors, in order of merit.
  std::vector<Matrix> ranked_frames() const;

  // The most promising subspaces of one dimension more, and of one less. The first of the larger
  // ones has a value no higher than the given subspace's, or leads to one that has.
  std::vector<SplitSpace> larger(SplitSpace split, Index count) const;
  std::vector<SplitSpace> smaller(SplitSpace split, Index count) const;

 private:
  // Turns the rows within their span, nearly to principal axes of M or else of S.
  void align(Matrix& rows, bool with_m, double tolerance) const;
  Matrix times_inverse_root(const Matrix& rows) const;

  Matrix factor_;
  Vector deviations_;
  std::optional<LeastSquaresTerm> term_;
};

}  // namespace suffice
