#include "methods/network/conversion.hpp"

#include <algorithm>
#include <limits>

#include "engines/network/pass.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

std::vector<Index> columns_with_gain(const NetworkShape& shape) {
  std::vector<Index> columns;
  for (Index j = 0; shape.scores > 0 && j < shape.gains.size(); ++j) {
    if (shape.gains[j] > 0) columns.push_back(j);
  }
  return columns;
}

// Drops the padding of the features, and folds the basis into the layers that read them.
Network::Member plain_member(const NetworkObjective& objective, const NetworkWeights& network) {
  const NetworkShape& shape = network.shape;
  const Matrix basis = network.directions()(columns_with_gain(shape), Eigen::indexing::all);
  const Index curved = length(shape.curves) * simd::curve_channels;
  FloatMatrix heights;
  network.sum_rises(heights);
  Network::Member member{{heights.data(), heights.data() + heights.size()}, {}};
  for (Index k = 0; k <= shape.depth; ++k) {
    const auto given = network.layers[k].in(network.values);
    FloatMatrix layer = given;
    if (k == 0 || k == shape.depth) {
      const Index hidden = k == 0 ? 0 : shape.width;
      layer.resize(hidden + curved + basis.rows() + 1, given.cols());
      layer.topRows(hidden + curved) = given.topRows(hidden + curved);
      if (basis.size() > 0) {
        const Matrix reading =
            given.middleRows(hidden + shape.first_score(), shape.scores).cast<double>();
        layer.middleRows(hidden + curved, basis.rows()) = product(basis, reading).cast<float>();
      }
      layer.bottomRows(1) = given.bottomRows(1);
    }
    if (k == shape.depth)
      layer.bottomLeftCorner(1, shape.outputs) += objective.baseline.transpose();
    member.layers.push_back({layer.rows() - 1,
                             k == shape.depth ? shape.outputs : shape.width,
                             {layer.data(), layer.data() + layer.size()}});
  }
  return member;
}

}  // namespace

void train_on_all_rows(const NetworkProblem& problem, FoldEnsemble& ensemble, double share) {
  problem.report(0.9);
  const auto steps = static_cast<Index>(share * double(ensemble.steps)) + 10;
  parallel_for(length(ensemble.members), [&](Index f) {
    NetworkTrainer trainer(ensemble.members[f], *problem.objective, problem.all, ensemble.settings,
                           problem.batch, Random(problem.seed, f + 50));
    trainer.run(steps, restart_rate, 0);
    ensemble.members[f] = trainer.averaged();
  });
}

Network plain_network(const NetworkObjective& objective,
                      const std::vector<NetworkWeights>& members) {
  const NetworkShape& shape = members[0].shape;
  const InputTable& table = *shape.table;
  const std::vector<Index> columns = columns_with_gain(shape);
  Network network;
  network.curved = length(shape.curves);
  const Index d = network.curved + length(columns);
  Matrix map = Matrix::Zero(d, d + 1);
  for (Index c = 0; c < network.curved; ++c) {
    map(c, c + 1) = 1;
    network.knots.push_back(shape.curves[c]->knots);
  }
  for (Index k = network.curved; k < d; ++k) {
    const Index j = columns[k - network.curved];
    map(k, 0) = -table.centre[j] / table.scale[j];
    map(k, k + 1) = 1 / table.scale[j];
    const double least = (table.least[j] - table.centre[j]) / table.scale[j];
    const double greatest = (table.greatest[j] - table.centre[j]) / table.scale[j];
    network.knots.push_back({least, std::max(greatest, least + 1e-9)});
  }
  network.map = to_array(map);
  for (const NetworkWeights& member : members)
    network.members.push_back(plain_member(objective, member));
  network.centre = to_std(objective.centre);
  network.scale = to_std(objective.scale);
  network.output = objective.output;
  return network;
}

void change_scores(Network& network, const Matrix& map, const MatrixView& scores,
                   const std::vector<double>& weights) {
  const Matrix old = to_matrix(network.map);
  Matrix composed = product(old.rightCols(map.rows()), map);
  composed.col(0) += old.col(0);
  network.map = to_array(composed);
  network.lower.assign(scores.cols(), std::numeric_limits<double>::infinity());
  network.upper.assign(scores.cols(), -std::numeric_limits<double>::infinity());
  for (Index a = 0; a < scores.cols(); ++a) {
    const Column column = scores.column(a);
    for (Index i = 0; i < scores.rows(); ++i) {
      if (weights[i] == 0) continue;
      network.lower[a] = std::min(network.lower[a], column[i]);
      network.upper[a] = std::max(network.upper[a], column[i]);
    }
  }
}

std::vector<HeldOutFit> held_out_fits(const NetworkProblem& problem, const FoldEnsemble& ensemble) {
  const NetworkObjective& objective = *problem.objective;
  const Index q = objective.outputs();
  std::vector<HeldOutFit> fits;
  for (Index f = 0; f < length(ensemble.members); ++f) {
    const std::vector<Index>& rows = problem.folds[f].test.rows;
    const FloatMatrix raw = raw_outputs(ensemble.members[f], objective.baseline, rows);
    Array outputs{length(rows), q, std::vector<double>(rows.size() * q)};
    for (Index i = 0; i < outputs.rows; ++i) {
      double* const row = &outputs.values[i * q];
      for (Index j = 0; j < q; ++j) row[j] = objective.centre[j] + objective.scale[j] * raw(i, j);
      Network::apply(objective.output, row, q);
    }
    fits.push_back({problem.original_fold(f), std::move(outputs)});
  }
  return fits;
}

}  // namespace suffice
