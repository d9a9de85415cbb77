// The entry points: a fit with its standard errors, and its bootstrap.
#include <algorithm>
#include <numeric>

#include "engines/resampling.hpp"
#include "linalg/product.hpp"
#include "methods/envelopes/dimension.hpp"
#include "suffice/checks.hpp"
#include "validation/design_effect.hpp"

namespace suffice {
namespace {

constexpr int most_draws = 50;  // of one resample

void check_options(const Sample& sample, const EnvelopeOptions& options) {
  for (const Index value : {options.n_components, options.max_components}) {
    if (value < automatic) fail("n_components and max_components cannot be ", value, ".");
  }
  if (!(options.level > 0 && options.level < 1)) {
    fail("level must be between 0 and 1, but is ", options.level, ".");
  }
  if (!options.features.empty() && options.model != EnvelopeModel::response) {
    fail("Only an envelope of the responses takes features.");
  }
  std::vector<Index> features = options.features;
  for (const Index feature : features) require_between("features", feature, 0, sample.cols() - 1);
  std::sort(features.begin(), features.end());
  const auto twice = std::adjacent_find(features.begin(), features.end());
  if (twice != features.end()) fail("features holds column ", *twice, " twice.");
}

Reduction reduction_of(const EnvelopeProblem& problem, const SplitOptimum& fit) {
  const PrincipalFrame& frame = problem.frame();
  const Index dimension = fit.split.dimension();
  SplitSpace shown = dimension > 0 ? fit.split : EnvelopePath(problem).reach(1).split;
  Vector variances(frame.size());
  variances << frame.align(shown.basis), frame.align(shown.complement);
  Matrix directions = product(shown.basis, frame.root);
  directions.rowwise().normalize();
  Reduction reduction =
      problem.enveloped().reduction(directions, frame.unit * variances, dimension);
  reduction.status = {fit.converged, fit.iterations};
  return reduction;
}

// New responses for the rows: the fitted values, plus residuals drawn in proportion to the weights
// and widened for the degrees of freedom that the fit took. Rows of a group or copies keep their
// own residuals, with one random sign for all (Cameron, Gelbach & Miller 2008).
class ResidualDraws {
 public:
  ResidualDraws(const Sample& sample, const Units& units, const LinearPredictor& predictor) {
    const std::vector<Index> rows = units.observations();
    if (units.clustered()) clusters_ = units.take(rows);
    const Index n = length(rows);
    require_memory(
        static_cast<double>(n) * static_cast<double>(sample.cols() + 8 * sample.responses),
        "The residual bootstrap");
    x_.resize(n, sample.cols());
    residuals_.resize(n, sample.responses);
    for (Index j = 0; j < sample.cols(); ++j) {
      const Column column = sample.x.column(j);
      for (Index i = 0; i < n; ++i) x_(i, j) = column[rows[i]];
    }
    for (Index i = 0; i < n; ++i) {
      std::copy_n(sample.y + rows[i] * sample.responses, sample.responses, &residuals_(i, 0));
      weights_.push_back(units.frequencies() ? 1 : sample.weight(rows[i]));
    }
    const Matrix centred = x_.rowwise() - to_matrix(predictor.centre).col(0).transpose();
    fitted_ = product(centred, to_matrix(predictor.coefficients).transpose());
    fitted_.rowwise() += to_matrix(predictor.intercepts).col(0).transpose();
    const double size = clusters_ ? sample.mass.size() : static_cast<double>(n);
    const auto used = static_cast<double>(sample.cols() + 1);
    residuals_ = (residuals_ - fitted_) * std::sqrt(size / std::max(size - used, 1.0));
    cumulative_.resize(weights_.size());
    std::partial_sum(weights_.begin(), weights_.end(), cumulative_.begin());
  }

  // It refers to `y`.
  Sample draw(Random& random, Matrix& y) const {
    y = fitted_;
    if (clusters_) {
      const std::vector<double> doubled = clusters_->perturbation(1, random.bits());
      for (Index i = 0; i < y.rows(); ++i)
        y.row(i) += (doubled[i] > 0 ? 1 : -1) * residuals_.row(i);
    }
    for (Index i = 0; !clusters_ && i < y.rows(); ++i) {
      const double point = random.uniform() * cumulative_.back();
      y.row(i) +=
          residuals_.row(std::upper_bound(cumulative_.begin(), cumulative_.end() - 1, point) -
                         cumulative_.begin());
    }
    return Sample({x_, y, weights_});
  }

 private:
  Matrix x_, fitted_, residuals_;
  std::vector<double> weights_, cumulative_;
  std::optional<Units> clusters_;
};

Sample counted_sample(const Data& data, const EnvelopeOptions& options) {
  Sample sample(data);
  const auto variables = static_cast<double>(sample.cols() + sample.responses);
  require_memory(40 * variables * variables, name_of(options));
  count_evidence(sample);
  return sample;
}

}  // namespace

EnvelopeFit fit(const EnvelopeOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const Sample sample = counted_sample(data, options);
  check_options(sample, options);
  const auto problem = make_problem(sample, options);
  EnvelopeChoice choice = choose_envelope(*problem, sample, options);
  const SplitSpace& split = choice.fit.split;
  const SplitOptimum ordinary = problem->trivial(true);
  Matrix inflation;
  double most_freedom = HUGE_VAL;
  if (sample.groups) {
    const Units units(sample);
    if (units.count() < 2)
      fail<InsufficientData>("All rows are in one group, so errors cannot be estimated.");
    if (has_groups(units)) {
      inflation = group_inflation(sample, units, options, problem->predictor(ordinary.split));
      most_freedom = std::max(units.size() - 1, 1.0);
    }
  }
  Matrix uneven;
  if (is_linear(options.model)) {
    const bool of_x = options.model == EnvelopeModel::predictor;
    uneven = uneven_noise_inflation(sample,
                                    of_x ? problem->enveloped() : whiten(sample, name_of(options)),
                                    problem->predictor(ordinary.split));
  }
  const auto errors_at = [&](const SplitSpace& at) {
    CoefficientErrors plain = problem->errors(at);
    if (uneven.size() > 0) plain.for_intervals.array() *= uneven.array();
    if (inflation.size() == 0) return plain;
    return CoefficientErrors{plain.asymptotic.cwiseProduct(inflation),
                             plain.for_intervals.cwiseProduct(inflation),
                             std::min(plain.freedom, most_freedom)};
  };
  const CoefficientErrors errors = errors_at(split);

  EnvelopeFit fit;
  fit.reduction = reduction_of(*problem, choice.fit);
  fit.predictor = problem->predictor(split);
  fit.standard_errors = to_array(errors.asymptotic);
  fit.interval_errors = to_array(errors.for_intervals);
  fit.freedom = errors.freedom;
  fit.ordinary_coefficients = problem->predictor(ordinary.split).coefficients;
  fit.ordinary_standard_errors = to_array(errors_at(ordinary.split).asymptotic);
  fit.log_likelihood = problem->log_likelihood(choice.fit);
  fit.ordinary_log_likelihood = problem->log_likelihood(ordinary);
  for (const SplitOptimum& rival : choice.rivals) {
    fit.rivals.push_back({problem->predictor(rival.split).coefficients,
                          to_array(errors_at(rival.split).for_intervals),
                          fit.log_likelihood - problem->log_likelihood(rival)});
  }
  fit.log_likelihoods = std::move(choice.log_likelihoods);
  fit.parameters = std::move(choice.parameters);
  fit.criterion_values = std::move(choice.criterion_values);
  fit.sample_size = sample.mass.size();
  problem->describe(split, fit);
  return fit;
}

Array bootstrap_envelope(const Data& data, const EnvelopeOptions& options,
                         const EnvelopeBootstrap& plan, const Context& context) {
  const ContextScope scope(context);
  if (plan.resamples < 2) fail("n_resamples must be at least 2, but is ", plan.resamples, ".");
  if (plan.residuals && !is_linear(options.model)) {
    fail(name_of(options), " has no residuals to resample. Resample its rows.");
  }
  const EnvelopeFit fit = fit_envelope(data, options);
  const Sample sample = counted_sample(data, options);
  const Index count = length(fit.predictor.coefficients.values);
  require_memory(3 * static_cast<double>(plan.resamples) * static_cast<double>(count),
                 "The bootstrap");
  const Units units(sample);
  std::optional<ResidualDraws> residuals;
  if (plan.residuals) residuals.emplace(sample, units, fit.predictor);

  Matrix coefficients(plan.resamples, count);
  const auto refit = [&](Index resample, Random& random) {
    Matrix y;
    std::vector<double> weights;
    if (!residuals) weights = units.bootstrap(random.bits());
    const Sample drawn = residuals ? residuals->draw(random, y) : reweighted(sample, weights);
    const auto problem = make_problem(drawn, options);
    const SplitOptimum found =
        problem->polish(EnvelopePath(*problem).reach(fit.reduction.dimension));
    std::copy_n(problem->predictor(found.split).coefficients.values.data(), count,
                &coefficients(resample, 0));
  };
  for_each_resample({plan.resamples, plan.seed}, [&] {
    return [&](Index resample, Random& random) {
      for (int draw = 1;; ++draw) {
        try {
          return refit(resample, random);
        } catch (const InsufficientData& error) {
          if (draw < most_draws) continue;
          fail<InsufficientData>("The resamples have too few distinct rows to be fitted. ",
                                 error.what());
        }
      }
    };
  });
  return to_array(coefficients);
}

}  // namespace suffice
