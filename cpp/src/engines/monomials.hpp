// The monomials of a few variables, from degree 1 up to some degree.
#pragma once

#include <vector>

#include "linalg/matrix.hpp"

namespace suffice {

// In order of degree, so the variables themselves come first.
class Monomials {
 public:
  // Throws InvalidArgument if there would be more than 2,000.
  Monomials(Index variables, Index degree);

  Index size() const { return length(terms_); }

  void evaluate(const double* u, double* values) const;

  // The same for many points, each a column.
  void evaluate(const Matrix& u, MatrixRef values) const;

  // For each column: adds to `gradient` the derivative in u of slopes'values. Overwrites `slopes`.
  void pull_back(const Matrix& u, const ConstMatrixRef& values, MatrixRef slopes,
                 Matrix& gradient) const;

  // Row m holds monomial m of scale * u + shift as a combination of 1 and the monomials of u.
  Matrix after_affine_map(const Vector& scale, const Vector& shift) const;

 private:
  struct Term {
    Index parent;  // the monomial that this is a multiple of; -1 for the constant
    Index variable;
  };

  Index variables_;
  std::vector<Term> terms_;
};

}  // namespace suffice
