// The likelihoods of logistic, Poisson and Cox regression, and their maxima.
#pragma once

#include <vector>

#include "base/sample.hpp"
#include "linalg/matrix.hpp"
#include "suffice/envelopes.hpp"

namespace suffice {

// Throws InvalidArgument unless y suits the model and varies.
void check_response(const Sample& sample, const EnvelopeOptions& options);

struct Derivatives {
  double value = 0;
  Vector score;
  Matrix information;
};

struct Maximum {
  Vector coefficients;
  double value = 0;
  bool finite = true;  // false if the likelihood rises for ever along some direction
};

// Of the rows of positive weight, with each weight times `unit`.
class OutcomeLikelihood {
 public:
  OutcomeLikelihood(const Sample& sample, const EnvelopeOptions& options, double unit);

  // The rows of the sample, in the order that every design and eta must have.
  const std::vector<Index>& rows() const { return rows_; }
  // 1 if a design has the intercept's column first, or else 0.
  Index intercepts() const { return model_ != EnvelopeModel::cox; }
  // The best intercept when there are no slopes.
  double null_intercept() const;

  double value(const Vector& eta) const;

  // With ridge |slopes|^2 / 2 taken off.
  Derivatives derivatives(const Matrix& design, const Vector& coefficients, double ridge) const;
  Maximum maximise(const Matrix& design, Vector start, double ridge) const;

  void baseline_hazard(const Vector& eta, std::vector<double>& times,
                       std::vector<double>& cumulative) const;

 private:
  // The rows that end at one time, for Cox. Times fall from one group to the next.
  struct Tie {
    Index begin, end;
    double events;  // their weight
    Index terms;    // how many risk sets stand for them
  };
  // The information is design' diag(curvatures) design - means' means.
  struct Terms {
    double value = 0;
    Vector residuals, curvatures;
    Matrix means;
  };

  Terms independent_terms(const Vector& eta) const;
  Terms risk_set_terms(const Vector& eta, const Matrix& design) const;

  EnvelopeModel model_;
  std::vector<Index> rows_;
  Vector outcomes_, weights_, times_;
  std::vector<Tie> ties_;
  double constant_ = 0;
};

}  // namespace suffice
