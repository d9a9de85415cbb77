// The smoother on scores and responses in their own units.
#pragma once

#include "engines/kernel_ridge.hpp"
#include "engines/smoother.hpp"
#include "linalg/scaling.hpp"
#include "suffice/prediction.hpp"

namespace suffice {

// Rows may have weight 0, and there may be no units.
class ScoreFit {
 public:
  // `widths`, if given, are those of an earlier fit with these options.
  ScoreFit(const LinkRows& rows, const SmootherOptions& options, const Vector& widths = {});
  ScoreFit(const ScoreFit&) = delete;
  ScoreFit& operator=(const ScoreFit&) = delete;

  Surface surface() const;
  Matrix residuals() const;
  Matrix leave_one_out_residuals() const;
  Matrix gradients() const;  // n x (responses x scores)
  Vector bandwidth() const { return smoother_.bandwidth().cwiseProduct(of_scores_.scale); }
  const Vector& widths() const { return width_; }  // in standard deviations

 private:
  Vector choose(const SmootherOptions& options) const;

  const LinkRows& rows_;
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
