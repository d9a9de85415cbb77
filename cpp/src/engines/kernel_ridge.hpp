// Kernel ridge regression with a free intercept, which is also the mean of a Gaussian process.
//
// The coefficients a and intercepts b solve (K + ridge / weights) a + b = y and sum(a) = 0.
#pragma once

#include <vector>

#include "linalg/positive_definite.hpp"
#include "suffice/link.hpp"

namespace suffice {

// Rows of positive weight, on which a link is fitted.
struct LinkRows {
  Matrix x, y;
  Vector weights;
  std::vector<Index> units;           // rows with one label are held out together
  std::vector<Index> positions = {};  // among the caller's rows, where those are known

  Index size() const { return x.rows(); }
  LinkRows take(const std::vector<Index>& rows) const;
};

// Those of `order` that come first in their unit.
std::vector<Index> first_of_each_unit(const std::vector<Index>& units,
                                      const std::vector<Index>& order);

// Below this, rounding in K would decide the fit.
inline constexpr double least_ridge = 1e-11;

// |a.row(i) - b.row(j)|^2.
Matrix squared_distances(const ConstMatrixRef& a, const ConstMatrixRef& b);
Matrix squared_distances(const ConstMatrixRef& a);

// Replaces squared distances D by k(D), and writes -dk/dD to `slopes` if that is given.
void apply_kernel(Smoothness smoothness, Matrix& distances, Matrix* slopes = nullptr);

// P = inverse(A) - u u' / sum(u), where u = inverse(A) 1, so that a = P y. `total` gets sum(u).
Matrix intercept_free_inverse(const PositiveDefinite& a, double* total = nullptr);

// The ridge of each row.
inline Vector row_ridges(const Vector& weights, double ridge) {
  return (ridge * weights.mean() / weights.array() + least_ridge).min(1e100);
}

// The residual of each row from the exact fit without its unit. rows.x holds the coordinates in
// which distance is measured.
Matrix leave_out_residuals(const LinkRows& rows, Smoothness smoothness, double ridge);

class KernelRidge {
 public:
  // With more rows than `most_centres`, only that many are centres, and the part of the kernel
  // that they miss counts as noise (Snelson & Ghahramani 2006).
  KernelRidge(const LinkRows& rows, Smoothness smoothness, double ridge, Index most_centres);

  Matrix predict(const Matrix& x) const;

  // The weighted mean of the outer products of the gradients at the rows, summed over outputs.
  Matrix gradient_products(const LinkRows& rows) const;

  const Matrix& centres() const { return centres_; }
  const Matrix& coefficients() const { return coefficients_; }  // centres x outputs
  const Vector& intercepts() const { return intercepts_; }

 private:
  void fit_exactly(const LinkRows& rows, const Vector& ridges);
  void fit_on_centres(const LinkRows& rows, const Vector& ridges);

  Smoothness smoothness_;
  Matrix centres_, coefficients_;
  Vector intercepts_;
};

}  // namespace suffice
