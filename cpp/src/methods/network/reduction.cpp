// The reduction by a network: the search, and then one basis and one link for all the members.
#include <algorithm>
#include <numeric>
#include <optional>

#include "engines/extent.hpp"
#include "engines/network/pass.hpp"
#include "engines/projected.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/network/conversion.hpp"
#include "methods/network/kernel_rival.hpp"
#include "methods/network/path.hpp"
#include "methods/network/predictors.hpp"
#include "methods/network/truncation.hpp"
#include "suffice/network_reduction.hpp"

namespace suffice {
namespace {

constexpr double noiseless_share = 0.01;  // of the loss without X

// The members' inputs in common: p x d directions in X's units, with the curves' columns first.
struct SharedFit {
  Matrix directions;
  Matrix covariance;  // of the inputs without their wild values
  Matrix outer;       // the mean outer product of the gradients in them
  Network network;    // of the curves' columns, and of the other inputs about X's mean
};

SharedFit shared_fit(const NetworkProblem& problem, const NetworkPredictors& predictors,
                     FoldEnsemble ensemble) {
  train_on_all_rows(problem, ensemble, 0.4);  // so that the directions use the held-out rows too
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
  train_on_all_rows(problem, ensemble, 0.6);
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

// Given too few directions, the members settle on different ones, and a compromise is worse than
// any of them. So the one that fits all the rows best goes on alone.
FoldEnsemble best_member(const NetworkProblem& problem, FoldEnsemble ensemble) {
  const WeightedRows rows = some_of(problem.all, 4096);
  std::vector<double> totals;
  for (const NetworkWeights& member : ensemble.members) {
    FloatMatrix outputs = raw_outputs(member, problem.objective->baseline, rows.rows);
    const std::vector<double> losses =
        problem.objective->losses({rows.rows.data(), outputs}, rows.weights);
    totals.push_back(std::inner_product(losses.begin(), losses.end(), rows.weights.begin(), 0.0));
  }
  ensemble.members = {
      ensemble.members[std::min_element(totals.begin(), totals.end()) - totals.begin()]};
  train_on_all_rows(problem, ensemble);
  return ensemble;
}

// For each held-out row, 1 if its likeliest class is wrong.
std::vector<double> errors_of(const NetworkProblem& problem, const std::vector<HeldOutFit>& fits) {
  std::vector<std::vector<double>> errors(fits.size());
  for (Index f = 0; f < length(fits); ++f) {
    const Matrix shares = to_matrix(fits[f].outputs);
    for (Index i = 0; i < shares.rows(); ++i) {
      const Index label = problem.label(problem.folds[f].test.rows[i]);
      errors[f].push_back(shares(i, label) < shares.row(i).maxCoeff());
    }
  }
  return problem.pooled(errors);
}

// For p x d directions in X's units.
Reduction reduction_along(const Columns& columns, const Matrix& directions,
                          const Vector& eigenvalues, Index dimension) {
  const Vector& factors = columns.factors();
  const Vector spreads = (factors.array() > 0).select(factors.cwiseInverse(), 0);
  const Matrix in_z = spreads.asDiagonal() * directions;
  return columns.reduction(in_z, columns.times(in_z), eigenvalues.cwiseAbs(), dimension);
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

  Reduction& reduction = result;
  reduction = reduction_along(columns, directions, axes.values, dimension);

  Matrix map = Matrix::Zero(d, d + 1);
  for (Index c = 0; c < fit.network.curved; ++c)
    map(c, 0) = columns.mean().dot(fit.directions.col(c));
  Matrix scaled = to_matrix(reduction.components);
  for (Index a = 0; a < d; ++a) {
    scaled.row(a) /= reduction.score_scale[a];
    Index lead = 0;
    scaled.row(a).cwiseAbs().maxCoeff(&lead);
    map.col(a + 1) = colour.row(a) * (directions(lead, a) / scaled(a, lead));
  }
  const Array scores = projected(data, reduction.mean, reduction.score_map());
  change_scores(fit.network, map, scores, units.weights());
  result.link = std::move(fit.network);
}

// A row with a wild cell can lie in a corner of the scores that no other row is near, where the
// network's mean may be anything.
void bound_means(FittedLink& link, const Matrix& y) {
  link.least.clear();
  link.greatest.clear();
  for (Index j = 0; j < y.cols(); ++j) add_output_range(link, extent_of(y.col(j)));
}

void set_losses(NetworkReductionFit& result, const DimensionRule& rule, double full_loss) {
  const std::vector<double>& losses = rule.losses();
  for (const double loss : losses) result.losses.push_back(loss / losses[0]);
  result.full_loss = full_loss / losses[0];
}

// The kernel machine's fit, if it beats the networks by a standard error. That margin
// stands for what averaging the members will gain the network.
std::optional<NetworkReductionFit> by_kernel(const NetworkReductionOptions& options,
                                             const WideData& data, const Columns& columns,
                                             const NetworkProblem& problem,
                                             const FoldEnsemble& to_beat,
                                             const std::function<double()>& p_value) try {
  const MatrixView& x = std::get<MatrixView>(data.x);
  const Index wanted = options.n_components;
  KernelRival rival({x, data.y, data.weights, data.classes, data.groups}, problem, wanted,
                    options.max_components, p_value);
  // Where there is no noise, chance gives no direction a gain.
  const double least = *std::min_element(rival.rule.losses().begin(), rival.rule.losses().end());
  const bool exact = data.classes.empty() && least < noiseless_share * rival.rule.losses()[0];
  const Index dimension =
      wanted != automatic ? wanted
      : exact ? rival.rule.dimension()
              : needed_dimension(rival.rule, 1, {options.predicts, !data.classes.empty()});
  if (dimension == 0) return {};
  // For numbers, further directions need more: a significant gain, or half the loss.
  const bool doubtful = data.classes.empty() && dimension > to_beat.dimension() &&
                        2 * rival.rule.losses()[dimension] > to_beat.loss;
  // With more columns than rows, many fits separate the classes, and the Brier score then rewards
  // mere confidence. The machine has the wider margin, so it wins unless it errs more often.
  const bool separable = !data.classes.empty() && columns.varying() > problem.rows();
  const bool wins =
      separable ? !loses_to(problem, errors_of(problem, rival.held_out(dimension)),
                            errors_of(problem, held_out_fits(problem, to_beat)), 1.5)
                : loses_to(problem, to_beat.losses, rival.losses(dimension), doubtful ? 2.5 : 1);
  if (!wins) return {};
  NetworkReductionFit result;
  static_cast<Reduction&>(result) =
      reduction_along(columns, rival.machine.directions().topRows(dimension).transpose(),
                      rival.machine.eigenvalues().head(dimension), dimension);
  result.link = rival.machine.link(transform(x, result));
  result.held_out = rival.held_out(dimension);
  set_losses(result, rival.rule, least);
  return result;
} catch (const InsufficientData&) {
  return {};
}

// The kernel machine's time grows as the cube of the rows. With few it costs about as much as the
// networks, and with more it is worth that only if y is nearly free of noise.
bool suits_kernel(const NetworkReductionOptions& options, const WideData& data,
                  const NetworkProblem& problem, double loss_share) {
  const NetworkOptions& training = options.training;
  const bool plain =
      !data.censored && (training.loss == NetworkLoss::mean || !data.classes.empty());
  const bool noiseless = data.classes.empty() && loss_share < noiseless_share;
  const bool linear = noiseless && loss_share < 1e-6;  // no other y gives a network so small a loss
  return plain && !linear && std::holds_alternative<MatrixView>(data.x) &&
         options.start.rows() == 0 && problem.rows() <= (noiseless ? 3000 : 400);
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
  const FoldEnsemble full = winners[0];
  DimensionPath path(problem, std::move(winners), wanted,
                     std::min(possible, options.max_components), options.predicts);
  const bool too_few =
      wanted != automatic && loses_to(problem, path.at(wanted).losses, full.losses, 3);
  // With fewer directions than y needs, the best are not the leading ones, nor the best penalties
  // those of the full fit.
  if (too_few) {
    inputs.scores = wanted;
    inputs.curves = nullptr;
    path.keep(race_designs(problem, network_designs(problem, inputs), true)[0], true);
  }

  std::optional<double> tested;
  const auto p_value = [&] {
    return tested ? *tested : *(tested = dependence_of(data, sample, units, training));
  };
  const DimensionRule rule = path.rule(p_value);
  const Index dimension =
      wanted == automatic ? needed_dimension(rule, 1, path.tolerance()) : wanted;
  const FoldEnsemble& chosen = path.at(std::max<Index>(dimension, 1));
  if (suits_kernel(options, data, problem, chosen.loss / rule.losses()[0])) {
    if (auto better = by_kernel(options, data, columns, problem, chosen, p_value)) {
      better->rank = predictors.rank();
      return std::move(*better);
    }
  }

  NetworkReductionFit result;
  set_reduction(result,
                shared_fit(problem, predictors, too_few ? best_member(problem, chosen) : chosen),
                data, columns, units, dimension);
  if (training.loss == NetworkLoss::mean && data.classes.empty())
    bound_means(result.link, to_matrix(data.y)(problem.kept, Eigen::indexing::all));
  set_losses(result, rule, full.loss);
  result.rank = predictors.rank();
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
  problem.report(1);
  return result;
}

}  // namespace suffice
