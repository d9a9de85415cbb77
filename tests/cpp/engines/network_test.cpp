#include <cmath>
#include <numeric>

#include "engines/network/pass.hpp"
#include "methods/network/conversion.hpp"
#include "support.hpp"

namespace suffice {
namespace {

constexpr Index rows = 37, cols = 7;

// A network with every kind of weight, none of them in whole blocks, and y of a given kind.
struct Example {
  Example(NetworkLoss kind, Index labels) : loss(kind), classes(labels) {
    Random random(1);
    y = normal_matrix(rows, loss == NetworkLoss::poisson || classes > 0 ? 1 : 2, 2);
    for (Index i = 0; i < rows; ++i) {
      if (classes > 0) y(i, 0) = static_cast<double>(i % classes);
      if (loss == NetworkLoss::poisson) y(i, 0) = static_cast<double>(random.below(5));
      if (loss == NetworkLoss::cox) y.row(i) << double(random.below(9)), double(i % 3 > 0);
    }
    if (loss == NetworkLoss::poisson) offset = normal_matrix(rows, 1, 3).col(0);
    objective = make_objective(loss, y, classes, Vector::Ones(rows), offset);
    NetworkShape shape{
        &table, FloatVector::Constant(cols, 0.8f), 3, {}, 32, 2, objective->outputs()};
    for (const CurveTable::Curve& curve : curves.curves) {
      shape.curves.push_back(&curve);
      shape.gains[curve.column] = 0;
    }
    weights = NetworkWeights(shape);
    weights.randomise({}, random);
    auto linear = weights.layers.back().in(weights.values);
    linear.block(shape.width, 0, 8, shape.outputs).setConstant(0.05f);
    linear.block(shape.width + shape.first_score(), 0, 3, 1).setConstant(-0.1f);
    std::iota(order.begin(), order.end(), 0);
  }

  // The loss that training minimises, from its definition.
  double total(const Matrix& f) const {
    double sum = 0;
    for (Index i = 0; i < rows; ++i) {
      const Eigen::ArrayXd out =
          objective->centre.array() + objective->scale.array() * f.row(i).transpose().array();
      if (classes > 0) {
        sum += std::log(out.exp().sum()) - out[static_cast<Index>(y(i, 0))];
      } else if (loss == NetworkLoss::poisson) {
        sum += (std::exp(out[0] + offset[i]) - y(i, 0) * out[0]) / y.mean();
      } else if (loss == NetworkLoss::cox) {
        const double at_risk =
            (y.col(0).array() >= y(i, 0)).select(f.col(0).array().exp(), 0).sum();
        sum += y(i, 1) * (std::log(at_risk) - out[0]);
      } else {
        sum += ((out - y.row(i).transpose().array()) / objective->scale.array()).square().sum() / 2;
      }
    }
    return sum;
  }

  Matrix outputs(NetworkPass& pass, const float* const* masks) const {
    return pass.forward(order.data(), rows, masks)
        .values.leftCols(objective->outputs())
        .cast<double>();
  }

  NetworkLoss loss;
  Index classes;
  Matrix x = normal_matrix(rows, cols), y;
  Vector offset;
  InputTable table{columns_of_matrix(x), rows, cols};
  CurveTable curves{columns_of_matrix(x), table, {0, 1}};
  std::unique_ptr<NetworkObjective> objective;
  NetworkWeights weights;
  std::vector<Index> order = std::vector<Index>(rows);
};

}  // namespace

TEST_CASE("a network's gradients match finite differences under every loss") {
  const std::pair<NetworkLoss, Index> kinds[] = {{NetworkLoss::mean, 0},
                                                 {NetworkLoss::mean, 3},
                                                 {NetworkLoss::mean, 19},
                                                 {NetworkLoss::poisson, 0},
                                                 {NetworkLoss::cox, 0}};
  for (const auto& kind : kinds) {
    Example example(kind.first, kind.second);
    NetworkWeights& weights = example.weights;
    const FloatMatrix mask = (normal_matrix(rows, 32, 5).array() > -1).cast<float>() * 1.2f;
    const float* const masks[] = {mask.data(), mask.data()};
    NetworkPass pass(weights, example.objective->baseline, rows);
    FloatVector gradient = FloatVector::Zero(weights.values.size());
    example.objective->differentiate(pass.forward(example.order.data(), rows, masks));
    pass.backward(&gradient);

    std::vector<WeightBlock> blocks = weights.layers;
    blocks.insert(blocks.end(), {weights.basis, weights.rises});
    for (const WeightBlock& block : blocks) {
      CHECK(block.in(gradient).norm() > 0.05);
      for (Index at = block.begin; at < block.begin + block.rows * block.cols;
           at += 1 + block.size() / 150) {
        const float value = weights.values[at], step = 0.01f;
        weights.values[at] = value + step;
        const double above = example.total(example.outputs(pass, masks));
        weights.values[at] = value - step;
        const double below = example.total(example.outputs(pass, masks));
        weights.values[at] = value;
        CHECK(std::abs((above - below) / (2 * step) - gradient[at]) <
              2e-3 * (1 + std::abs(gradient[at])));
      }
    }
  }
}

TEST_CASE("a plain network computes what training did, with the same bits in any batch") {
  Example example(NetworkLoss::mean, 0);
  const NetworkObjective& objective = *example.objective;
  Network network = plain_network(objective, {example.weights, example.weights});
  Matrix identity = Matrix::Zero(cols, cols + 1);
  identity.rightCols(cols).setIdentity();
  change_scores(network, identity, example.x, std::vector<double>(rows, 1));
  network.validate();

  Matrix together(rows, 2), alone(rows, 2);
  network.evaluate(example.x.data(), rows, together.data());
  for (Index i = 0; i < rows; ++i) network.evaluate(&example.x(i, 0), &alone(i, 0));
  CHECK(together == alone);
  NetworkPass pass(example.weights, objective.baseline, rows);
  const Matrix trained = (example.outputs(pass, nullptr) * objective.scale.asDiagonal()).rowwise() +
                         objective.centre.transpose();
  CHECK(largest_gap(together, trained) < 1e-5);

  SUBCASE("and is refused once damaged") {
    const std::function<void(Network&)> faults[] = {
        [](Network& n) { n.members[1].layers[1].weights.pop_back(); },
        [](Network& n) { n.members[0].layers[0].weights[3] = NAN; },
        [](Network& n) { n.members[0].layers.back().inputs -= 1; },
        [](Network& n) { n.members[0].curves.pop_back(); },
        [](Network& n) { n.knots[0][1] = n.knots[0][0]; },
        [](Network& n) { n.curved = cols + 1; },
        [](Network& n) { n.members.clear(); }};
    for (const auto& fault : faults) {
      Network damaged = network;
      fault(damaged);
      CHECK_THROWS_AS(damaged.validate(), InvalidArgument);
    }
  }
}

TEST_CASE("a network on given scores learns a curved link") {
  const Matrix scores = normal_matrix(800, 2), fresh = normal_matrix(300, 2, 1);
  const auto link = [](const Matrix& s) -> Matrix {
    return 5 + s.col(0).array().sin() * s.col(1).array();
  };
  const Matrix y = link(scores) + 0.1 * normal_matrix(800, 1, 2);
  const auto error = [&](const Network& network) {
    Matrix out(300, 1);
    network.evaluate(fresh.data(), 300, out.data());
    return std::sqrt((out - link(fresh)).squaredNorm() / 300);
  };
  NetworkOptions options;
  options.effort = 0.5;
  const NetworkFit first = fit_network({scores, y}, options);
  CHECK(error(first.network) < 0.1);
  Index held = 0;
  for (const HeldOutFit& fold : first.held_out) {
    const Matrix truth = y(fold.fold.rows().test, Eigen::indexing::all);
    CHECK((to_matrix(fold.outputs) - truth).squaredNorm() / double(truth.rows()) < 0.04);
    held += truth.rows();
  }
  CHECK(held == 800);
}

}  // namespace suffice
