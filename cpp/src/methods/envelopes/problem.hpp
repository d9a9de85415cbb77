// What the choice of a dimension and the bootstrap need of each kind of envelope.
#pragma once

#include <memory>
#include <string_view>

#include "engines/subspace_newton.hpp"
#include "engines/whitening.hpp"
#include "suffice/envelopes.hpp"

namespace suffice {

// The principal components u of the enveloped variables, in which subspaces are held. They are
// scaled by one factor, so that their variances lie around 1.
struct PrincipalFrame {
  // `given` is a triangular factor of the covariance to be reduced, for the whitened variables z.
  PrincipalFrame(const Whitening& whitening, const Matrix& given, bool scale, const char* name);

  Index size() const { return deviations.size(); }

  // Turns rows to the principal axes within their span, by falling variance, which it returns.
  Vector align(Matrix& rows) const;

  Matrix root, inverse_root;  // u = root z
  Vector deviations;
  double unit = 1;  // the variance in the data's units of a variance of 1
};

// The standard deviations of the whitened columns, in their own units.
Vector column_deviations(const Whitening& whitening);

struct CoefficientErrors {
  Matrix asymptotic, for_intervals;
  double freedom;
};

class EnvelopeProblem {
 public:
  virtual ~EnvelopeProblem() = default;

  // The whitening of the enveloped variables, and their principal components.
  virtual const Whitening& enveloped() const = 0;
  virtual const PrincipalFrame& frame() const = 0;

  // At dimension 0, or at the full one.
  virtual SplitOptimum trivial(bool full) const = 0;
  // A good fit of one dimension more, which is no less likely.
  virtual SplitOptimum grow(const SplitOptimum& previous) const = 0;
  // The best few distinct fits of the same dimension from a wider search, best first.
  virtual std::vector<SplitOptimum> widen(const SplitOptimum& fit) const = 0;
  // To full precision.
  virtual SplitOptimum polish(const SplitOptimum& fit) const = 0;

  virtual double log_likelihood(const SplitOptimum& fit) const = 0;
  virtual double parameters(Index dimension) const = 0;
  // Brings the likelihood ratio against the ordinary fit nearer to its chi-square law.
  virtual double bartlett_factor(Index) const { return 1; }
  virtual LinearPredictor predictor(const SplitSpace& split) const = 0;
  virtual CoefficientErrors errors(const SplitSpace& split) const = 0;
  // Fills the fields that only some models have.
  virtual void describe(const SplitSpace&, EnvelopeFit&) const {}
};

// The sample must outlive the problem.
std::unique_ptr<EnvelopeProblem> linear_problem(const Sample& sample,
                                                const EnvelopeOptions& options);
std::unique_ptr<EnvelopeProblem> generalised_problem(const Sample& sample,
                                                     const EnvelopeOptions& options);

inline bool is_linear(EnvelopeModel model) {
  return model == EnvelopeModel::response || model == EnvelopeModel::predictor;
}

inline std::unique_ptr<EnvelopeProblem> make_problem(const Sample& sample,
                                                     const EnvelopeOptions& options) {
  return (is_linear(options.model) ? linear_problem : generalised_problem)(sample, options);
}

std::string_view name_of(const EnvelopeOptions& options);

// The information that a covariance alone has about turning an axis of one variance towards an axis
// of another: own / other + other / own - 2, kept above rounding.
double covariance_information(double own, double other);

}  // namespace suffice
