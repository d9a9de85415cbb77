// The averages over thresholds t from which every cumulative slicing kernel is made.
//
// With F = E 1{y <= t}, c = E z 1{y <= t} and W = E (zz' - I) 1{y <= t}, t runs over the observed
// y.
#pragma once

#include "methods/inverse/method.hpp"

namespace suffice {

struct CumulativeSums {
  explicit CumulativeSums(Index size);
  CumulativeSums& operator+=(const CumulativeSums& other);

  double ff = 0;  // E F^2
  Vector fc, wc;  // E Fc and E Wc
  Matrix cc;      // E cc'
  Matrix fw, ww;  // E FW and E W^2
  Matrix wcc;     // for the SAVE form: E (Wc - |c|^2 c / 2) c'
  Matrix wgc;     // for the DR form: E W g c', with g = E Fc
};

// With a threshold at the top of each slice: exact if each slice holds one value of y. Also gives
// each threshold's W, times the root of its share.
CumulativeSums sum_over_slices(const Standardized& z, std::vector<Matrix>& blocks);

// With a threshold at every value of y, by running sums over the sorted rows, in O(n p^2).
CumulativeSums sum_over_rows(const Standardized& z);

}  // namespace suffice
