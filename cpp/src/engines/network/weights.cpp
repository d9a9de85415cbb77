#include "engines/network/weights.hpp"

#include <cmath>

namespace suffice {
namespace {

using Channels = Eigen::Matrix<float, 1, simd::curve_channels>;

template <class Table>
auto channels(Table& table, Index row) {
  return table.template block<1, simd::curve_channels>(row, 0);
}

// Uniform, with this standard deviation.
void draw(Eigen::Ref<FloatMatrix> values, double spread, Random& random) {
  for (Index i = 0; i < values.rows(); ++i) {
    for (float& value : values.row(i)) {
      value = static_cast<float>(spread * std::sqrt(12.0) * (random.uniform() - 0.5));
    }
  }
}

// Rises are in this unit, so that a curve moves as fast whatever its number of knots.
float rise_unit(const CurveTable::Curve& curve) {
  return 1 / std::sqrt(static_cast<float>(curve.knots.size()));
}

}  // namespace

Index NetworkShape::knots() const {
  Index count = 0;
  for (const CurveTable::Curve* curve : curves) count += length(curve->knots);
  return count;
}

NetworkWeights::NetworkWeights(NetworkShape given) : shape(std::move(given)) {
  Index end = 0;
  const auto next = [&](Index rows, Index cols) {
    const WeightBlock block{end, rows, cols};
    end += block.size();
    return block;
  };
  basis = next(shape.gains.size(), simd::whole_blocks(shape.scores));
  rises = next(shape.knots(), simd::curve_channels);
  for (Index k = 0; k < shape.depth; ++k) {
    layers.push_back(next((k == 0 ? shape.features() : shape.width) + 1, shape.width));
  }
  layers.push_back(next(shape.width + shape.features() + 1, simd::whole_blocks(shape.outputs)));
  values = FloatVector::Zero(end);
}

void NetworkWeights::reset_curves(Random& random) {
  auto all = rises.in(values);
  Index first = 0;
  for (const CurveTable::Curve* curve : shape.curves) {
    const Index count = length(curve->knots);
    auto own = all.middleRows(first, count);
    draw(own, 0.5, random);
    own.row(0).setZero();
    for (Index t = 1; t < count; ++t) {
      const double run = (curve->knots[t] - curve->knots[t - 1]) / curve->scale;
      own(t, 0) = (curve->shares[t - 1] + curve->shares[t]) / rise_unit(*curve);
      own(t, 1) = static_cast<float>(run) / rise_unit(*curve);
    }
    first += count;
  }
}

void NetworkWeights::randomise(const Matrix& start, Random& random) {
  const Index curved = length(shape.curves) * simd::curve_channels, k = shape.scores;
  const Index started = std::min<Index>(start.cols(), k);
  const auto root = [](Index count) { return std::sqrt(static_cast<double>(count)); };
  if (k > 0) {
    auto own = basis.in(values).leftCols(k);
    draw(own, 0.5 / shape.gains.norm(), random);
    if (started > 0) own.leftCols(started) = start.leftCols(started).cast<float>();
  }
  reset_curves(random);
  auto first = layers[0].in(values);
  const double spread = 2.0 / root(curved + k);
  draw(first.topRows(curved), spread, random);
  draw(first.middleRows(shape.first_score(), k), spread, random);
  draw(first.bottomRows(1), 0.7, random);
  for (Index h = 1; h < shape.depth; ++h) {
    draw(layers[h].in(values).topRows(shape.width), 1 / root(shape.width), random);
  }
  draw(layers.back().in(values).topLeftCorner(shape.width, shape.outputs), 0.3 / root(shape.width),
       random);
}

void NetworkWeights::sum_rises(FloatMatrix& heights) const {
  const auto all = rises.in(values);
  heights.resize(rises.rows, rises.cols);
  Index first = 0;
  for (const CurveTable::Curve* curve : shape.curves) {
    const Index count = length(curve->knots);
    const float unit = rise_unit(*curve);
    Channels height = Channels::Zero(), mean = Channels::Zero();
    for (Index t = 0; t < count; ++t) {
      channels(heights, first + t) = height += unit * channels(all, first + t);
      mean += curve->shares[t] * height;
    }
    for (Index t = 0; t < count; ++t) channels(heights, first + t) -= mean;
    first += count;
  }
}

void NetworkWeights::gather_rises(const FloatMatrix& heights,
                                  Eigen::Map<FloatMatrix> result) const {
  Index first = 0;
  for (const CurveTable::Curve* curve : shape.curves) {
    const Index count = length(curve->knots);
    const float unit = rise_unit(*curve);
    Channels total = Channels::Zero(), above = Channels::Zero();
    for (Index t = 0; t < count; ++t) total += channels(heights, first + t);
    for (Index t = count - 1; t > 0; --t) {
      above += channels(heights, first + t) - curve->shares[t] * total;
      channels(result, first + t) = unit * above;
    }
    channels(result, first).setZero();
    first += count;
  }
}

Matrix NetworkWeights::directions() const {
  return (shape.gains.asDiagonal() * basis.in(values).leftCols(shape.scores)).cast<double>();
}

}  // namespace suffice
