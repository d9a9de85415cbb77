// The least squares fit of z on a polynomial in u = B'z, and the derivative in B of any function of
// the sums that determine it.
#pragma once

#include "base/parallel.hpp"
#include "engines/monomials.hpp"
#include "engines/white_rows.hpp"

namespace suffice {

// The terms t are 1, the monomials of u up to degree 2 and, for a higher degree, those of
// u / sqrt(1 + |u|^2 / 4d). These are bounded, so that the few rows far out in u do not decide the
// fit for all the others.
class PolynomialFit {
 public:
  struct Sums {
    Matrix by_slice;              // of t in each slice, as rows
    Matrix gram;                  // of t t'
    Matrix fit;                   // the coefficients of z on t
    std::vector<Matrix> squares;  // of t t' in each slice, if asked for
  };

  // The rows must be in order of their slices. The arguments must outlive it.
  PolynomialFit(const WhiteRows& rows, const SliceIds& slice_of, Index slices, const Matrix& basis,
                Index degree, bool squares);

  static Index term_count(Index d, Index degree);

  const Sums& sums() const { return sums_; }
  const Matrix& root() const { return root_; }  // root root' is the inverse of sums().gram

  // z less its fit, for each row.
  Matrix residuals() const;

  // Derivatives, all 0, in the shape of the sums.
  Sums zeros() const;

  // The derivative in B, given that in each of the sums.
  Matrix gradient(const Sums& derivatives) const;

 private:
  // A column for each row of a block, so that the arithmetic runs along the rows.
  struct Terms {
    Matrix u, bounded, values;
    Eigen::RowVectorXd shrinking;  // bounded over u
  };

  Terms terms_of(Range block) const;

  // Calls visit(slice, first, count) for the rows of each slice in a block, counted from its start.
  template <class Visit>
  void for_each_slice(Range block, Visit visit) const;

  const WhiteRows& rows_;
  const SliceIds& slice_of_;
  const Matrix& basis_;
  const Monomials plain_, monomials_;  // of u, and of its bounded form
  Sums sums_;
  Matrix root_;
};

}  // namespace suffice
