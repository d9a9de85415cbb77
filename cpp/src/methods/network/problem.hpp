// The rows, the folds and the loss that every network of one fit shares.
#pragma once

#include <memory>
#include <vector>

#include "base/sample.hpp"
#include "engines/network/trainer.hpp"

namespace suffice {

// Rows are numbered within `kept`, which leaves out copies, rows of weight 0, and those beyond the
// most that training could use.
class NetworkProblem {
 public:
  struct Part {
    WeightedRows train, test;
  };

  NetworkProblem(const Sample& sample, const Units& all_units, const NetworkOptions& options);

  Index rows() const { return length(kept); }
  Index label(Index row) const { return static_cast<Index>(y_(row, 0)); }  // if y has classes

  // The losses of a fold's held-out rows, given their raw outputs.
  std::vector<double> fold_losses(Index fold, FloatMatrix outputs) const;
  // From those of the first folds, each row's loss; NaN if they do not hold it out.
  std::vector<double> pooled(const std::vector<std::vector<double>>& losses) const;
  // The same for the fit that ignores X.
  std::vector<double> null_losses() const;

  // A fold as weights for the caller's rows.
  Fold original_fold(Index fold) const;
  // A few centred functions of y, with a row for each row, for starts and screening.
  Matrix responses() const;

  // Reports that this share of the work is done, if that is more than before.
  void report(double share) const;

  std::vector<Index> kept;
  Units units;
  std::unique_ptr<NetworkObjective> objective;
  std::vector<Part> folds;
  WeightedRows all;
  Index batch = 0;
  double effort;
  std::uint64_t seed;

 private:
  Index given_rows_, classes_;
  NetworkLoss loss_;
  Matrix y_;
  mutable ProgressMeter percent_{100};
  mutable Index reported_ = 0;
};

// The root of each row's share of the weight.
Vector roots_of(const WeightedRows& rows);

// At most `most` of the rows, evenly spread.
WeightedRows some_of(const WeightedRows& rows, Index most);

}  // namespace suffice
