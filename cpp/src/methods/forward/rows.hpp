// What the forward methods iterate over: whitened predictors beside the responses to be smoothed.
#pragma once

#include <cstdint>

#include "linalg/matrix.hpp"

namespace suffice {

// Single precision halves the memory and the traffic. Whitened values have unit scale, so their
// rounding is far below any sampling error; all sums are in double precision.
using FloatMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

struct Rows {
  FloatMatrix z;     // n x p, whitened
  Vector weights;    // positive, in effective rows
  Matrix responses;  // n x q, centred, with variances that sum to 1
  Matrix location;   // n x 1 for the location-scale score, or empty
  // Whether to weight the responses by their local covariance. The kernel then widens in sparse
  // regions, where a covariance needs more neighbours than a mean does.
  bool local_covariance = false;

  Index size() const { return z.rows(); }
  Index features() const { return z.cols(); }
  double adaptivity() const { return local_covariance ? 0.4 : 0.15; }

  // Some rows of z, in double precision.
  Matrix block(Index begin, Index end) const {
    return z.middleRows(begin, end - begin).cast<double>();
  }
  // z times a matrix of p rows.
  Matrix index(const Matrix& basis) const;
  // The same rows with the predictors z times an orthonormal `basis`.
  Rows projected(const Matrix& basis) const;
};

// At most `count` of the rows, by spread_rows(), with copies of a row merged into its weight.
// Refers to the whole when that will do.
class Subsample {
 public:
  Subsample(const Rows& whole, Index count, std::uint64_t seed);

  const Rows& operator*() const { return part_.size() > 0 ? part_ : whole_; }
  const Rows* operator->() const { return &**this; }

 private:
  const Rows& whole_;
  Rows part_;
};

}  // namespace suffice
