// A network on given scores.
#include "linalg/product.hpp"
#include "methods/network/conversion.hpp"
#include "methods/network/designs.hpp"

namespace suffice {
namespace {

NetworkFit finished(const NetworkProblem& problem, FoldEnsemble ensemble, const Matrix& inputs_map,
                    const Data& data, const Units& units) {
  NetworkFit result{{}, held_out_fits(problem, ensemble)};
  train_on_all_rows(problem, ensemble);
  result.network = plain_network(*problem.objective, ensemble.members);
  // The network's scores are the table's columns, with the curved ones first.
  const NetworkShape& shape = ensemble.members[0].shape;
  std::vector<Index> order;
  for (const CurveTable::Curve* curve : shape.curves) order.push_back(curve->column);
  for (Index j = 0; j < shape.gains.size(); ++j) {
    if (shape.gains[j] > 0) order.push_back(j);
  }
  change_scores(result.network, inputs_map(order, Eigen::indexing::all), data.x, units.weights());
  return result;
}

FoldEnsemble continued(const NetworkProblem& problem, const Network& start, const InputTable& table,
                       const CurveTable& curves) {
  NetworkShape shape{&table, FloatVector::Ones(table.cols()), table.cols() - start.curved};
  shape.outputs = start.outputs();
  for (const CurveTable::Curve& curve : curves.curves) shape.curves.push_back(&curve);
  shape.gains.head(start.curved).setZero();
  // The penalties that gave the start are not known, so these are mild.
  FoldEnsemble ensemble{{}, {0.1}, static_cast<Index>(problem.effort * 400)};
  for (Index f = 0; f < length(problem.folds); ++f) {
    ensemble.members.push_back(
        trainable(start, f % length(start.members), *problem.objective, shape));
  }
  ensemble.validate_on(problem);
  return refined(problem, ensemble, ensemble.steps);
}

}  // namespace

NetworkFit fit_network(const Data& data, const NetworkOptions& options, const Network* start,
                       const Context& context) {
  const ContextScope scope(context);
  const Sample sample(data);
  const Index d = sample.cols();
  require_between("The number of scores", d, 1, Network::most_inputs);
  require_finite(data.x, "The scores");
  const Units units(sample);
  const NetworkProblem problem(sample, units, options);

  Matrix map = Matrix::Zero(d, d + 1);
  map.rightCols(d).setIdentity();
  if (start) {
    start->validate();
    if (start->dimension() != d || start->map.rows == 0 ||
        start->outputs() != problem.objective->outputs() ||
        start->output != problem.objective->output) {
      fail("The start was fitted to another number of scores, or another kind of y.");
    }
    map = to_matrix(start->map);
  }
  Matrix inputs(problem.rows(), d + 1);
  inputs.col(0).setOnes();
  for (Index a = 0; a < d; ++a) {
    const Column column = data.x.column(a);
    for (Index i = 0; i < problem.rows(); ++i) inputs(i, a + 1) = column[problem.kept[i]];
  }
  inputs = product(inputs, Matrix(map.transpose()));
  const ColumnSource source = columns_of_matrix(inputs);
  const InputTable table(source, inputs.rows(), inputs.cols());

  if (start) {
    std::vector<Index> curved(start->curved);
    for (Index c = 0; c < start->curved; ++c) curved[c] = c;
    const CurveTable curves(source, table, curved, start->knots);
    return finished(problem, continued(problem, *start, table, curves), map, data, units);
  }
  if (table.z.isZero(0)) fail<InsufficientData>("Every score is constant.");
  const CurveTable curves = curves_for(source, table);
  DesignInputs offered{&table, &curves};
  offered.scores = d;
  return finished(problem, race_designs(problem, network_designs(problem, offered), false)[0], map,
                  data, units);
}

}  // namespace suffice
