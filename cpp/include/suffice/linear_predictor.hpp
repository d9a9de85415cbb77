// A prediction in closed form: linear in the row, and then through a link.
#pragma once

#include <vector>

#include "suffice/reduction.hpp"

namespace suffice {

enum class Link {
  identity,     // each eta
  logistic,     // of one eta: the probabilities of two classes, of which the second has logit eta
  exponential,  // exp of each eta
  mixture,      // the mean of `values`, with weights in proportion to exp(eta)
};

// eta = intercepts + loadings coefficients (x - centre). Plain data, so that a file can hold it.
struct LinearPredictor {
  Link link = Link::identity;
  std::vector<double> centre;  // p
  Array coefficients;          // k x p
  std::vector<double> intercepts;
  Array loadings = {};              // intercepts x k; no rows stand for the identity
  std::vector<double> values = {};  // for a mixture, one for each intercept

  Index outputs() const;

  // From one row's k scores, coefficients (x - centre). `out` needs room for outputs() values, and
  // for one for each intercept.
  void evaluate(const double* scores, double* out) const noexcept;

  // Throws InvalidArgument unless the fields are consistent and finite.
  void validate() const;
};

// outputs() values for each row, in parallel, with the bits that a Scorer gives.
Array predict(const LinearPredictor& predictor, const MatrixView& x, const Context& context = {});

}  // namespace suffice
