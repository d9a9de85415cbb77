#include "methods/network/truncation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engines/network/pass.hpp"
#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"

namespace suffice {
namespace {

constexpr Index channels = simd::curve_channels;
constexpr Index probed_rows = 1024, regressed_rows = 512;

Vector mean_of(const Matrix& values, const Vector& roots) {
  return values.transpose() * roots.cwiseAbs2();
}

// Inner products of the result's columns are covariances.
Matrix centred(const Matrix& values, const Vector& roots) {
  return roots.asDiagonal() * (values.rowwise() - mean_of(values, roots).transpose());
}

// A few rows are repeated, since each time gives a new random combination of the outputs.
WeightedRows rows_to_probe(const NetworkProblem& problem, const WeightedRows& rows) {
  const WeightedRows some = some_of(rows, probed_rows);
  WeightedRows result = some;
  while (problem.objective->outputs() > 1 && 2 * length(result.rows) <= probed_rows) {
    result.rows.insert(result.rows.end(), some.rows.begin(), some.rows.end());
    result.weights.insert(result.weights.end(), some.weights.begin(), some.weights.end());
  }
  return result;
}

NetworkPass probed(const NetworkProblem& problem, const NetworkWeights& network,
                   const WeightedRows& rows) {
  NetworkPass pass(network, problem.objective->baseline, length(rows.rows));
  Random random(problem.seed);
  problem.objective->probe(pass.forward(rows.rows.data(), length(rows.rows)), random);
  pass.backward(nullptr);
  return pass;
}

Matrix features_of(const NetworkWeights& network, const WeightedRows& rows) {
  NetworkPass pass(network, FloatVector(), length(rows.rows));
  pass.read_rows(rows.rows.data(), length(rows.rows));
  return pass.features().cast<double>();
}

}  // namespace

InputImportance::InputImportance(const NetworkProblem& problem, const WeightedRows& rows,
                                 const std::vector<const NetworkWeights*>& networks)
    : rows_(rows_to_probe(problem, rows)), roots_(roots_of(rows_)) {
  const NetworkShape& shape = networks[0]->shape;
  z_ = centred(shape.table->z(rows_.rows, Eigen::seqN(0, shape.gains.size())).cast<double>(),
               roots_);
  for (const NetworkWeights* network : networks)
    add(problem, *network, 1.0 / double(networks.size()));
  if (factor_.cols() > factor_.rows()) {
    const Axes axes = principal_axes(gram(Matrix(factor_.transpose())));
    factor_ = axes.vectors * axes.values.cwiseAbs().cwiseSqrt().asDiagonal();
  }
  // Training can leave a direction without any effect. A trace of noise keeps it independent.
  Random random(problem.seed);
  const double trace = 1e-5 * std::max(factor_.cwiseAbs().maxCoeff(), 1e-30);
  for (Index j = 0; j < factor_.rows(); ++j) {
    const double size = trace * (shape.gains[j] > 0 ? shape.gains[j] : 1);  // as the ridge allows
    for (double& value : factor_.row(j)) value += size * (random.uniform() - 0.5);
  }
  scores_ = product(z_, factor_);
  std::stable_sort(remainders_.begin(), remainders_.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
}

void InputImportance::add(const NetworkProblem& problem, const NetworkWeights& network,
                          double share) {
  const NetworkShape& shape = network.shape;
  const NetworkPass pass = probed(problem, network, rows_);
  const Matrix gradients = roots_.asDiagonal() * pass.feature_gradients().cast<double>();
  const Index curves = length(shape.curves);
  Matrix linear(gradients.rows(), shape.dimension());
  Matrix directions = Matrix::Zero(z_.cols(), shape.dimension());
  linear.rightCols(shape.scores) = gradients.middleCols(shape.first_score(), shape.scores);
  directions.rightCols(shape.scores) = network.directions();
  for (Index c = 0; c < curves; ++c) {
    const CurveTable::Curve* const curve = shape.curves[c];
    using Channels = Eigen::Matrix<double, Eigen::Dynamic, channels, Eigen::RowMajor>;
    const Channels own = gradients.middleCols(c * channels, channels);
    Channels values =
        centred(pass.features().middleCols(c * channels, channels).cast<double>(), roots_);
    const Vector column = z_.col(curve->column);
    const Eigen::RowVector4d slopes =
        column.transpose().lazyProduct(values) / (column.squaredNorm() + 1e-12);
    values -= column.lazyProduct(slopes);
    linear.col(c) = own.lazyProduct(slopes.transpose());
    directions(curve->column, c) = 1;
    // E (g'r)^2 for a gradient g and an independent remainder r
    const Eigen::Matrix4d outer = own.transpose().lazyProduct(own);
    const double remainder =
        share * outer.cwiseProduct(values.transpose().lazyProduct(values)).sum();
    const auto known = std::find_if(remainders_.begin(), remainders_.end(),
                                    [&](const auto& entry) { return entry.second == curve; });
    if (known == remainders_.end()) {
      remainders_.emplace_back(remainder, curve);
    } else {
      known->first += remainder;
    }
  }
  const Axes axes = principal_axes(gram(linear));
  const Matrix root = axes.vectors * (share * axes.values.cwiseAbs()).cwiseSqrt().asDiagonal();
  factor_ = side_by_side(factor_, product(directions, root));
  most_scores_ = std::max(most_scores_, shape.scores);
}

std::pair<Matrix, Matrix> InputImportance::linear_part(Index count) const {
  std::vector<Index> columns;
  for (Index c = 0; c < count; ++c) columns.push_back(remainders_[c].second->column);
  Matrix factor = factor_, scores = scores_;
  if (count > 0) {
    add_product(scores, Matrix(z_(Eigen::indexing::all, columns)),
                Matrix(factor_(columns, Eigen::indexing::all)), -1);
    factor(columns, Eigen::indexing::all).setZero();
  }
  return {factor, gram(scores)};
}

InputSpan InputImportance::leading(Index d) const {
  // Each split of d into curves and k scores loses the remainders of the other curves, and the
  // eigenvalues of the linear part beyond the k-th.
  const Index curves = length(remainders_), fewest = std::max<Index>(0, d - curves);
  Index scores = fewest;
  double least = std::numeric_limits<double>::infinity();
  for (Index k = fewest; curves > 0 && k <= std::min(d, most_scores_ + 2); k += 1 + k / 3) {
    const Vector values = Spectrum(linear_part(d - k).second).values();
    double lost = values.tail(std::max<Index>(0, values.size() - k)).sum();
    for (Index c = d - k; c < curves; ++c) lost += remainders_[c].first;
    if (lost < least) least = lost, scores = k;
  }
  InputSpan span{{}, Matrix(factor_.rows(), 0)};
  for (Index c = 0; c < d - scores; ++c) span.curves.push_back(remainders_[c].second);
  if (scores == 0) return span;
  const auto [factor, covariance] = linear_part(d - scores);
  const Axes axes = principal_axes(covariance, scores);
  // A weak direction shares its weakness between its score and the layer that reads it.
  const Eigen::ArrayXd values = axes.values.head(scores).array().abs() + 1e-300;
  const Vector spreads = (values / values[0]).pow(0.25).max(0.2);
  span.directions =
      product(factor, axes.vectors) * (spreads.array() / values.sqrt()).matrix().asDiagonal();
  return span;
}

NetworkWeights transferred(const NetworkProblem& problem, const WeightedRows& all_rows,
                           const NetworkWeights& network, NetworkShape shape, const Matrix& basis) {
  NetworkWeights result(std::move(shape));
  const NetworkShape &from = network.shape, &to = result.shape;
  Random random(problem.seed);
  result.reset_curves(random);
  result.basis.in(result.values).leftCols(to.scores) = basis.cast<float>();

  // (old features, 1) = (new features, 1) map
  const WeightedRows rows = some_of(all_rows, regressed_rows);
  const Vector roots = roots_of(rows);
  const Matrix old = features_of(network, rows);
  Matrix map = Matrix::Zero(to.features() + 1, from.features() + 1);
  map(to.features(), from.features()) = 1;
  auto intercepts = map.row(to.features()).head(from.features());
  intercepts = mean_of(old, roots);
  if (to.scores > 0) {
    const Matrix raw = features_of(result, rows).middleCols(to.first_score(), to.scores);
    const Matrix scores = centred(raw, roots);
    const Matrix root = inverse_cholesky(gram(scores), Vector::Constant(to.scores, 1e-10)).whitener;
    if (root.cols() > 0) {
      const Matrix slopes =
          product(gram(Matrix(root.transpose())), product(scores.transpose(), centred(old, roots)));
      map.block(to.first_score(), 0, to.scores, from.features()) = slopes;
      intercepts -= mean_of(raw, roots).transpose() * slopes;
    }
  }
  for (Index c = 0, knot = 0; c < length(to.curves); knot += length(to.curves[c++]->knots)) {
    Index was = 0, old_knot = 0;
    for (; was < length(from.curves) && from.curves[was] != to.curves[c]; ++was) {
      old_knot += length(from.curves[was]->knots);
    }
    if (was == length(from.curves)) continue;
    const Index count = length(to.curves[c]->knots);
    result.rises.in(result.values).middleRows(knot, count) =
        network.rises.in(network.values).middleRows(old_knot, count);
    map.middleCols(was * channels, channels).setZero();
    map.block(c * channels, was * channels, channels, channels).setIdentity();
  }

  for (Index k = 0; k < length(result.layers); ++k) {
    const auto old_layer = network.layers[k].in(network.values);
    auto layer = result.layers[k].in(result.values);
    if (k > 0 && k < to.depth) {
      layer = old_layer;
      continue;
    }
    const Index hidden = layer.rows() - map.rows();
    layer.topRows(hidden) = old_layer.topRows(hidden);
    layer.bottomRows(map.rows()) =
        product(map, Matrix(old_layer.bottomRows(map.cols()).cast<double>())).cast<float>();
  }
  return result;
}

NetworkWeights confined(const NetworkProblem& problem, const WeightedRows& rows,
                        const NetworkWeights& network, const InputSpan& span) {
  // A column that loses its curve may enter the scores.
  NetworkShape shape = network.shape;
  for (const CurveTable::Curve* curve : shape.curves) shape.gains[curve->column] = 1;
  for (const CurveTable::Curve* curve : span.curves) shape.gains[curve->column] = 0;
  shape.curves = span.curves;
  shape.scores = span.directions.cols();
  const Vector inverse =
      (shape.gains.array() > 0).select(shape.gains.cwiseInverse(), 0).cast<double>();
  return transferred(problem, rows, network, shape, inverse.asDiagonal() * span.directions);
}

Matrix gradient_outer_product(const NetworkProblem& problem, const NetworkWeights& network) {
  const NetworkShape& shape = network.shape;
  const WeightedRows rows = rows_to_probe(problem, problem.all);
  const NetworkPass pass = probed(problem, network, rows);
  const Matrix features = roots_of(rows).asDiagonal() * pass.feature_gradients().cast<double>();
  const Index curves = length(shape.curves), m = shape.gains.size();
  Matrix gradients = Matrix::Zero(features.rows(), curves + m);
  for (Index c = 0; c < curves; ++c) {
    const Matrix slopes = pass.curve_slopes(c);
    gradients.col(c) =
        features.middleCols(c * channels, channels).cwiseProduct(slopes).rowwise().sum();
  }
  if (shape.scores > 0) {
    const Matrix slopes =
        shape.table->scale.head(m).cwiseInverse().asDiagonal() * network.directions();
    gradients.rightCols(m) =
        product(features.middleCols(shape.first_score(), shape.scores), Matrix(slopes.transpose()));
  }
  return gram(gradients);
}

}  // namespace suffice
