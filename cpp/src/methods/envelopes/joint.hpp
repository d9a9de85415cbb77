// The least squares regression of one of X and y on the other, both whitened.
#pragma once

#include <string_view>

#include "engines/whitening.hpp"

namespace suffice {

struct JointFit {
  // With `forward`, y is regressed on X. Throws InsufficientData unless the rows leave the
  // residuals a covariance of full rank.
  JointFit(const Sample& sample, bool forward, std::string_view method);

  Whitening x, y;
  Matrix slopes;         // one row for each regressor
  Matrix residual_root;  // times its transpose, the covariance of the residuals
  // y - mean = loadings z, even for the columns that whitening leaves out.
  Matrix loadings;
};

}  // namespace suffice
