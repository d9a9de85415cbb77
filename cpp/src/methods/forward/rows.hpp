// What the forward methods iterate over: whitened predictors beside the responses to be smoothed.
#pragma once

#include <cstdint>
#include <vector>

#include "base/sample.hpp"
#include "linalg/matrix.hpp"
#include "suffice/validation.hpp"

namespace suffice {

// The rows that a fit reads. Copies that are one unit appear once, with their total weight. A row
// that stands for several observations is repeated, so that each can be left out alone.
struct Listing {
  explicit Listing(const Sample& sample);
  // The rows of positive weight, each taken for a unit.
  static Listing as_given(const Sample& sample);

  // At most `count` of the rows, by spread_rows().
  Listing spread(Index count, std::uint64_t seed) const;

  std::vector<Index> source;  // the row of the sample; empty if they are all there, once each
  Vector weights;
  std::vector<Index> units;  // each row's, from 0; empty if every row is its own
  bool frequencies = false;  // whether the weights count independent observations

 private:
  Listing() = default;
};

struct Rows {
  // n x p, whitened. Single precision halves the memory and the traffic. The values have unit
  // scale, so their rounding is far below any sampling error; all sums are in double precision.
  FloatMatrix z;
  Vector weights;    // positive, in effective rows
  Matrix responses;  // n x q, centred, with variances that sum to 1
  Matrix location;   // n x 1 for the location-scale score, or empty
  // Whether to weight the responses by their local covariance. The kernel then widens in sparse
  // regions, where a covariance needs more neighbours than a mean does.
  bool local_covariance = false;
  std::vector<Index> units = {};    // as in Listing
  std::vector<Index> classes = {};  // each row's, if the responses come from code_by_class_means
  bool scaled_y = false;            // whether the responses are y itself, centred and scaled

  Index size() const { return z.rows(); }
  Index features() const { return z.cols(); }
  double adaptivity() const { return local_covariance ? 0.4 : 0.15; }

  Units independent_units() const { return {to_std(weights), units}; }

  // Some rows of z, in double precision.
  Matrix block(Index begin, Index end) const {
    return z.middleRows(begin, end - begin).cast<double>();
  }
  // z times a matrix of p rows.
  Matrix index(const Matrix& basis) const;
  // The same rows with the predictors z times an orthonormal `basis`.
  Rows projected(const Matrix& basis) const;
  // The same rows with the first `count` predictors.
  Rows leading(Index count) const;
  Rows take(const std::vector<Index>& chosen) const;
};

// At most `count` of the rows, by spread_rows(). Refers to the whole when that will do.
class Subsample {
 public:
  Subsample(const Rows& whole, Index count, std::uint64_t seed);

  const Rows& operator*() const { return chosen_.empty() ? whole_ : part_; }
  const Rows* operator->() const { return &**this; }
  const std::vector<Index>& chosen() const { return chosen_; }  // empty if all are

 private:
  const Rows& whole_;
  std::vector<Index> chosen_;
  Rows part_;
};

// The splits of `cv`, which number `total` rows, for a rising list of some of those rows.
CrossValidation restricted(CrossValidation cv, const std::vector<Index>& chosen, Index total);

}  // namespace suffice
