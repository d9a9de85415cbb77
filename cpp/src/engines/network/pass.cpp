#include "engines/network/pass.hpp"

namespace suffice {
namespace {

using simd::Finish;

void multiply(const simd::LayerProduct& product) { SUFFICE_DISPATCH(multiply_layer)(product); }

}  // namespace

NetworkPass::NetworkPass(const NetworkWeights& weights, const FloatVector& baseline,
                         Index most_rows)
    : weights_(weights),
      shape_(weights.shape),
      baseline_(FloatVector::Zero(weights.layers.back().cols)),
      z_(most_rows, shape_.scores > 0 ? shape_.gains.size() : 0),
      last_(FloatMatrix::Zero(most_rows, shape_.width + shape_.features() + simd::float_block)),
      outputs_(most_rows, baseline_.size()),
      feature_gradients_(most_rows, shape_.features()),
      places_(most_rows * shape_.curves.size()) {
  baseline_.head(baseline.size()) = baseline;
  last_.col(shape_.width + shape_.features()).setOnes();
  hidden_.assign(shape_.depth - 1, FloatMatrix::Ones(most_rows, shape_.width + simd::float_block));
  for (Index k = 0; k < shape_.depth; ++k)
    slopes_.emplace_back(most_rows, activations(k).outerStride());
}

Eigen::Ref<FloatMatrix> NetworkPass::activations(Index k) {
  if (k < 0) return last_.middleCols(shape_.width, shape_.features());
  return (k + 1 < shape_.depth ? hidden_[k] : last_).leftCols(shape_.width);
}

void NetworkPass::read_rows(const Index* rows, Index count) {
  count_ = count;
  auto features = activations(-1);
  if (const Index curves = length(shape_.curves)) {
    std::int32_t first = 0;
    for (Index c = 0; c < curves; ++c) {
      const simd::CurvePlace* own = shape_.curves[c]->places.data();
      for (Index i = 0; i < count_; ++i) {
        places_[i * curves + c] = {first + own[rows[i]].knot, own[rows[i]].share};
      }
      first += static_cast<std::int32_t>(shape_.curves[c]->knots.size());
    }
    weights_.sum_rises(heights_);
    const auto read_curves = SUFFICE_DISPATCH(read_curves);
    for (Index i = 0; i < count_; ++i) {
      read_curves(heights_.data(), &places_[i * curves], curves, features.row(i).data());
    }
  }
  if (shape_.scores == 0) return;
  const Index m = z_.cols();
  for (Index i = 0; i < count_; ++i) {
    z_.row(i) = shape_.table->z.row(rows[i]).head(m).cwiseProduct(shape_.gains.transpose());
  }
  const WeightBlock& basis = weights_.basis;
  multiply({count_, basis.cols, m, z_.data(), m, 1, basis.in(weights_.values).data(), basis.cols,
            features.data() + shape_.first_score(), features.outerStride()});
}

RawOutputs NetworkPass::forward(const Index* rows, Index count, const float* const* masks) {
  read_rows(rows, count);
  for (Index k = 0; k < shape_.depth; ++k) {
    const auto layer = weights_.layers[k].in(weights_.values);
    auto from = activations(k - 1), to = activations(k);
    multiply({count, layer.cols(), layer.rows(), from.data(), from.outerStride(), 1, layer.data(),
              layer.cols(), to.data(), to.outerStride(), nullptr, Finish::train, slopes_[k].data(),
              masks ? masks[k] : nullptr});
  }
  const auto layer = weights_.layers.back().in(weights_.values);
  multiply({count, layer.cols(), layer.rows(), last_.data(), last_.cols(), 1, layer.data(),
            layer.cols(), outputs_.data(), outputs_.cols(), baseline_.data()});
  return {rows, outputs_.topRows(count)};
}

const float* NetworkPass::transposed(const WeightBlock& layer) {
  if (transposed_.size() < layer.size()) transposed_.resize(layer.size());
  SUFFICE_DISPATCH(transpose_floats)
  (layer.in(weights_.values).data(), layer.cols, layer.rows - 1, layer.cols, transposed_.data(),
   layer.rows - 1);
  return transposed_.data();
}

// The gradient in a hidden layer's sums takes the place of its slopes.
void NetworkPass::backward(FloatVector* gradient) {
  const Index width = shape_.width, features = shape_.features();
  // dW = A' dS, for the inputs A and the sums S of a layer
  const auto outer = [&](const WeightBlock& block, const float* inputs, Index input_stride,
                         const float* sums, Index sum_stride) {
    if (!gradient) return;
    multiply({block.rows, block.cols, count_, inputs, 1, input_stride, sums, sum_stride,
              block.in(*gradient).data(), block.cols});
  };
  // dA = dS W'
  const auto back = [&](const FloatMatrix& sums, Index depth, const float* weights, Index stride,
                        FloatMatrix& to, Finish finish) {
    multiply({count_, finish == Finish::chain ? width : features, depth, sums.data(), sums.cols(),
              1, weights, stride, to.data(), to.cols(), nullptr, finish, to.data()});
  };
  outer(weights_.layers.back(), last_.data(), last_.cols(), outputs_.data(), outputs_.cols());
  const float* const last = transposed(weights_.layers.back());
  back(outputs_, shape_.outputs, last, width + features, slopes_.back(), Finish::chain);
  back(outputs_, shape_.outputs, last + width, width + features, feature_gradients_, Finish::store);
  for (Index k = shape_.depth - 1; k >= 0; --k) {
    const WeightBlock& layer = weights_.layers[k];
    const auto inputs = activations(k - 1);
    outer(layer, inputs.data(), inputs.outerStride(), slopes_[k].data(), slopes_[k].cols());
    back(slopes_[k], width, transposed(layer), layer.rows - 1,
         k > 0 ? slopes_[k - 1] : feature_gradients_, k > 0 ? Finish::chain : Finish::add);
  }
  if (shape_.scores > 0) {
    outer(weights_.basis, z_.data(), z_.cols(), feature_gradients_.data() + shape_.first_score(),
          features);
  }
  const Index curves = length(shape_.curves);
  if (!gradient || curves == 0) return;
  height_gradients_.setZero(heights_.rows(), heights_.cols());
  const auto spread = SUFFICE_DISPATCH(spread_on_curves);
  for (Index i = 0; i < count_; ++i) {
    spread(feature_gradients_.row(i).data(), &places_[i * curves], curves,
           height_gradients_.data());
  }
  weights_.gather_rises(height_gradients_, weights_.rises.in(*gradient));
}

Matrix NetworkPass::curve_slopes(Index curve) const {
  Index first = 0;
  for (Index c = 0; c < curve; ++c) first += length(shape_.curves[c]->knots);
  const std::vector<double>& knots = shape_.curves[curve]->knots;
  Matrix slopes(count_, heights_.cols());
  for (Index i = 0; i < count_; ++i) {
    const Index at = places_[i * length(shape_.curves) + curve].knot;
    slopes.row(i) = (heights_.row(at + 1) - heights_.row(at)).cast<double>() /
                    (knots[at - first + 1] - knots[at - first]);
  }
  return slopes;
}

FloatMatrix raw_outputs(const NetworkWeights& weights, const FloatVector& baseline,
                        const std::vector<Index>& rows) {
  constexpr Index block_rows = 96;
  NetworkPass pass(weights, baseline, std::min(block_rows, length(rows)));
  FloatMatrix result(length(rows), weights.layers.back().cols);
  for_each_block({0, length(rows)}, block_rows, [&](Range block) {
    result.middleRows(block.begin, block.size()) =
        pass.forward(&rows[block.begin], block.size()).values;
  });
  return result;
}

}  // namespace suffice
