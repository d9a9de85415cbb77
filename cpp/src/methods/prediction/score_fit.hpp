// The smoother on scores and responses in their own units.
#pragma once

#include <optional>

#include "base/sample.hpp"
#include "engines/smoother.hpp"
#include "linalg/scaling.hpp"
#include "suffice/prediction.hpp"

namespace suffice {

// A Sample of scores, checked and copied.
struct ScoredRows {
  explicit ScoredRows(const Data& data);

  Matrix scores;
  Matrix y;
  Vector weights;  // may be 0
};

class ScoreFit {
 public:
  ScoreFit(const ScoredRows& rows, const SmootherOptions& options);
  ScoreFit(const ScoreFit&) = delete;
  ScoreFit& operator=(const ScoreFit&) = delete;

  Surface surface() const;
  Matrix residuals() const;
  Matrix leave_one_out_residuals() const;
  Matrix gradients() const;  // n x (responses x scores)
  Vector bandwidth() const { return smoother_.bandwidth().cwiseProduct(of_scores_.scale); }

 private:
  Vector choose(const SmootherOptions& options) const;

  const ScoredRows& rows_;
  Vector weights_;
  Scaling of_scores_, of_y_;
  Matrix index_, responses_;
  Vector width_;
  CellTree tree_;
  RowCells cells_;
  Smoother smoother_;
  LocalFits fits_;
};

}  // namespace suffice
