#include "methods/envelopes/dimension.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "engines/chi_square.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"
#include "methods/envelopes/search.hpp"

namespace suffice {
namespace {

constexpr double guard_level = 0.05;

// Whether one more dimension gains more than the best remaining direction would by chance. Besides
// its own parameters, that direction has the freedom to turn towards axes of similar variance: one
// degree for each, in the share that the covariance does not pin it.
bool beyond_chance(const EnvelopeProblem& problem, const SplitOptimum& smaller,
                   const SplitOptimum& larger, double size) {
  const double gain = size * (smaller.value - larger.value);
  const Matrix& open = smaller.split.complement;
  const Matrix overlap = product(larger.split.basis, open.transpose());
  const Vector added = open.transpose() * Spectrum::of_factor(overlap).vectors(1).transpose();
  const Vector& deviations = problem.frame().deviations;
  const double own = added.cwiseProduct(deviations).squaredNorm();
  const Index k = larger.split.dimension();
  const double slopes = problem.parameters(k) - problem.parameters(k - 1);
  double neighbours = 0;
  for (const double other : Vector(larger.split.complement.cwiseAbs2() * deviations.cwiseAbs2())) {
    neighbours += gain / (gain + size * covariance_information(own, other));
  }
  // The gain is like the largest eigenvalue of a Wishart matrix, whose mean this is, nearly.
  const double freedom = slopes + neighbours + 1.5 * std::sqrt((slopes - 1) * neighbours);
  return gain > 0 &&
         static_cast<double>(open.rows()) * chi_square_tail(gain, std::lround(freedom)) <
             guard_level;
}

void finish(const EnvelopeProblem& problem, EnvelopeChoice& choice) {
  if (choice.fit.split.dimension() == 0 || choice.fit.split.complement.rows() == 0) return;
  std::vector<SplitOptimum> found = problem.widen(choice.fit);
  const double least = problem.log_likelihood(found[0]) - largest_deficit;
  while (found.size() > 1 && !(problem.log_likelihood(found.back()) > least)) found.pop_back();
  for (SplitOptimum& each : found) each = problem.polish(each);
  keep_distinct(found);
  choice.fit = found[0];
  choice.rivals.assign(found.begin() + 1, found.end());
}

}  // namespace

const SplitOptimum& EnvelopePath::reach(Index wanted) {
  if (wanted >= problem_.frame().size()) return fit_ = problem_.trivial(true);
  while (dimension() < wanted) fit_ = problem_.grow(fit_);
  return fit_;
}

EnvelopeChoice choose_envelope(const EnvelopeProblem& problem, const Sample& sample,
                               const EnvelopeOptions& options) {
  const Index full = problem.frame().size();
  if (options.n_components > full) {
    fail(name_of(options), " finds at most ", counted(full, "direction", "directions"), ", since ",
         options.model == EnvelopeModel::response ? "y" : "X", " has rank ", full,
         ", but n_components=", options.n_components, ".");
  }
  EnvelopePath path(problem);
  EnvelopeChoice choice{path.fit()};
  if (options.n_components != automatic) {
    choice.fit = path.reach(options.n_components);
    finish(problem, choice);
    return choice;
  }

  const EnvelopeCriterion criterion = options.criterion;
  const double size = sample.mass.size(), ceiling = problem.log_likelihood(problem.trivial(true));
  const auto p_value = [&](double log_likelihood, Index k) {
    return chi_square_tail(2 * problem.bartlett_factor(k) * (ceiling - log_likelihood),
                           std::lround(problem.parameters(full) - problem.parameters(k)));
  };
  const auto score = [&](double log_likelihood, Index k) {
    if (criterion == EnvelopeCriterion::likelihood_ratio) return p_value(log_likelihood, k);
    const double penalty = criterion == EnvelopeCriterion::aic ? 2 : std::log(size);
    return penalty * problem.parameters(k) - 2 * log_likelihood;
  };

  std::vector<double>& values = choice.criterion_values;
  Index last = options.max_components == automatic ? full : std::min(options.max_components, full);
  const bool validating = criterion == EnvelopeCriterion::cross_validation;
  if (validating) {
    const bool scaled = options.scale && options.model == EnvelopeModel::response;
    const DimensionRule rule = cross_validate(
        sample, options, scaled ? column_deviations(problem.enveloped()) : Vector(), last);
    values = rule.losses();
    last = rule.dimension();
  }
  // For each fit that passed the guard: the one a dimension smaller, and the choice that it beat.
  std::vector<std::pair<SplitOptimum, SplitOptimum>> passed;
  for (Index k = 0; k <= last; ++k) {
    const SplitOptimum previous = path.fit();
    const double log_likelihood = problem.log_likelihood(path.reach(k));
    choice.log_likelihoods.push_back(log_likelihood);
    choice.parameters.push_back(problem.parameters(k));
    if (!validating) values.push_back(score(log_likelihood, k));
    if (validating || criterion == EnvelopeCriterion::likelihood_ratio) {
      choice.fit = path.fit();
      if (!validating && values[k] >= options.level) break;
      continue;
    }
    const bool guarded = criterion == EnvelopeCriterion::guarded_bic && k > 0;
    if (values[k] < values[choice.fit.split.dimension()] &&
        (!guarded || beyond_chance(problem, previous, path.fit(), size))) {
      if (guarded) passed.emplace_back(previous, choice.fit);
      choice.fit = path.fit();
    } else if (guarded && p_value(log_likelihood, k) > guard_level) {
      break;  // nothing is left but noise
    }
    // No likelihood exceeds the ordinary fit's, which bounds what larger dimensions can score.
    if (score(ceiling, k + 1) >= values[choice.fit.split.dimension()]) break;
  }
  finish(problem, choice);
  // The wider search may exchange a weak direction for one of noise, so its result is guarded too.
  for (; !passed.empty() && !beyond_chance(problem, passed.back().first, choice.fit, size);
       passed.pop_back()) {
    choice.fit = passed.back().second;
    choice.rivals.clear();
    finish(problem, choice);
  }
  // A larger subspace can hold the finished one, and is then no less likely.
  const Index chosen = choice.fit.split.dimension();
  const double best = problem.log_likelihood(choice.fit);
  for (Index k = chosen; k < length(choice.log_likelihoods); ++k) {
    double& log_likelihood = choice.log_likelihoods[k];
    log_likelihood = k == chosen ? best : std::max(log_likelihood, best);
    if (!validating) values[k] = score(log_likelihood, k);
  }
  return choice;
}

Sample reweighted(const Sample& sample, const std::vector<double>& weights) {
  Sample result({sample.x, {sample.y, sample.rows(), sample.responses}, weights, sample.classes});
  result.mass.squares = result.mass.weight * (sample.mass.squares / sample.mass.weight);
  return result;
}

}  // namespace suffice
