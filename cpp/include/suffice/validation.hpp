// Which rows are independent evidence, and what follows from that: folds, resamples, standard
// errors, and the choice of a dimension from held-out losses.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "suffice/reduction.hpp"

namespace suffice {

class Sample;
struct SparseView;
struct WideData;

// The independent units among some rows.
//
// Exact copies of a row, in X and y, and a whole-number weight are the same thing. They are
// separate observations if the data is discrete enough for copies to arise by chance. Otherwise
// they are one unit. The rows of a group are one unit too, and a row of weight 0 is in none.
class Units {
 public:
  explicit Units(const Data& data);
  explicit Units(const WideData& data);
  // Inside the library. `sparse`, if given, holds the values of X.
  explicit Units(const Sample& sample, const SparseView* sparse = nullptr);
  // Units that are known: rows with one label form a unit. Without labels each row is one, and
  // without weights all are 1.
  Units(std::vector<double> weights, const std::vector<Index>& labels, bool frequencies = false);

  Index rows() const { return static_cast<Index>(weights_.size()); }
  Index count() const { return static_cast<Index>(totals_.size()); }
  // Each row's unit, numbered in order of appearance; -1 for a row of weight 0.
  const std::vector<Index>& labels() const { return labels_; }
  const std::vector<double>& weights() const { return weights_; }  // of each row
  const std::vector<double>& totals() const { return totals_; }    // the weight of each unit
  // Whether weights count independent observations. Each unit is then one row, which stands for
  // that many, and folds and resamples divide its weight.
  bool frequencies() const { return frequencies_; }
  // Whether some unit has several rows.
  bool clustered() const { return clustered_; }
  // The effective sample size: the sum of frequencies, or else Kish's for the units' weights.
  double size() const { return size_; }
  // The rows' weights, with those of the copies in a unit moved to the first of them.
  std::vector<double> merged_weights() const;

  // The units of these rows, in this order.
  Units take(const std::vector<Index>& rows) const;
  // The same units with other weights, such as those of a fold.
  Units reweighted(std::vector<double> weights) const;

  // A row for each unit: its weighted sum of the rows of `values`. If those have mean 0, then
  // sums' sums estimates the covariance of their weighted total, as a sandwich variance needs.
  Array sums(const MatrixView& values) const;

  // Resamples. Each is a function of the seed alone, and gives a weight for each row.
  // Units drawn with replacement.
  std::vector<double> bootstrap(std::uint64_t seed) const;
  // Each unit's weight times 1 - step or 1 + step: `step` times the spread of the bootstrap.
  std::vector<double> perturbation(double step, std::uint64_t seed) const;
  // That share of the units, and at least one, drawn without replacement.
  std::vector<double> subsample(double fraction, std::uint64_t seed) const;

  // The rows of positive weight; with frequencies, each as often as its weight. Throws TooLarge if
  // those are too many to list.
  std::vector<Index> observations() const;
  // For each of those, the row from which it takes y when X and y are to be made independent. Units
  // change places whole, so y keeps its dependence within them.
  std::vector<Index> permutation(std::uint64_t seed) const;

 private:
  void number(const std::vector<Index>& leaders);
  void adopt_copies(std::vector<Index> kinds);

  std::vector<double> weights_, totals_;
  std::vector<Index> labels_;
  std::vector<Index> originals_;  // each row's first copy; empty if none are merged
  double size_ = 0;
  bool frequencies_ = false, clustered_ = false;
};

// The rows to fit and the rows to hold out.
struct Split {
  std::vector<Index> train, test;
};

// What the parameter `cv` says: a number of folds, or the caller's own splits.
struct CrossValidation {
  CrossValidation(Index count = 5) : folds(count) {}
  CrossValidation(std::vector<Split> given) : splits(std::move(given)) {}

  Index folds = 0;  // fewer are made if there are fewer units
  std::vector<Split> splits = {};
};

// A split as a weight for each row, which is 0 where the row takes no part.
struct Fold {
  std::vector<double> train, test;

  Split rows() const;  // those of positive weight
};

class Folds {
 public:
  // Units stay whole, and are dealt at random so that each fold has its share of every range of
  // `strata`. That has a row for each row, or none; give y. Its last column comes first, which for
  // a censored y is the event. Throws InsufficientData for a single unit.
  Folds(const Units& units, const MatrixView& strata, const CrossValidation& cv = {},
        std::uint64_t seed = 0);
  // One split that holds out about this share of the units.
  static Folds holdout(const Units& units, const MatrixView& strata, double fraction,
                       std::uint64_t seed = 0);

  Index size() const { return size_; }
  Fold operator[](Index fold) const;

  // From the losses of rows().test in each of the first folds, each row's mean held-out loss. It
  // is NaN for a row that those folds do not hold out.
  std::vector<double> pool(const std::vector<std::vector<double>>& losses) const;

 private:
  Folds() = default;
  void divide(double share, std::uint64_t seed);

  Index size_ = 0;
  std::vector<double> weights_;
  std::vector<Split> given_;
  std::vector<Index> fold_of_;  // for each row
  std::vector<double> shared_;  // with frequencies, instead: folds x rows held-out weights
};

// Functions of y whose squared error of prediction is a proper loss for the mean of y or, if
// `distribution`, for its whole distribution. Classes get the Brier score. The columns are centred,
// their variances sum to 1, and the smoothest function comes first.
Array loss_responses(const MatrixView& y, const MatrixView& weights, bool classes,
                     bool distribution);

// A weighted mean over rows, with a standard error that sums within units.
struct MeanEstimate {
  double mean = 0, standard_error = 0;
  double freedom = 0;  // of that standard error

  // Whether the mean is positive, by a one-sided t test at this level.
  bool positive(double level) const;
};

// Rows whose value is NaN are left out.
MeanEstimate estimate_mean(const Units& units, const std::vector<double>& values);

// The p-value of a permutation test that the mean of `responses` does not depend on X: linearly,
// through one of many columns, or symmetrically. With loss_responses() for the distribution, that
// is a test of independence. It costs about 40 to 200 moment fits, and holds for any shape of X.
double dependence_p_value(const MatrixView& x, const MatrixView& responses, const Units& units,
                          std::uint64_t seed = 0, const Context& context = {});
double dependence_p_value(const SparseView& x, const MatrixView& responses, const Units& units,
                          std::uint64_t seed = 0, const Context& context = {});

// The rule from held-out losses to a dimension: the smallest whose loss is within one standard
// error of the least, the error being that of the paired difference.
class DimensionRule {
 public:
  // `p_value` gives dependence_p_value(). It is called at most once, and only if the losses do not
  // show that y depends on X. The dimension is 0 if neither does, each at the level 0.025. Without
  // it the first candidate is like any other, which suits any sequence of growing models.
  explicit DimensionRule(Units units, std::function<double()> p_value = {});

  // Each row's held-out loss at the next dimension, from 0 up; NaN for a row that was not held out.
  void add(std::vector<double> losses);

  Index dimension() const;
  // Whether the last `patience` dimensions have gained nothing, so that a search may stop.
  bool settled(Index patience = 1) const;

  const std::vector<double>& losses() const { return means_; }  // the mean at each dimension
  // How much lower the loss is at dimension `to` than at `from`.
  MeanEstimate gain(Index from, Index to) const;

 private:
  Index smallest_adequate(Index least) const;

  Units units_;
  std::function<double()> p_value_;
  mutable double tested_ = -1;
  std::vector<std::vector<double>> losses_;
  std::vector<double> means_;
};

// A warning if rows without groups look like near replicates or like a time series; else empty.
// It reads at most a few thousand rows.
std::string dependent_rows_warning(const WideData& data);

}  // namespace suffice
