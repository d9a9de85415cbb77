// A network on given scores.
#include "methods/network/conversion.hpp"
#include "methods/network/designs.hpp"

namespace suffice {

NetworkFit fit_network(const Data& data, const NetworkOptions& options, const Context& context) {
  const ContextScope scope(context);
  const Sample sample(data);
  const Index d = sample.cols();
  require_between("The number of scores", d, 1, Network::most_inputs);
  require_finite(data.x, "The scores");
  const Units units(sample);
  const NetworkProblem problem(sample, units, options);

  const Matrix inputs = to_matrix(data.x)(problem.kept, Eigen::indexing::all);
  const ColumnSource source = columns_of_matrix(inputs);
  const InputTable table(source, inputs.rows(), d);
  if (table.z.isZero(0)) fail<InsufficientData>("Every score is constant.");
  const CurveTable curves = curves_for(source, table);
  DesignInputs offered{&table, &curves};
  offered.scores = d;
  offered.reduced = true;
  FoldEnsemble ensemble = race_designs(problem, network_designs(problem, offered), false)[0];
  NetworkFit result{{}, held_out_fits(problem, ensemble)};
  train_on_all_rows(problem, ensemble);
  result.network = plain_network(*problem.objective, ensemble.members);

  // The network's scores are the table's columns, with the curved ones first.
  const NetworkShape& shape = ensemble.members[0].shape;
  Matrix map = Matrix::Zero(result.network.map.rows, d + 1);
  Index next = 0;
  for (const CurveTable::Curve* curve : shape.curves) map(next++, 1 + curve->column) = 1;
  for (Index j = 0; j < d; ++j) {
    if (shape.gains[j] > 0) map(next++, 1 + j) = 1;
  }
  change_scores(result.network, map, data.x, units.weights());
  problem.report(1);
  return result;
}

}  // namespace suffice
