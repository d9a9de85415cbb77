// Block conjugate gradients for the regression of responses on Z, on all rows and on each fold's
// training rows at once, so that a step reads X at most once however many folds there are.
//
// With N = Z'T and S = Z'Z, the coefficients after k steps are R (R'SR)^+ R'N for the Krylov basis
// R = [N, SN, ..., S^(k-1) N].
#pragma once

#include <vector>

#include "methods/wide/columns.hpp"

namespace suffice {

// A set of training rows, with the responses that were made from them alone.
struct Training {
  Vector trains, holds;   // the share of each row's weight that is fitted, and that is held out
  Matrix responses = {};  // on all rows; centred on the training rows
  Matrix fitted = {};     // on all rows; set by take_steps

  // `values` less their mean over the training rows.
  Matrix centred(const Matrix& values, const Vector& roots) const;
};

struct Steps {
  Index count = 0;
  Matrix duals;                // the coefficients of the first split are Z' duals
  std::vector<double> losses;  // on the held-out rows, if the count was chosen
  // The first split's fit is basis slopes. The basis is orthonormal, and each step ends at a
  // column.
  Matrix basis, slopes;
  std::vector<Index> ends;
  // A step's weights are R'Z, for the residuals R before it. Those of the first steps are known, if
  // their passes over X gave them.
  std::vector<Matrix> weights;
  Matrix scores;  // Z times the first most_scores weight vectors

  Range added_by(Index step) const { return {step > 0 ? ends[step - 1] : 0, ends[step]}; }
};

inline constexpr Index most_scores = 20;

// Whether a loss has fallen by more than a fraction of what one coefficient gains by chance.
inline bool gains(double loss, double before, double size) {
  return loss < before * (1 - 0.2 / size);
}

// Multiplies by Z Z'. It forms that n x n matrix once the passes over X would cost more.
class RowProducts {
 public:
  explicit RowProducts(const Columns& columns) : columns_(columns) {}

  const Columns& columns() const { return columns_; }
  // `to_come` is how many more calls are sure to follow. A pass over X appends values' Z to
  // `halfway`, if given.
  Matrix times(const Matrix& values, Index to_come, std::vector<Matrix>* halfway);

 private:
  const Columns& columns_;
  Matrix formed_;
  double spent_ = 0;
};

// The first split holds all rows, and any others are folds. `count` may be automatic.
Steps take_steps(RowProducts& products, std::vector<Training>& splits, Index count, Index most,
                 double size);

// The folds, balanced on `strata`. They do not depend on the order of the rows, nor on that of
// unordered strata.
std::vector<Training> training_folds(const Columns& columns, const Units& units,
                                     const Vector& strata, bool ordered, const CrossValidation& cv);

// How many leading responses the folds predict better than chance, beyond what the earlier ones
// allow. `size` is the effective number of held-out rows.
Index predicted_responses(const std::vector<Training>& splits, double size, double freedom);

}  // namespace suffice
