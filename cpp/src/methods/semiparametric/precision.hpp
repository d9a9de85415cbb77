// The weights 1 / var(y | x) of the efficient score for the mean.
//
// That variance is a function of all of x. Its working model is a curve in an index of its own, in
// that of the mean, or in both. Any such weights keep the estimate consistent.
#pragma once

#include <cstdint>

#include "methods/forward/refine.hpp"

namespace suffice {

// What a fit of the mean leaves at each row.
struct MeanResiduals {
  // Along a tuned fit. Without one, the mean is taken to be constant.
  MeanResiduals(const Rows& rows, const IndexFit* fit);

  Vector values;      // leave-one-out; their norm, for several responses
  Vector importance;  // the squared slope of the mean: how much the row says about its index
};

// The rows with one response that shows the size of the residuals.
Rows size_rows(const Rows& rows, const Vector& residuals);

// A precision for each row, up to a factor, or nothing if equal weights do as well. Without
// `own_index`, the variance is taken to be a function of the mean's index.
Vector estimate_precisions(const Rows& rows, const Matrix& mean_basis, const MeanResiduals& mean,
                           bool own_index, std::uint64_t seed);

}  // namespace suffice
