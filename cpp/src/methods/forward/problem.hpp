// What every forward method does before and after its own mathematics.
#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>

#include "base/parallel.hpp"
#include "engines/principal_scores.hpp"
#include "engines/whitening.hpp"
#include "methods/forward/search.hpp"
#include "suffice/forward.hpp"

namespace suffice {

// A method's own iteration: it takes `fit` from near the solution to the solution, on all rows.
using Finisher = std::function<void(Search& search, const RefineOptions& options, IndexFit& fit)>;

// Validates and whitens. A method then sets the responses of rows() and calls solve().
class ForwardProblem {
 public:
  // rows() and y() hold at most `most_rows` of the listed rows. The whitening is that of all.
  ForwardProblem(const Data& data, const ForwardOptions& options, std::string method,
                 const Context& context, Index most_rows = std::numeric_limits<Index>::max());

  Rows& rows() { return rows_; }
  const Rows& rows() const { return rows_; }
  const Listing& listing() const { return listing_; }
  const CrossValidation& cv() const { return options_.cv; }  // for the listed rows
  // y for the listed rows. Labels appear as their positions.
  const Matrix& y() const { return y_; }
  bool categorical() const { return !sample_.classes.empty(); }
  const Whitening& whitening() const { return whitening_; }
  // With shrinkage, its X is the principal scores.
  const Sample& sample() const { return sample_; }
  // The coefficients in x of a linear function of z.
  Vector in_x(const Vector& function) const;
  // For a method that does not call solve(): counts off the three stages after the whitening.
  void advance() { meter_.advance(); }

  // Each throws InvalidArgument unless y is of that kind.
  void require_numeric() const;
  void require_one_response() const;

  // The caller's start, as orthonormal columns on the whitened scale.
  Matrix whitened_start() const;

  void aim_at(const TargetOptions& target);

  // Chooses the dimension if asked to, finds a start and finishes it. A method that makes its own
  // start says so; unless the caller gave one, its `fit` then arrives with an arbitrary basis.
  ForwardFit solve(const Finisher& finish, bool own_start = false);

 private:
  Matrix mean_residuals();
  Whitening whiten_predictors();
  void choose_shrinkage(Index dimension);

  ContextScope scope_;
  ProgressMeter meter_;
  ForwardOptions options_;
  std::string method_;
  Sample sample_;
  Listing listing_;
  std::optional<PrincipalScores> principal_;
  Whitening whitening_;
  Rows rows_;
  Matrix y_;
};

// Directions in X's units, as columns, on the whitened scale.
Matrix whitened_directions(const Sample& sample, const Whitening& whitening,
                           const Matrix& directions);

// Throws InvalidArgument unless n_components is automatic or between 1 and the rank.
void require_within_rank(Index n_components, const Whitening& whitening);

}  // namespace suffice
