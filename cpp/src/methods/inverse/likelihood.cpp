#include "methods/inverse/likelihood.hpp"

#include "engines/significance.hpp"
#include "methods/inverse/variants.hpp"

namespace suffice {
namespace {

std::unique_ptr<NormalModel> model_of(const Problem& problem) {
  const Method& method = problem.method();
  if (!method.model) fail(method.name, " is not a likelihood method.");
  return method.model(problem);
}

// At level 0.05.
bool rejected(const Likelihood& model, const Likelihood& full) {
  const double freedom = full.parameters - model.parameters;
  return normal_score(2 * (full.value - model.value) / freedom, 2 / freedom) > 1.6448536269514722;
}

// An information criterion stops at its first minimum: later directions gain less, and each costs
// an optimisation.
Index choose_dimension(NormalModel& model, const Standardized& z) {
  const Likelihood full = model.fit(model.most()).likelihood;
  const Criterion criterion = z.options.criterion;
  Index k = 0;
  for (Likelihood at = model.fit(0).likelihood; k < model.most(); ++k) {
    if (criterion == Criterion::likelihood_ratio && !rejected(at, full)) break;
    const Likelihood next = model.fit(k + 1).likelihood;
    if (criterion == Criterion::aic && next.aic() >= at.aic()) break;
    if (criterion == Criterion::bic && next.bic() >= at.bic()) break;
    at = next;
  }
  return k;
}

}  // namespace

Likelihood NormalModel::likelihood(const Standardized& z, double log_determinant,
                                   Index parameters) {
  const double constant =
      2.8378770664093453 * static_cast<double>(z.whitening.rank());  // log 2 pi e
  const double size = z.moments.mass.size();
  return {-size / 2 * (constant + z.whitening.log_determinant() + log_determinant),
          static_cast<double>(parameters), size};
}

MomentResult solve_by_likelihood(const Problem& problem) {
  const Standardized& z = problem.standardized();
  const std::unique_ptr<NormalModel> model = model_of(problem);
  const bool by_criterion =
      z.options.n_components == automatic && z.options.criterion != Criterion::moments;
  ModelFit shown;
  const auto propose = [&](Index count) { return (shown = model->fit(count)).directions; };
  Choice choice{{}, by_criterion ? choose_dimension(*model, z) : 0};
  if (by_criterion) {
    choice.directions = propose(std::max<Index>(choice.dimension, 1));
  } else {
    choice = problem.choose(propose);
  }
  if (z.method.inverts_slices && choice.dimension > 0) require_invertible_slices(problem, true);
  // Principal fitted components predicts from its own directions, which depend on its errors.
  if (!z.method.inverts_slices && !choice.forward) choice.directions = shown.directions;
  const ModelFit fit = choice.dimension > 0 ? shown : model->fit(0);
  MomentResult result = result_of(z.whitening, shown.eigenvalues, choice);
  result.status = fit.status;
  result.likelihood = (choice.forward ? model->fit(choice.dimension) : fit).likelihood;
  result.inverse_model = model->inverse(fit);
  return result;
}

std::vector<Likelihood> likelihoods(const MomentOptions& options, const Data& data, Index count,
                                    const Context& context) {
  const ContextScope scope(context);
  validate(options);
  const CountedSample sample{Sample(data)};
  Summarized rows = summarize(options, sample);
  const Problem problem(options, rows, sample);
  const std::unique_ptr<NormalModel> model = model_of(problem);
  if (problem.method().inverts_slices) require_invertible_slices(problem, true);
  std::vector<Likelihood> path;
  for (Index k = 0; k < std::min(count, model->most()); ++k)
    path.push_back(model->fit(k).likelihood);
  path.push_back(model->fit(model->most()).likelihood);
  return path;
}

}  // namespace suffice
