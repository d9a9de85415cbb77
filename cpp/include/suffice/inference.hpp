// What tests of dimension and resampled intervals are made from: statistics, their null moments,
// and refits.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "suffice/moment_methods.hpp"
#include "suffice/validation.hpp"

namespace suffice {

class Analysis;
class TailEvidence;

// The mean and the variance of each of some statistics under its null hypothesis.
struct NullDistribution {
  std::vector<double> mean, variance;
};

// Statistics for d = k against d > k, for k = 0, 1, ...
struct DimensionStatistics {
  std::vector<double> statistic;  // as published
  std::vector<double> tested;     // less the parts that are not tested; null moments are of this
  std::vector<double> freedom;    // of the chi-square limit for normal X; NaN if there is none
  Array axes;                     // the leading directions, as rows on the whitened scale
  std::shared_ptr<const TailEvidence> evidence;  // for MomentAnalysis::null_distribution
};

// For each hypothesis d = k (rows) and permutation (columns).
struct PermutedStatistics {
  Array sum, largest;  // of the strengths after the k-th
};

// One fit of a moment method, kept whole so that tests and resamples can start from it. It refers
// to the caller's rows, which must outlive it. z stands for the whitened rows, (x - mean) whitener.
class MomentAnalysis {
 public:
  MomentAnalysis(const MomentOptions& options, const Data& data, const Context& context = {});

  const MomentOptions& options() const;  // with automatic choices made
  double size() const;                   // the effective number of rows
  Index rank() const;
  double shrinkage() const;
  Index most_directions() const;
  bool second_order() const;  // whether the method's tests include second moments
  bool tests_means() const;   // and first moments
  Index contrasts() const;    // the number of linearly independent functions of y
  Index n_slices() const;
  std::vector<std::int32_t> slice_of() const;  // for each row

  std::vector<double> mean() const;
  Array whitener() const;     // p x rank
  Array covariances() const;  // p x rank: of x with z. Needs no shrinkage.
  std::vector<double> eigenvalues() const;
  // The eigenvalues on a scale that is not negative: pHd's are squared, over twice the variance of
  // its response.
  std::vector<double> strengths() const;
  std::vector<Array> blocks() const;  // the second moments of z, for each function of y
  Array axes(Index count, const Context& context = {}) const;  // the leading eigenvectors, as rows
  Array features(const Context& context = {}) const;           // the centred functions of y

  // For each k < count that can be tested. The analysis must outlive the result.
  DimensionStatistics statistics(Index count, const Context& context = {}) const;
  // Measured from the rows, so it holds for any distribution of X.
  NullDistribution null_distribution(const DimensionStatistics& statistics,
                                     const Context& context = {}) const;
  // For each k < hypotheses: y and the first k scores are kept, the rows of the other scores are
  // permuted, and the method is refitted (Cook & Yin 2001). Needs no shrinkage.
  PermutedStatistics permute(Index hypotheses, Index permutations, std::uint64_t seed,
                             const Context& context = {}) const;

  // The first `count` directions, as rows in X's units, when the rows have other weights but stay
  // in their slices. They are NaN where the weights do not determine them.
  Array reweighted(const MatrixView& weights, Index count, const Context& context = {}) const;
  // The same for each bootstrap sample, one after another.
  Array bootstrap(Index count, Index resamples, std::uint64_t seed,
                  const Context& context = {}) const;

 private:
  std::shared_ptr<const Analysis> analysis_;
};

// Of the statistic that sums the squared covariances of white scores z with the columns of `first`,
// and of zz' with those of `second`. Each has a row for each row of the scores, or is empty.
NullDistribution null_distribution(const MatrixView& scores, const Units& units,
                                   const MatrixView& first, const MatrixView& second,
                                   const Context& context = {});

// Calls task(resample, its own seed) for each resample, in parallel, with progress.
void run_resamples(Index count, std::uint64_t seed,
                   const std::function<void(Index, std::uint64_t)>& task,
                   const Context& context = {});

// One row for each resample. Column k - 1 compares the spans of the first k directions, through the
// cosines c of their principal angles.
struct Agreement {
  Array product;      // of the c: the vector correlation
  Array mean_square;  // of the c: the squared trace correlation
};

// `resampled` holds reference.rows() consecutive rows for each resample. Angles are measured after
// multiplying by `metric`, a root of the covariance of X. Directions that are NaN agree with
// nothing.
Agreement nested_agreement(const MatrixView& resampled, const MatrixView& reference,
                           const MatrixView& metric, const Context& context = {});

}  // namespace suffice
