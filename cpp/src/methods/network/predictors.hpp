// X as the networks of a reduction read it: as standardised columns, and as principal scores.
#pragma once

#include <optional>
#include <vector>

#include "methods/network/designs.hpp"
#include "methods/wide/columns.hpp"

namespace suffice {

class NetworkPredictors {
 public:
  // `columns` has been measured. All three must outlive this.
  NetworkPredictors(const WideData& data, const Columns& columns, const NetworkProblem& problem);
  NetworkPredictors(const NetworkPredictors&) = delete;

  // The rank of X or, if it has many columns, a bound.
  Index rank() const { return rank_; }
  // The most directions that the tables allow.
  Index most_directions() const;

  // The tables. The start is `given`, with a row for each direction in X's units, or else that of
  // the moments.
  DesignInputs offer(const MatrixView& given) const;

  // Directions in one of the tables, as p x d in X's units, after those of the curves' columns.
  Matrix in_units_of_x(const InputTable& table, const std::vector<const CurveTable::Curve*>& curves,
                       const Matrix& directions) const;

  bool is_principal(const InputTable& table) const { return &table == &*principal_; }

  // (x - mean) directions for the problem's rows, where the directions are p x d.
  Matrix scores(const Matrix& directions) const;

 private:
  Matrix read(Range range) const;
  void screen();
  void decompose_table();
  void decompose_wide();

  const WideData& data_;
  const Columns& columns_;
  const NetworkProblem& problem_;
  Matrix responses_;
  std::vector<Index> chosen_;  // the columns of X that the table holds
  std::vector<FloatVector> selected_;
  std::optional<InputTable> table_, principal_;
  CurveTable curves_;
  Matrix covariance_;  // of the table, if it holds all of X
  Matrix loadings_;    // p x principal scores, in X's units
  Vector variances_;
  Index rank_ = 0;
  mutable std::vector<Matrix> starts_;  // for each fold, once found
};

}  // namespace suffice
