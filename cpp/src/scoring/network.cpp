// Evaluating a Network on the stack, a few rows at a time.
#include "suffice/network.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/finite.hpp"
#include "base/knots.hpp"
#include "simd/layers.hpp"

namespace suffice {
namespace {

static_assert(Network::curve_channels == simd::curve_channels);

constexpr Index block_rows = 12;
constexpr Index most_inputs = Network::most_inputs, most_width = Network::most_width;
// A row of activations: two layers, of which the second ends where the features begin.
constexpr Index features_at = 2 * most_width;
constexpr Index row_stride = features_at + most_inputs * Network::curve_channels + 16;

Index feature_count(const Network& network) {
  return network.map.rows + network.curved * (Network::curve_channels - 1);
}

// Finds a row's places on the curves, and writes its other inputs to their features.
void read_inputs(const Network& network, const double* scores, simd::CurvePlace* places,
                 float* features) {
  const Index d = network.dimension(), count = network.map.rows;
  double inputs[most_inputs];
  const double* map = network.map.values.data();
  // Four inputs at a time, as each sum is a chain of additions.
  for (Index j = 0; j < count; j += 4) {
    const double* rows[4];
    double sums[4];
    for (Index k = 0; k < 4; ++k) sums[k] = *(rows[k] = map + std::min(j + k, count - 1) * (d + 1));
    for (Index a = 0; a < d; ++a) {
      for (Index k = 0; k < 4; ++k) sums[k] += rows[k][a + 1] * scores[a];
    }
    std::copy(sums, sums + 4, inputs + j);
  }
  Index first = 0;
  for (Index j = 0; j < network.curved; first += length(network.knots[j++])) {
    const auto [knot, share] = locate_knot(network.knots[j], inputs[j]);
    places[j] = {static_cast<std::int32_t>(first + knot), static_cast<float>(share)};
  }
  features += network.curved * Network::curve_channels;
  for (Index j = network.curved; j < count; ++j) {
    const std::vector<double>& ends = network.knots[j];
    *features++ = static_cast<float>(std::min(ends.back(), std::max(ends.front(), inputs[j])));
  }
}

// Adds a member's outputs to `out`, given the features in `work`.
void add_member(const Network::Member& member, Index rows, float* work, double* out) {
  const auto apply = [&](const Network::Layer& layer, const float* from, Index first, Index cols,
                         float* to, simd::Finish finish) {
    const float* weights = layer.weights.data() + first;
    SUFFICE_DISPATCH(multiply_layer)
    ({rows, cols, layer.inputs, from, row_stride, 1, weights, layer.stride(), to, row_stride,
      weights + layer.inputs * layer.stride(), finish});
  };
  const Index hidden = length(member.layers) - 1;
  const float* from = work + features_at;
  for (Index k = 0; k < hidden; ++k) {
    const Network::Layer& layer = member.layers[k];
    float* to = (hidden - k) % 2 ? work + features_at - layer.outputs : work;
    apply(layer, from, 0, layer.outputs, to, simd::Finish::activate);
    from = to;
  }
  const Network::Layer& last = member.layers.back();
  for (Index first = 0; first < last.outputs; first += most_width) {
    const Index cols = std::min(most_width, last.outputs - first);
    apply(last, from, first, simd::whole_blocks(cols), work, simd::Finish::store);
    for (Index i = 0; i < rows; ++i) {
      for (Index j = 0; j < cols; ++j)
        out[i * last.outputs + first + j] += work[i * row_stride + j];
    }
  }
}

void finish_row(const Network& network, double* out) {
  const Index q = network.outputs();
  const double share = 1 / static_cast<double>(network.members.size());
  for (Index j = 0; j < q; ++j) out[j] = network.centre[j] + network.scale[j] * share * out[j];
  Network::apply(network.output, out, q);
}

bool finite_floats(const std::vector<float>& values) {
  return std::all_of(values.begin(), values.end(), [](float v) { return std::isfinite(v); });
}

void validate_member(const Network& network, const Network::Member& member, Index knots) {
  bool valid = member.layers.size() >= 2 && finite_floats(member.curves) &&
               length(member.curves) == knots * Network::curve_channels;
  Index inputs = feature_count(network);
  for (const Network::Layer& layer : member.layers) {
    if (&layer == &member.layers.back()) {
      valid &=
          layer.inputs == inputs + feature_count(network) && layer.outputs == network.outputs();
    } else {
      valid &= layer.inputs == inputs && layer.outputs >= 1 && layer.outputs <= most_width &&
               layer.outputs == layer.stride();
    }
    valid = valid && length(layer.weights) == (layer.inputs + 1) * layer.stride() &&
            finite_floats(layer.weights);
    if (!valid) break;
    inputs = layer.outputs;
  }
  if (!valid) fail("The layers of a network are inconsistent.");
}

}  // namespace

void Network::apply(Output output, double* out, Index q) noexcept {
  if (output == Output::softmax) {
    const double top = *std::max_element(out, out + q);
    double total = 0;
    for (Index j = 0; j < q; ++j) total += out[j] = std::exp(std::max(out[j] - top, -700.0));
    for (Index j = 0; j < q; ++j) out[j] /= total;
  } else if (output == Output::exponential) {
    for (Index j = 0; j < q; ++j) out[j] = std::exp(std::min(out[j], 700.0));
  }
}

void Network::evaluate(const double* scores, Index rows, double* out) const noexcept {
  const Index d = dimension(), q = outputs();
  alignas(64) float work[block_rows * row_stride];
  simd::CurvePlace places[block_rows][most_inputs];
  for (Index begin = 0; begin < rows; begin += block_rows) {
    const Index count = std::min(block_rows, rows - begin);
    double* const block = out + begin * q;
    for (Index i = 0; i < count; ++i) {
      read_inputs(*this, scores + (begin + i) * d, places[i], work + i * row_stride + features_at);
    }
    std::fill(block, block + count * q, 0.0);
    for (const Member& member : members) {
      for (Index i = 0; curved > 0 && i < count; ++i) {
        SUFFICE_DISPATCH(read_curves)
        (member.curves.data(), places[i], curved, work + i * row_stride + features_at);
      }
      add_member(member, count, work, block);
    }
    for (Index i = 0; i < count; ++i) finish_row(*this, block + i * q);
  }
}

void Network::validate() const {
  bool valid = dimension() >= 1 && upper.size() == lower.size() && all_finite(lower) &&
               all_finite(upper) && map.rows >= 0 && map.rows <= most_inputs &&
               map.cols == dimension() + 1 && length(map.values) == map.rows * map.cols &&
               all_finite(map.values) && length(knots) == map.rows && curved >= 0 &&
               curved <= map.rows && outputs() >= 1 && scale.size() == centre.size() &&
               all_finite(centre) && all_finite(scale) && !members.empty() &&
               output >= Output::identity && output <= Output::exponential;
  Index on_curves = 0;
  for (Index j = 0; valid && j < map.rows; ++j) {
    const std::vector<double>& own = knots[j];
    valid = own.size() >= 2 && all_finite(own) &&
            std::adjacent_find(own.begin(), own.end(), std::greater_equal<>()) == own.end();
    if (j < curved) on_curves += length(own);
  }
  if (!valid) fail("The inputs or outputs of a network are inconsistent.");
  for (const Member& member : members) validate_member(*this, member, on_curves);
}

}  // namespace suffice
