// Envelopes: regressions that gain efficiency by setting aside immaterial variation.
#pragma once

#include <cstdint>
#include <vector>

#include "suffice/linear_predictor.hpp"
#include "suffice/validation.hpp"

namespace suffice {

enum class EnvelopeModel {
  response,   // of the columns of y; a partial envelope if `features` are given
  predictor,  // this and the rest: of the columns of X
  logistic,   // y is 0 or 1
  poisson,    // y is not negative
  cox,        // y has two columns: the time, and 1 for an event or 0 if it was censored
};

enum class EnvelopeCriterion {
  // BIC, but each dimension must also gain more likelihood than the best of the directions still
  // open would by chance. Plain BIC overlooks that choice, and takes too many from many columns.
  guarded_bic,
  bic,
  aic,
  likelihood_ratio,
  cross_validation,
};

enum class Ties { efron, breslow };

struct EnvelopeOptions {
  EnvelopeModel model = EnvelopeModel::response;
  Index n_components = automatic;  // may be 0
  EnvelopeCriterion criterion = EnvelopeCriterion::guarded_bic;
  Index max_components = automatic;  // the largest dimension that the criterion may choose
  double level = 0.01;               // of the likelihood ratio tests
  CrossValidation cv = {};
  // Envelopes depend on the units of the enveloped columns. This standardises them.
  bool scale = false;
  std::vector<Index> features = {};  // the columns of X whose coefficients are enveloped
  Ties ties = Ties::efron;
  std::uint64_t seed = 0;  // for the folds
};

// Another local maximum of the same dimension that is nearly as likely. For a quantile q, an
// interval also spans its coefficients plus or minus sqrt(q^2 - 2 deficit) times its errors, as one
// from the profile likelihood would.
struct EnvelopeRival {
  Array coefficients, interval_errors;
  double deficit = 0;  // of its log likelihood
};

struct EnvelopeFit {
  // The envelope, in the space of y for a response envelope and of X otherwise. Its eigenvalues are
  // the variances along the components, and then along the principal axes of the rest.
  Reduction reduction;
  // Its coefficients have one row for each response. For Cox it gives the log relative hazard.
  LinearPredictor predictor;
  Array standard_errors;  // asymptotic, given the dimension; of the coefficients' shape
  Array ordinary_coefficients, ordinary_standard_errors;
  // Intervals are the coefficients plus or minus Student's quantile, on these degrees of freedom,
  // times these errors, which allow for the sample's size.
  Array interval_errors;
  double freedom = 0;
  std::vector<EnvelopeRival> rivals;

  double log_likelihood = 0, ordinary_log_likelihood = 0;
  // For each dimension from 0 until no larger one could be chosen. The criterion's values are BIC,
  // AIC, p-values or mean held-out losses; there are none if the dimension was given.
  std::vector<double> log_likelihoods, parameters, criterion_values;
  double sample_size = 0;  // effective, by the weights, copies and groups

  // The ordinary fit has no finite maximum. Every fit and likelihood then includes a normal prior,
  // with standard deviation 2.5, on the slopes of the whitened columns.
  bool separated = false;
  // For Cox: the rising event times, and Breslow's cumulative hazard at the mean of X.
  std::vector<double> event_times, cumulative_hazard;
};

EnvelopeFit fit(const EnvelopeOptions& options, const Data& data, const Context& context = {});

// A shorthand.
inline EnvelopeFit fit_envelope(const Data& data, const EnvelopeOptions& options = {}) {
  return fit(options, data);
}

struct EnvelopeBootstrap {
  Index resamples = 200;
  bool residuals = false;  // resample the residuals of a linear model, and not whole rows
  std::uint64_t seed = 0;
};

// The coefficients of each resample as one row, at the dimension that the options give for the
// data. A resample that does not determine them, say by lacking a class, is drawn again.
Array bootstrap_envelope(const Data& data, const EnvelopeOptions& options,
                         const EnvelopeBootstrap& plan, const Context& context = {});

// Harrell's concordance of one column of risks, data.x, with times and events, data.y.
double concordance(const Data& data);

}  // namespace suffice
