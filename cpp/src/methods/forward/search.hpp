// From no knowledge to a refined basis of a given dimension.
//
// Starts compete on a pilot subsample. The winner is refined on ten times as many rows at each
// stage, so nearly all the time goes into two or three steps on the full data.
#pragma once

#include <map>
#include <optional>

#include "methods/forward/refine.hpp"
#include "methods/forward/starts.hpp"

namespace suffice {

// A separation below which two bases end at the same solution.
inline constexpr double same_basin = 0.3;

class Search {
 public:
  // `sample` must outlive the search. A `thorough` one takes about twice as long, and escapes
  // the local minima that curved predictors make.
  Search(const Rows& sample, std::uint64_t seed, bool thorough = false)
      : sample_(sample), seed_(seed), thorough_(thorough) {}

  const Rows& sample() const { return sample_; }
  std::uint64_t seed() const { return seed_; }
  bool thorough() const { return thorough_; }
  Subsample subsample(Index rows) const { return {sample_, rows, seed_}; }
  // The rows on which starts compete.
  Index pilot_rows() const;
  const Starts& starts(Index rows);

  // A basis near the solution for so many rows, not yet refined on them. `smaller`, a basis of one
  // dimension less, adds starts, and `known` is the first.
  IndexFit approach(Index d, Index rows, const Matrix& smaller = {}, const Matrix& known = {});

  // A few rough steps on one of the subsamples.
  void refine_on(const Rows& rows, IndexFit& fit) const;

  // Chooses the bandwidth unless options.bandwidth is set, on a subsample if the rows are many.
  void tune(const RefineOptions& options, IndexFit& fit) const;

  // On a small sample, lets refined OPG move a tuned but uncertain `fit`, and keeps that start if
  // it ends lower. When d is too small for the data, the loss has long, flat valleys with several
  // minima.
  void try_gradient_start(const RefineOptions& options, IndexFit& fit) const;

  // If `fit` predicts worse than least squares: a better basis, which holds its directions.
  std::optional<IndexFit> better_by_least_squares(const IndexFit& fit);

 private:
  IndexFit best_start(const Rows& rows, Index d, const Matrix& smaller, const Matrix& incumbent);

  const Rows& sample_;
  std::uint64_t seed_;
  bool thorough_;
  std::map<Index, Starts> starts_;  // by the number of rows
};

// A few steps on coarse cells: enough to judge a start or to prepare the next stage.
RefineOptions rough_options();

}  // namespace suffice
