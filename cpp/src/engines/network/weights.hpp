// One network as training sees it: its shape, and all its weights in one vector.
#pragma once

#include <vector>

#include "base/random.hpp"
#include "engines/network/inputs.hpp"

namespace suffice {

// The features are the curves' channels and then the scores z diag(gains) basis, each part padded
// with zeros to whole blocks. The layers are those of a Network's member.
struct NetworkShape {
  const InputTable* table = nullptr;
  FloatVector gains;  // for the first columns of the table; 0 leaves one out
  Index scores = 0;
  std::vector<const CurveTable::Curve*> curves = {};
  Index width = 0, depth = 0, outputs = 0;  // `depth` hidden layers of `width`

  Index dimension() const { return length(curves) + scores; }
  Index first_score() const { return simd::whole_blocks(length(curves) * simd::curve_channels); }
  Index features() const { return first_score() + simd::whole_blocks(scores); }
  Index knots() const;
};

// Where a matrix lies in the vector of weights, or of anything that has a value for each.
struct WeightBlock {
  Index begin = 0, rows = 0, cols = 0;

  Index size() const { return simd::whole_blocks(rows * cols); }
  Eigen::Map<FloatMatrix> in(FloatVector& all) const { return {all.data() + begin, rows, cols}; }
  Eigen::Map<const FloatMatrix> in(const FloatVector& all) const {
    return {all.data() + begin, rows, cols};
  }
};

struct NetworkWeights {
  NetworkWeights() = default;
  explicit NetworkWeights(NetworkShape given);  // all 0

  // Draws the weights. The first scores are those of `start`, which has a row for each gain.
  void randomise(const Matrix& start, Random& random);
  // Makes each curve's first channel its column's rank and the second its value.
  void reset_curves(Random& random);

  // The curves' values at their knots: the running sums of `rises`, less their mean over the rows.
  void sum_rises(FloatMatrix& heights) const;
  // The transpose of sum_rises, which takes a gradient in the heights to one in the rises.
  void gather_rises(const FloatMatrix& heights, Eigen::Map<FloatMatrix> result) const;

  // The scores are z times this.
  Matrix directions() const;

  NetworkShape shape;
  WeightBlock basis;
  WeightBlock rises;                // for each knot, from the one before it
  std::vector<WeightBlock> layers;  // each with its biases as the last row
  FloatVector values;
};

}  // namespace suffice
