// The reduction by a network: the search, and then one basis and one link for all the members.
#include <algorithm>

#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/network/conversion.hpp"
#include "methods/network/path.hpp"
#include "methods/network/predictors.hpp"
#include "methods/network/truncation.hpp"
#include "suffice/network_reduction.hpp"

namespace suffice {
namespace {

// The members' inputs in common: p x d directions in X's units, with the curves' columns first.
struct SharedFit {
  Matrix directions;
  Matrix covariance,
      outer;        // of the inputs without their wild values, and of the gradients in them
  Network network;  // of the curves' columns, and of the other inputs about X's mean
};

SharedFit shared_fit(const NetworkProblem& problem, const NetworkPredictors& predictors,
                     FoldEnsemble ensemble) {
  std::vector<const NetworkWeights*> members;
  for (const NetworkWeights& member : ensemble.members) members.push_back(&member);
  const InputSpan span =
      InputImportance(problem, problem.all, members).leading(ensemble.dimension());
  const InputTable& searched = *ensemble.members[0].shape.table;
  const Index curves = length(span.curves), k = span.directions.cols(), d = curves + k;
  SharedFit fit{predictors.in_units_of_x(searched, span.curves, span.directions), {}, {}, {}};

  // From here on the members read the very scores that new rows will have.
  const Matrix inputs = predictors.scores(fit.directions);
  const InputTable table(columns_of_matrix(inputs), inputs.rows(), d);
  NetworkShape shape = ensemble.members[0].shape;
  shape.table = &table;
  shape.gains = FloatVector::Ones(d);
  shape.gains.head(curves).setZero();
  shape.curves = span.curves;
  shape.scores = k;
  Matrix basis = Matrix::Zero(d, k);
  basis.bottomRows(k) = table.scale.tail(k).cwiseMin(1).asDiagonal();
  for (NetworkWeights& member : ensemble.members) {
    member = transferred(problem, problem.all, member, shape, basis);
  }
  ensemble.settings.lasso *= 1.0;
  train_on_all_rows(problem, ensemble);
  fit.network = plain_network(*problem.objective, ensemble.members);

  std::vector<Index> inputs_at(d);  // among the curves and then all of the table's columns
  for (Index a = 0; a < d; ++a) inputs_at[a] = a < curves ? a : curves + a;
  fit.outer = Matrix::Zero(d, d);
  for (const NetworkWeights& member : ensemble.members) {
    fit.outer +=
        gradient_outer_product(problem, member)(inputs_at, inputs_at) / double(members.size());
  }
  const Vector shares = Vector::Map(problem.units.weights().data(), problem.rows()) /
                        Vector::Map(problem.units.weights().data(), problem.rows()).sum();
  Matrix tame = inputs;
  for (Index a = 0; a < d; ++a)
    tame.col(a) = tame.col(a).cwiseMax(table.least[a]).cwiseMin(table.greatest[a]);
  tame.rowwise() -= (shares.transpose() * tame).eval();
  fit.covariance = gram(Matrix(shares.cwiseSqrt().asDiagonal() * tame));
  return fit;
}

// Turns the inputs into uncorrelated scores in the order of the gradients' outer product.
void set_reduction(NetworkReductionFit& result, SharedFit fit, const WideData& data,
                   const Columns& columns, const Units& units, Index dimension) {
  const Index d = fit.directions.cols();
  const Vector spreads = fit.covariance.diagonal().cwiseSqrt().cwiseMax(1e-150);
  const Axes own = principal_axes(spreads.cwiseInverse().asDiagonal() * fit.covariance *
                                  spreads.cwiseInverse().asDiagonal());
  const Vector roots = own.values.cwiseMax(1e-16).cwiseSqrt();
  // inputs = white scores times `colour`
  Matrix colour = roots.asDiagonal() * own.vectors.transpose() * spreads.asDiagonal();
  const Axes axes = principal_axes(product(product(colour, fit.outer), Matrix(colour.transpose())));
  const Matrix whitener =
      spreads.cwiseInverse().asDiagonal() * own.vectors * roots.cwiseInverse().asDiagonal();
  const Matrix directions = product(fit.directions, product(whitener, axes.vectors));
  colour = product(axes.vectors.transpose(), colour);

  const Vector& factors = columns.factors();
  const Matrix in_z =
      Vector((factors.array() > 0).select(factors.cwiseInverse(), 0)).asDiagonal() * directions;
  Reduction& reduction = result;
  reduction = columns.reduction(in_z, columns.times(in_z), axes.values.cwiseAbs(), dimension);

  Matrix map = Matrix::Zero(d, d + 1);
  for (Index c = 0; c < fit.network.curved; ++c)
    map(c, 0) = columns.mean().dot(fit.directions.col(c));
  Matrix scaled = to_matrix(reduction.components);
  for (Index a = 0; a < d; ++a) {
    scaled.row(a) /= reduction.score_scale[a];
    Index lead = 0;
    in_z.col(a).cwiseAbs().maxCoeff(&lead);
    map.col(a + 1) = colour.row(a) * (directions(lead, a) / scaled(a, lead));
  }
  const Array scores = columns.sparse() ? transform(*columns.sparse(), reduction.mean, scaled)
                                        : transform(std::get<MatrixView>(data.x), reduction);
  result.link = std::move(fit.network);
  change_scores(result.link, map, scores, units.weights());
}

double dependence_of(const WideData& data, const Sample& sample, const Units& units,
                     const NetworkOptions& options) {
  const bool classes = !data.classes.empty();
  const Array responses =
      loss_responses(data.y, data.weights, classes, options.loss != NetworkLoss::mean);
  if (const auto* sparse = std::get_if<SparseView>(&data.x)) {
    return dependence_p_value(*sparse, responses, units, options.seed);
  }
  return dependence_p_value(sample.x, responses, units, options.seed);
}

}  // namespace

NetworkReductionFit fit(const NetworkReductionOptions& options, const WideData& data,
                        const Context& context) {
  const ContextScope scope(context);
  const Sample sample = wide_sample(data, "NetworkReduction");
  Columns columns(data, sample);
  columns.measure(Matrix::Zero(sample.rows(), 1));
  const Units units(sample, columns.sparse());
  NetworkOptions training = options.training;
  if (data.censored) training.loss = NetworkLoss::cox;
  const NetworkProblem problem(sample, units, training);
  const NetworkPredictors predictors(data, columns, problem);

  const Index wanted = options.n_components, possible = predictors.most_directions();
  require_between("max_components", options.max_components, 1, Network::most_inputs);
  if (wanted != automatic) require_between("n_components", wanted, 1, Network::most_inputs);
  if (wanted > possible) {
    fail<InsufficientData>("n_components is ", wanted, ", but X has only ",
                           counted(possible, "independent column", "independent columns"), ".");
  }
  if (options.start.rows() > 0) {
    if (options.start.cols() != sample.cols()) {
      fail("The start needs a row of ", sample.cols(), " numbers for each direction.");
    }
    require_finite(options.start, "The start");
  }
  DesignInputs inputs = predictors.offer(options.start);
  const Index usual = problem.objective->outputs() > 32 ? 64 : 32;
  inputs.fewest = std::max<Index>(wanted, 1);
  inputs.scores = std::min(possible, std::max(usual, wanted));
  inputs.only_start = inputs.start && options.start.rows() == wanted;
  std::vector<FoldEnsemble> winners =
      race_designs(problem, network_designs(problem, inputs), wanted != automatic);
  const double full_loss = winners[0].loss;
  const DimensionPath path(problem, std::move(winners), wanted,
                           std::min(possible, options.max_components));

  NetworkReductionFit result;
  const DimensionRule rule =
      path.rule([&] { return dependence_of(data, sample, units, training); });
  const Index dimension = wanted == automatic ? rule.dimension() : wanted;
  const FoldEnsemble& chosen = path.at(std::max<Index>(dimension, 1));
  set_reduction(result, shared_fit(problem, predictors, chosen), data, columns, units, dimension);
  result.full_loss = full_loss / rule.losses()[0];
  result.rank = predictors.rank();
  for (Index d = 0; d < length(rule.losses()); ++d) {
    result.losses.push_back(rule.losses()[d] / rule.losses()[0]);
    result.loss_errors.push_back(d == 0 ? 0
                                        : rule.gain(d - 1, d).standard_error / rule.losses()[0]);
  }
  result.held_out = held_out_fits(problem, chosen);
  for (Index f = 0; f < length(chosen.members); ++f) {
    const NetworkWeights& member = chosen.members[f];
    result.held_out[f].directions = to_array(Matrix(
        predictors.in_units_of_x(*member.shape.table, member.shape.curves, member.directions())
            .transpose()));
  }
  const NetworkShape& shape = chosen.members[0].shape;
  result.principal_scores = predictors.is_principal(*shape.table) ? shape.gains.size() : 0;
  result.status.iterations = chosen.steps;
  return result;
}

}  // namespace suffice
