// The fits of rising dimension, and the choice among them.
#pragma once

#include <vector>

#include "methods/envelopes/problem.hpp"

namespace suffice {

// Each fit grows from the last, so the likelihood never falls, and a given dimension leads to the
// same fit as a chosen one.
class EnvelopePath {
 public:
  explicit EnvelopePath(const EnvelopeProblem& problem)
      : problem_(problem), fit_(problem.trivial(false)) {}

  const SplitOptimum& fit() const { return fit_; }
  Index dimension() const { return fit_.split.dimension(); }

  // Goes on to this dimension, or to the full one if that is less.
  const SplitOptimum& reach(Index dimension);

 private:
  const EnvelopeProblem& problem_;
  SplitOptimum fit_;
};

struct EnvelopeChoice {
  SplitOptimum fit;
  std::vector<SplitOptimum> rivals = {};  // other maxima of that dimension, nearly as likely
  std::vector<double> log_likelihoods = {}, parameters = {}, criterion_values = {};
};

EnvelopeChoice choose_envelope(const EnvelopeProblem& problem, const Sample& sample,
                               const EnvelopeOptions& options);

// With the held-out losses at each dimension from 0 to `most`.
DimensionRule cross_validate(const Sample& sample, const EnvelopeOptions& options,
                             const Vector& response_scale, Index most);

// For each coefficient of a linear model, what its error must be multiplied by because the noise
// is larger in the rows that determine it. `whitening` is that of X, and `predictor` the ordinary
// fit.
Matrix uneven_noise_inflation(const Sample& sample, const Whitening& whitening,
                              const LinearPredictor& predictor);

// For each coefficient, what its error must be multiplied by because the rows come in groups.
Matrix group_inflation(const Sample& sample, const Units& units, const EnvelopeOptions& options,
                       const LinearPredictor& predictor);

// The same rows with other weights, which must outlive the result. Each unit of weight is as much
// evidence as before.
Sample reweighted(const Sample& sample, const std::vector<double>& weights);

}  // namespace suffice
