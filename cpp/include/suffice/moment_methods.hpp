// The methods that need only moments of X within slices of y, or of X and y jointly.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "suffice/model.hpp"
#include "suffice/slicing.hpp"

namespace suffice {

enum class Kernel {
  sir,
  save,
  sir_ii,
  sir_alpha,
  directional_regression,
  phd,
  phd_residual,
  ols,
  cumulative_sir,
  cumulative_save,
  cumulative_dr,
};

struct MomentOptions {
  Kernel kernel = Kernel::sir;
  Index n_components = automatic;
  Slicing slicing = {};
  // From 0 to 1: how far the correlation matrix of X is moved towards the identity. Automatic
  // takes the OAS estimate (Chen, Wiesel, Eldar & Hero 2010). Any shrinkage allows n <= p.
  double shrinkage = 0;
  double alpha = 0.5;  // for sir_alpha: the weight of SIR-II
};

struct MomentResult : Reduction {
  std::vector<double> slice_edges;  // the largest y in each slice but the last; none for classes
  std::vector<double> slice_sizes;  // the total weight in each slice
  double shrinkage = 0;             // as applied
  // Batches brought many distinct values into a range that earlier ones had made a single bin, so
  // one slice is much heavier than the rest.
  bool unbalanced = false;
};

MomentResult fit(const MomentOptions& options, const Data& data, const Context& context = {});

// The edges that these options give y: for Slicing::edges, so that separate streams agree.
std::vector<double> slice_edges(const MomentOptions& options, const MatrixView& y,
                                const MatrixView& weights = {});

struct Summary;

// Moments gathered batch by batch, in memory that does not grow with the rows. A call that throws
// leaves the stream as it was. Copies are cheap and independent.
class MomentStream {
 public:
  explicit MomentStream(MomentOptions options);
  MomentStream(MomentOptions options, const StreamState& state);

  // Starts afresh from these rows and returns the same as suffice::fit. More batches may follow.
  MomentResult fit(const Data& data, const Context& context = {});

  // Batches may come in any order, sorted by y included, and may bring new classes.
  void add(const Data& batch, const Context& context = {});
  void merge(const MomentStream& other, const Context& context = {});

  // Throws InsufficientData while the rows so far do not determine an estimate.
  MomentResult result(const Context& context = {}) const;

  // Rows of positive weight so far, each counted by its weight if all weights are whole numbers.
  double rows() const;

  const MomentOptions& options() const { return options_; }
  // Only n_components and alpha may differ from the options so far.
  void set_options(MomentOptions options);

  StreamState state() const;

 private:
  MomentOptions options_;
  std::shared_ptr<const Summary> summary_;  // null before the first batch
};

}  // namespace suffice
