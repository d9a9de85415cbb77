// How far a new row lies from the training rows of X, in every direction and not only in the
// scores.
#pragma once

#include <vector>

#include "suffice/reduction.hpp"

namespace suffice {

struct SparseView;

// A principal-component model of the standardised rows z = (x - mean) / scale. Plain data.
//
// With t = axes z, Hotelling's T2 is the mean of t^2 / variances, and the Q residual is
// |z|^2 - |t|^2. The distance is the root of the greater of T2 and Q / residual, so it is about 1
// for a row like the training rows.
struct TrainingRegion {
  std::vector<double> mean, scale;  // p
  Array axes;                       // k x p, orthonormal; k may be 0
  std::vector<double> variances;    // k
  double residual = 1;

  // Of rows [begin, end), from out[0] on. Throws InvalidArgument for a value that is not finite.
  void distances(const MatrixView& x, Index begin, Index end, double* out) const;
  // Throws InvalidArgument unless the fields are consistent.
  void validate() const;
};

// From a sample of at most a few thousand rows. `weights` may be empty.
TrainingRegion fit_training_region(const MatrixView& x, const MatrixView& weights = {},
                                   const Context& context = {});
TrainingRegion fit_training_region(const SparseView& x, const MatrixView& weights = {},
                                   const Context& context = {});

// For each row, in parallel.
std::vector<double> distances(const TrainingRegion& region, const MatrixView& x,
                              const Context& context = {});

}  // namespace suffice
