// Centred functions of y, whose moments with z are a moment method's evidence.
#pragma once

#include <vector>

#include "linalg/matrix.hpp"

namespace suffice {

// Their values are known at some places: the slices, or else the rows.
class Features {
 public:
  // (1{slice is t} - f_t) / sqrt(f_t) for each slice t. They are never tabulated, so that many
  // classes cost no more than their number.
  static Features indicators(const Vector& shares);
  // From a row of values for each slice.
  static Features of_slices(Matrix table, const Vector& shares);
  // From a row of values for each row of the data, given the sum of their variances.
  static Features of_rows(Matrix table, double variance);

  bool by_slice() const { return shares_.size() > 0; }
  bool are_indicators() const { return by_slice() && table_.size() == 0; }
  Index count() const { return are_indicators() ? shares_.size() : table_.cols(); }
  const Matrix& table() const { return table_; }
  double variance() const { return variance_; }
  // The squared length of the features at each place.
  const Vector& squares() const { return squares_; }

  // Their inner products between two lists of places.
  Matrix products(const std::vector<Index>& left, const std::vector<Index>& right) const;
  // Row t is the sum over places of feature t times that place's row of `values`.
  Matrix combine(const ConstMatrixRef& values) const;
  // The value at each place of each column of `coefficients`, as a combination of the features.
  Matrix evaluate(const ConstMatrixRef& coefficients) const;

 private:
  Matrix table_;
  Vector shares_, squares_;
  double variance_ = 0;
};

}  // namespace suffice
