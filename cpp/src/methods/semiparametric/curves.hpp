// The nuisance curves of the estimating equations.
#pragma once

#include "engines/smoother.hpp"
#include "methods/forward/rows.hpp"

namespace suffice {

// Local linear fits at two bandwidths, h and sqrt(2) h. Twice the first less the second has no bias
// of order h^2, which would flatten the slopes and so the Jacobian. The second's slopes are the
// steadier, and weight the residuals.
struct Curves {
  Curves(const Smoother& narrow, const Matrix& values, bool covariance = false);

  // Takes the rest of the smoothing error out of the residuals. It hardly moves the root, since the
  // other factor is centred too, but the sandwich would count it as noise.
  void centre_again();

  // cells x d^2: the covariance of the wide slopes with the sharp ones, for unit residual variance.
  Matrix slope_noise() const;

  // At each anchor, the local mean of the residuals' weighted squares.
  Vector variances() const;

  Smoother smoother;  // the wide one
  LocalFits wide, sharp;
  Matrix residuals;  // from `sharp`
};

// A weight for each cell: 1, or less where `variances` is unusually large. In the tail of a
// steep link the residuals are mostly the smoother's own error, and a few would rule the equation.
Vector steadying_weights(const Smoother& smoother, const Vector& variances);

// The covariance of a Gaussian kernel's slopes with those of one whose variance is `ratio` times
// its own, as a share of Smoother::slope_covariances.
double slope_overlap(double ratio, Index d);

// The logarithm of the mean size of some residuals, as a curve in the index.
struct LogScale {
  LogScale(const Smoother& smoother, const Vector& residuals);

  Vector at_rows;  // each without its own row
  Vector at_anchors;
  Matrix slopes;  // cells x d
  Matrix noise;   // cells x d^2: the covariance of those slopes with much narrower ones
};

// What LogScale starts from: the logarithms of the sizes, held above 0, as one column.
Matrix log_sizes(const Vector& residuals, const Vector& weights);

// The bandwidth that best predicts one column, over the reference rule. The search starts at
// `first` times that rule.
Vector best_stretch(const Rows& rows, const Matrix& index, const Matrix& column, double first);

// A smoother with the cells of `other`, and `stretch` times the reference bandwidth.
Smoother stretched(const Smoother& other, const Vector& stretch, double adaptivity);

// The value below which lies `share` of the weight, from a few thousand of the rows.
double rough_quantile(const Vector& values, const Vector& weights, double share);

inline constexpr double curve_adaptivity = 0.3;

}  // namespace suffice
