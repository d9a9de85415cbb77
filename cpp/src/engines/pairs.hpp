// Sums over pairs of rows, a cache-sized tile at a time, in memory that is linear in the rows.
#pragma once

#include <vector>

#include "base/parallel.hpp"
#include "linalg/matrix.hpp"
#include "simd/pairs.hpp"

namespace suffice {

using simd::Profile;

// W_ij = profile(|unit (p_i - p_j)|^2), times f_i'f_j if there are features.
class PairWeights {
 public:
  PairWeights(const ConstMatrixRef& points, Profile profile,
              const ConstMatrixRef& features = Matrix(), double unit = 1);

  Index size() const { return size_; }
  Index tiles() const { return (size_ + simd::pair_tile - 1) / simd::pair_tile; }
  Range rows_of(Index tile) const;

  // The kernel's arguments for the rows of tile a of `left` against those of tile b of this.
  simd::PairTile tile(const PairWeights& left, Index a, Index b, Matrix& values) const;

  // W itself, padded with zeros to whole tiles if there are features.
  Matrix dense() const;

 private:
  Index size_, dimension_, features_;
  Profile profile_;
  Matrix columns_;  // each tile of rows transposed, and padded with zeros
};

struct PairSums {
  Vector degrees;             // sum_j W_ij
  Matrix cross;               // sum_ij W_ij z_i z_j'
  double pairs;               // how many (i, j) were visited, i = j included
  Vector first_degrees = {};  // those of W's first factor, if it has several

  // sum_ij W_ij (z_i - z_j)(z_i - z_j)'.
  Matrix of_differences(const ConstMatrixRef& z) const;
  // sum_ij W_ij z_i z_i'.
  Matrix of_rows(const ConstMatrixRef& z) const;
};

// W is the elementwise product of `weights`, the first and last of which need features. With more
// rows than `group_rows`, only pairs within runs of about that many are visited.
PairSums sum_pairs(const std::vector<const PairWeights*>& weights, const ConstMatrixRef& z,
                   Index group_rows = Index{1} << 60);

// For each query, its nearest point. With `others`, the queries are the points, and each takes
// another one; a tie then goes to the next in order, cyclically.
std::vector<Index> nearest_rows(const ConstMatrixRef& queries, const ConstMatrixRef& points,
                                bool others = false);

// Cuts rows into equal runs of at least `size`, and less than twice that; or leaves one run.
std::vector<Range> runs_of(Index rows, Index size);

}  // namespace suffice
