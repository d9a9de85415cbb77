// Normal models of X given y, in which the subspace is a parameter.
#pragma once

#include <memory>

#include "methods/inverse/problem.hpp"

namespace suffice {

struct ModelFit {
  Matrix directions;  // d x rank, in z
  Vector eigenvalues;
  Likelihood likelihood;
  Status status = {};
};

class NormalModel {
 public:
  virtual ~NormalModel() = default;
  virtual Index most() const = 0;  // the dimension of the full model
  virtual ModelFit fit(Index d) = 0;
  virtual InverseModel inverse(const ModelFit&) const { return {}; }

 protected:
  // Given the mean log-determinant of the fitted covariance of z given y.
  static Likelihood likelihood(const Standardized& z, double log_determinant, Index parameters);
};

// Throws InsufficientData unless each slice has more rows, or `distinct` rows, than X has columns.
// Only a fit with a direction needs distinct ones.
void require_invertible_slices(const Problem& problem, bool distinct);

// These refer to the problem, which must outlive them.
std::unique_ptr<NormalModel> principal_fitted_components(const Problem& problem);
std::unique_ptr<NormalModel> slice_covariance_model(const Problem& problem);

}  // namespace suffice
