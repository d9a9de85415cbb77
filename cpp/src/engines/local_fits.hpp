// Weighted linear regressions, one for each anchor, solved from their sums of products.
#pragma once

#include <type_traits>

#include "linalg/matrix.hpp"

namespace suffice {

// Calls body(size), with a compile-time constant for the sizes that matter most so that its short
// loops unroll.
template <class Body>
void with_small_size(Index size, const Body& body) {
  if (size == 1) return body(std::integral_constant<Index, 1>{});
  if (size == 2) return body(std::integral_constant<Index, 2>{});
  if (size == 3) return body(std::integral_constant<Index, 3>{});
  body(size);
}

// The sums that a regression of t on (1, x) needs: the upper triangle of v v' for v = (1, x, t),
// packed by rows. The rows of t are left out unless the residual covariance is wanted.
struct Design {
  Index regressors;
  Index responses;
  bool covariance;

  Index width() const { return 1 + regressors + responses; }
  Index rows() const { return covariance ? width() : 1 + regressors; }
  // Entry (a, b), a <= b, is at row_start(a) + b.
  Index row_start(Index a) const { return a * width() - a * (a + 1) / 2; }
  Index size() const { return row_start(rows()) + rows(); }
};

// Adds one weighted row to the sums of a Design.
template <class Regressors, class Responses>
void add_products(Regressors k, Responses q, bool covariance, const double* __restrict x,
                  const double* __restrict t, double weight, double* __restrict sums) {
  *sums++ += weight;
  for (Index b = 0; b < k; ++b) *sums++ += weight * x[b];
  for (Index b = 0; b < q; ++b) *sums++ += weight * t[b];
  for (Index a = 0; a < k; ++a) {
    const double scaled = weight * x[a];
    for (Index b = a; b < k; ++b) *sums++ += scaled * x[b];
    for (Index b = 0; b < q; ++b) *sums++ += scaled * t[b];
  }
  for (Index a = 0; covariance && a < q; ++a) {
    const double scaled = weight * t[a];
    for (Index b = a; b < q; ++b) *sums++ += scaled * t[b];
  }
}

class LocalFits {
 public:
  // `sums` has a row of Design sums per anchor. `ridge` is added to the regressors' scatter.
  LocalFits(Matrix sums, const Design& design, const Matrix& ridge);

  Index anchors() const { return factors_.rows(); }
  const Design& design() const { return design_; }
  double mass(Index anchor) const { return factors_(anchor, 0); }
  double mean(Index anchor, Index response) const {
    return factors_(anchor, 1 + design_.regressors + response) / mass(anchor);
  }
  // (1 + regressors) x responses, by rows: the intercepts at x = 0, then the slopes.
  const double* coefficients(Index anchor) const { return &coefficients_(anchor, 0); }
  Eigen::Map<const Matrix> slopes(Index anchor) const {
    return {coefficients(anchor) + design_.responses, design_.regressors, design_.responses};
  }

  template <class Slopes>
  void add_to_slopes(Index anchor, const Slopes& more) {
    Eigen::Map<Matrix>(&coefficients_(anchor, design_.responses), more.rows(), more.cols()) += more;
  }

  // Moves every plane as far again from that of `other`. Leverages are left as they were.
  void extrapolate_from(const LocalFits& other) {
    coefficients_ += coefficients_ - other.coefficients_;
  }

  // The inverse of the regressors' centred scatter, ridge included. Both matrices have its size.
  void invert_scatter(Index anchor, Matrix& inverse, Matrix& work) const;

  template <class Regressors>
  double value(Index anchor, Regressors k, const double* x, Index response) const {
    const double* column = coefficients(anchor) + response;
    double sum = column[0];
    for (Index a = 0; a < k; ++a) sum += x[a] * column[(a + 1) * design_.responses];
    return sum;
  }

  // The leverage of a row of unit weight at x. `work` has room for the regressors.
  template <class Regressors>
  double leverage(Index anchor, Regressors k, const double* x, double* work) const {
    const double* factor = &factors_(anchor, 0);
    double total = 1 / factor[0];
    for (Index b = 0; b < k; ++b) work[b] = x[b] - factor[1 + b] * total;
    for (Index a = 0; a < k; ++a) {
      const double* row = factor + design_.row_start(1 + a) + 1;
      const double ratio = work[a] / row[a];
      total += work[a] * ratio;
      for (Index b = a + 1; b < k; ++b) work[b] -= row[b] * ratio;
    }
    return total;
  }

  // For each anchor the regressors x responses matrix G V^-1, where G holds the slopes and V is the
  // local residual covariance, shrunk towards a multiple of the identity where rows are few. This
  // is the weighting of the efficient score. Without the covariance, V is the identity.
  Matrix weighted_slopes(const Vector& anchor_weights) const;

 private:
  Design design_;
  Matrix factors_;  // the sums after Gaussian elimination of (1, x)
  Matrix coefficients_;
};

}  // namespace suffice
