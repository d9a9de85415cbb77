// The regression of z on functions f of y, from the moments of z with the powers of y.
#pragma once

#include "engines/features.hpp"
#include "methods/inverse/method.hpp"

namespace suffice {

// For f centred and orthonormal.
struct BasisFit {
  Matrix coefficients;  // E f z', whose Gram matrix is the covariance of the fitted z
  Index freedom;        // how many of the functions are linearly independent
  // In slice h, f is pieces[h] times (1, the monomials of y). One piece serves if y is not sliced,
  // and there are none for indicators.
  std::vector<Matrix> pieces;

  // The mean of f in each slice.
  Features slice_means(const Standardized& z) const;
  // f at each row of z.sample.
  Matrix at_rows(const Standardized& z) const;
};

BasisFit fit_basis(const Standardized& z);

}  // namespace suffice
