// One fit of a moment method, kept whole so that tests and resamples can start from it.
#pragma once

#include "engines/resampling.hpp"
#include "methods/inverse/evidence.hpp"
#include "methods/inverse/problem.hpp"

namespace suffice {

// Refers to the caller's rows, which must outlive it.
class Analysis {
 public:
  Analysis(MomentOptions options, const Data& data);

  const Sample& sample() const { return sample_; }
  const Problem& problem() const { return problem_; }
  const Standardized& z() const { return problem_.standardized(); }
  const Estimate& estimate() const { return estimate_; }

  // p x rank: the covariances of x with z. Needs no shrinkage.
  Matrix covariances() const;

 private:
  const MomentOptions options_;
  const CountedSample sample_;
  Summarized rows_;
  const Problem problem_;
  const Estimate estimate_;
};

// Whether the method's tests include first moments. SAVE's, as published, and its kin's do not.
inline bool tests_means(const Method& method) {
  return method.evidence != Evidence::second && !method.within_slices;
}

// For the tests of d = k against d > k, for each k < count that can be tested.
TailEvidence tail_tests(const Analysis& analysis, Index count);

// The kernel's eigenvalues as non-negative strengths: pHd's are squared, over twice the variance of
// its response.
Vector strengths(const Standardized& z, const Method& method, const Spectrum& spectrum);

// For each k < count (rows) and resample (columns): y and the first k scores are kept, the rows of
// the other scores are permuted, and the method is refitted (Cook & Yin 2001). Needs no shrinkage.
struct PermutedTails {
  Matrix sum, largest;  // of the strengths after the k-th
};
PermutedTails permute_tails(const Analysis& analysis, Index count, const Resampling& plan);

// The first `count` directions, as rows in X's units, when the rows have other weights but stay in
// their slices. They are NaN where the weights do not determine them.
Matrix reweighted_directions(const Analysis& analysis, const Vector& weights, Index count);

// The same for each bootstrap sample, one after another.
Matrix bootstrap_directions(const Analysis& analysis, Index count, const Resampling& plan);

}  // namespace suffice
