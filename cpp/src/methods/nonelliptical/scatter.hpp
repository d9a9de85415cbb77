// Centres and scatters of rows that outliers and heavy tails do not move.
#pragma once

#include "linalg/matrix.hpp"

namespace suffice {

// (row - centre) map is standardised.
struct Standardisation {
  Eigen::RowVectorXd centre;
  Matrix map;
  Status status = {};

  Matrix apply(const Matrix& rows) const;
};

// The spatial median and Tyler's (1987) scatter, jointly (Hettmansperger & Randles 2002): the
// directions of the standardised rows have mean 0 and a covariance proportional to I.
Standardisation tyler_scatter(const Matrix& rows, const Vector& shares);

}  // namespace suffice
