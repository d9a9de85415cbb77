// A batch of rows through a network, forward and backward.
#pragma once

#include <vector>

#include "engines/network/objective.hpp"
#include "engines/network/weights.hpp"

namespace suffice {

// Holds the activations. It reads the weights anew at each forward pass, and they must outlive it.
class NetworkPass {
 public:
  NetworkPass(const NetworkWeights& weights, const FloatVector& baseline, Index most_rows);

  // Finds only the features.
  void read_rows(const Index* rows, Index count);
  // `masks`, if given, has for each hidden layer rows x width factors for its activations.
  RawOutputs forward(const Index* rows, Index count, const float* const* masks = nullptr);

  // The caller has replaced the outputs by a gradient in them. Finds that in the features, and
  // writes that in the weights to `gradient`, if given.
  void backward(FloatVector* gradient);

  // Of the rows of the last pass.
  auto features() const { return last_.block(0, shape_.width, count_, shape_.features()); }
  auto feature_gradients() const { return feature_gradients_.topRows(count_); }
  Matrix curve_slopes(Index curve) const;  // the derivatives of its channels in its column

 private:
  // What hidden layer k writes; the features, for k = -1. A 1 follows what a layer reads.
  Eigen::Ref<FloatMatrix> activations(Index k);
  const float* transposed(const WeightBlock& layer);

  const NetworkWeights& weights_;
  const NetworkShape& shape_;
  Index count_ = 0;
  FloatVector baseline_, transposed_;
  FloatMatrix z_, heights_, height_gradients_, last_, outputs_, feature_gradients_;
  std::vector<FloatMatrix> hidden_, slopes_;
  std::vector<simd::CurvePlace> places_;
};

// The raw outputs for any number of rows, padded to whole blocks.
FloatMatrix raw_outputs(const NetworkWeights& weights, const FloatVector& baseline,
                        const std::vector<Index>& rows);

}  // namespace suffice
