// A network as a link on given scores.
#include "linalg/product.hpp"
#include "methods/prediction/held_out.hpp"
#include "methods/prediction/strategies.hpp"
#include "suffice/network_fit.hpp"

namespace suffice {
namespace {

using Eigen::placeholders::all;

NetworkLoss loss_for(LinkTarget outcome) {
  if (outcome == LinkTarget::counts) return NetworkLoss::poisson;
  return outcome == LinkTarget::survival ? NetworkLoss::cox : NetworkLoss::mean;
}

// For more scores than a network takes. The others leave it as it is.
Matrix projection_for(const LinkProblem& problem, std::uint64_t seed) {
  if (problem.x.cols() <= Network::most_inputs) return {};
  return leading_projection(problem.as_numbers(problem.rows(problem.x, problem.units.weights())),
                            Network::most_inputs, seed);
}

}  // namespace

std::pair<LinkMember, Matrix> network_member(const LinkProblem& problem, const HeldOutRows& held,
                                             const LinkOptions& options) {
  if (held.folds.empty())
    fail<InsufficientData>("A network needs rows to hold out, and there are too few.");
  const Matrix projection = projection_for(problem, options.seed);
  const Matrix inputs =
      projection.size() > 0 ? product(problem.x, Matrix(projection.transpose())) : problem.x;
  NetworkOptions own;
  own.loss = loss_for(problem.outcome);
  own.offset = options.offsets;
  own.seed = options.seed;
  Index first = 0;
  for (const LinkFold& fold : held.folds) {
    own.folds.push_back({fold.train, std::vector<double>(fold.train.size())});
    for (const Index row : fold.test) own.folds.back().test[row] = held.rows.weights[first++];
  }
  const Matrix y = problem.outcome == LinkTarget::counts ? problem.y.leftCols(1) : problem.y;
  const std::vector<double> groups(problem.units.labels().begin(), problem.units.labels().end());
  NetworkFit fit = fit_network(
      {inputs, y, problem.units.weights(),
       std::vector<std::string>(problem.outcome == LinkTarget::classes ? problem.outputs : 0),
       problem.units.clustered() ? MatrixView(groups) : MatrixView()},
      own);
  const bool logarithms = fit.network.output != Network::Output::identity;
  fit.network.output = Network::Output::identity;
  LinkMember member{std::move(fit.network), to_array(projection)};
  // Each fold's network was trained on the final scores. What the fold's own directions would
  // change is taken from the final network, which costs no second training.
  Index next = 0;
  Matrix values = held.gather(problem.outputs, [&](const LinkFold& fold) {
    Matrix outputs = to_matrix(fit.held_out[next++].outputs);
    if (logarithms) outputs = outputs.array().max(1e-30).log();
    if (fold.scores.size() == 0) return outputs;
    return Matrix(outputs + function_values(member, fold.scores(fold.test, all), problem.outputs) -
                  function_values(member, problem.x(fold.test, all), problem.outputs));
  });
  return {std::move(member), std::move(values)};
}

}  // namespace suffice
