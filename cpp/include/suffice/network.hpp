// A fitted function of the scores that works in many dimensions: the average of a few small
// networks. Plain data, so that a file can hold it. It is part of the scoring library.
#pragma once

#include <vector>

#include "suffice/reduction.hpp"

namespace suffice {

// A row is evaluated in four steps.
//  1. Inputs: affine functions of the scores, each clamped between its first and last knot.
//  2. Features, in each member: curve_channels piecewise-linear functions of each of the first
//     `curved` inputs, and then the other inputs as they are.
//  3. Layers, in each member: all but the last are followed by t / (1 + exp(-t)). The last reads
//     the layer before it and then the features, which so have a linear path to the outputs.
//  4. Outputs: centre + scale * the members' mean, through the function that `output` names.
struct Network {
  enum class Output { identity, softmax, exponential };

  static constexpr Index curve_channels = 4;
  static constexpr Index most_inputs = 64, most_width = 256;

  struct Layer {
    Index inputs = 0, outputs = 0;
    // (inputs + 1) x stride(), row-major. The last row holds the biases. The padding is 0.
    std::vector<float> weights;

    Index stride() const { return (outputs + 15) / 16 * 16; }
  };

  struct Member {
    std::vector<float> curves;  // curve_channels values at each knot of each curved input, in turn
    std::vector<Layer> layers;  // at least two
  };

  std::vector<double> lower, upper;        // for each score: its training range
  Array map;                               // inputs x (the intercept, then a slope for each score)
  std::vector<std::vector<double>> knots;  // for each input: at least two, rising strictly
  Index curved = 0;
  std::vector<Member> members;
  std::vector<double> centre, scale;  // for each output
  Output output = Output::identity;

  Index dimension() const { return static_cast<Index>(lower.size()); }
  Index outputs() const { return static_cast<Index>(centre.size()); }

  // Finite scores and outputs, both row-major. These allocate nothing, use no threads and may run
  // concurrently. A row has the same bits alone and in any batch, where it costs less.
  void evaluate(const double* scores, double* out) const noexcept { evaluate(scores, 1, out); }
  void evaluate(const double* scores, Index rows, double* out) const noexcept;
  // The last step alone, in place.
  static void apply(Output output, double* values, Index count) noexcept;

  // Throws InvalidArgument unless the fields are consistent. Call it on one that was not fitted.
  void validate() const;
};

}  // namespace suffice
