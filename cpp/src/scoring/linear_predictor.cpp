#include "suffice/linear_predictor.hpp"

#include <algorithm>
#include <cmath>

#include "base/finite.hpp"
#include "base/message.hpp"
#include "scoring/shape.hpp"
#include "simd/mixture.hpp"

namespace suffice {
namespace {

// Overwrites eta.
double weighted_mean(double* eta, const std::vector<double>& values) {
  const Index count = length(values);
  const double largest = *std::max_element(eta, eta + count);
  for (Index h = 0; h < count; ++h)
    eta[h] = eta[h] == largest ? 0 : largest - eta[h];  // either may have overflowed
  return SUFFICE_DISPATCH(mixture_mean)(eta, values.data(), count);
}

}  // namespace

Index LinearPredictor::outputs() const {
  return link == Link::mixture ? 1 : link == Link::logistic ? 2 : length(intercepts);
}

void LinearPredictor::evaluate(const double* scores, double* out) const noexcept {
  const Index count = length(intercepts);
  std::copy(intercepts.begin(), intercepts.end(), out);
  for (Index h = 0; loadings.rows == 0 && h < count; ++h) out[h] += scores[h];
  for (Index k = 0; loadings.rows > 0 && k < loadings.cols; ++k) {
    const double score = scores[k];
    for (Index h = 0; h < count; ++h) out[h] += loadings(h, k) * score;
  }
  if (link == Link::mixture) out[0] = weighted_mean(out, values);
  for (Index h = 0; link == Link::exponential && h < count; ++h) out[h] = std::exp(out[h]);
  if (link == Link::logistic) {
    out[1] = 1 / (1 + std::exp(-out[0]));
    out[0] = 1 / (1 + std::exp(out[0]));
  }
}

void LinearPredictor::validate() const {
  const Index p = length(centre), k = coefficients.rows, count = length(intercepts);
  if (p < 1 || k < 1 || count < 1 || !has_shape(coefficients, k, p) ||
      !(loadings.rows == 0 ? count == k : has_shape(loadings, count, k)) ||
      length(values) != (link == Link::mixture ? count : 0) ||
      (link == Link::logistic && count != 1)) {
    fail("The parts of a linear predictor do not match.");
  }
  for (const auto* part : {&centre, &coefficients.values, &intercepts, &loadings.values, &values})
    require_finite(*part, "The linear predictor");
}

}  // namespace suffice
