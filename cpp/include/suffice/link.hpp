// Fitted links: the functions from scores to predictions. Plain data, so that a file can hold them.
//
// The functions that evaluate them take finite, row-major scores and `room`, which is scratch
// space. They allocate nothing, use no threads and may run concurrently, and a row has the same
// bits alone and in any batch. validate() throws InvalidArgument unless the fields are consistent;
// call it on a value that was not fitted.
#pragma once

#include <variant>
#include <vector>

#include "suffice/network.hpp"
#include "suffice/surface.hpp"

namespace suffice {

// f(z) = intercepts + coefficients z.
struct LinearLink {
  Array coefficients;  // outputs x inputs
  std::vector<double> intercepts;
};

// The Matern kernels k of a distance r.
enum class Smoothness {
  rough,     // exp(-r)
  smooth,    // (1 + r + r^2 / 3) exp(-r)
  analytic,  // exp(-r^2)
};

// f(z) = intercepts + the sum over i of coefficients.col(i) k(|z - centres.col(i)|). The centres
// are training rows.
struct KernelLink {
  Smoothness smoothness = Smoothness::rough;
  Array centres;       // inputs x m
  Array coefficients;  // outputs x m
  std::vector<double> intercepts;
};

// From a member's values f to its prediction.
enum class OutputTransform {
  identity,
  softmax,  // probabilities in proportion to exp(biases + gain f)
  shares,   // the same with asinh(f / softness) for an f that itself estimates probabilities
};

// transform(function(projection s)).
struct LinkMember {
  std::variant<LinearLink, Surface, Network, KernelLink> function;
  Array projection = {};  // inputs x scores; no rows stand for the identity
  double weight = 1;
  OutputTransform transform = OutputTransform::identity;
  double gain = 1, softness = 1;
  std::vector<double> biases = {};  // for each class
};

// A weighted average of members. A row is evaluated in these steps:
//   s = the scores, clamped to [lower, upper], except for a network, which clamps its own inputs
//   v = the sum of weight * member(s)
//   v = exp(v), if `exponential`
//   v = v (1 - doubt) + (v . doubt) / outputs, for classes
//   v, clamped to [least, greatest]
struct FittedLink {
  FittedLink() = default;
  // Each of these alone, with its own ranges.
  FittedLink(Surface surface);
  FittedLink(Network network);

  std::vector<LinkMember> members;
  std::vector<double> lower, upper;            // for each score
  std::vector<double> seen_lower, seen_upper;  // its range in training, which is narrower
  std::vector<double> least, greatest;         // for each output
  bool exponential = false;
  std::vector<double> doubt;  // for each class: the share of its probability that it gives up

  Index dimension() const { return static_cast<Index>(lower.size()); }
  Index outputs() const { return static_cast<Index>(least.size()); }

  Index room() const;  // for each row
  void evaluate(const double* scores, Index rows, double* out, double* room) const noexcept;
  void validate() const;
};

// The mean of y, and what its prediction intervals need.
struct Regression {
  FittedLink mean;
  // Of the errors. Its inputs are the scores and then, if it takes more, the means.
  FittedLink log_spread;
  // m x outputs: the quantiles at 1 / (m + 1), ..., m / (m + 1) of held-out errors over their
  // spread. No rows if intervals were not calibrated.
  Array quantiles;
  std::vector<Index> nonnegative = {};  // the outputs whose bounds stop at 0

  Index room() const;  // for one row
  // One row. For a count, `exposure` multiplies the mean and the variance. Throws InvalidArgument
  // if there are too few quantiles for the level.
  void interval(const double* scores, double level, double* lower, double* upper, double* room,
                double exposure = 1) const;
  void validate() const;
};

// The time to an event. In each period the hazard is a baseline times exp(effect(risk)), so hazards
// need not be proportional.
struct Survival {
  struct Period {
    // The effect is 0 at the knot, and is a straight line on each side of it.
    double knot = 0, slope_below = 1, slope_above = 1;
    std::vector<double> times;    // rising
    std::vector<double> hazards;  // the baseline's sum from the period's start to each time

    double effect(double risk) const {
      return (risk < knot ? slope_below : slope_above) * (risk - knot);
    }
  };

  FittedLink risk;  // the log relative hazard
  std::vector<Period> periods;

  // The probability of no event up to and including each of `count` times.
  void curve(double risk, const double* times, Index count, double* out) const noexcept;
  void validate() const;
};

// For many rows of scores, in parallel. Each throws InvalidArgument for a score that is not finite.
Array predict(const FittedLink& link, const MatrixView& scores, const Context& context = {});
Array predict(const Surface& surface, const MatrixView& scores, const Context& context = {});
// `offsets`, if given, holds the log of each row's exposure.
std::pair<Array, Array> predict_interval(const Regression& regression, const MatrixView& scores,
                                         double level, const Context& context = {},
                                         const MatrixView& offsets = {});
Array predict_survival(const Survival& survival, const MatrixView& scores,
                       const std::vector<double>& times, const Context& context = {});

}  // namespace suffice
