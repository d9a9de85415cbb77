// Columns whose variance is not what it seems: a few wild cells make up nearly all of it, or what
// is left of it beside other columns is only the rounding of proportions.
#pragma once

#include <optional>
#include <vector>

#include "engines/moments.hpp"

namespace suffice {

// Whitening scales such a column by its wild cells, and so erases what its other values say.
struct WildColumn {
  Index column, row;  // the first wild cell
  Index count;
  double low, high;  // the range of the other values
  bool matters;      // they are related to y
};

// The moments are the sample's own. A column without wild cells costs a few dozen reads.
std::vector<WildColumn> find_wild_columns(const Sample& sample, const Moments& moments);

// The first column that completes a set of proportions or percentages up to their rounding. Column
// j of `residuals` is a multiple of some column less its fit on the earlier ones, of unit variance.
std::optional<Index> find_rounded_total(const Matrix& residuals, const Vector& mean,
                                        const Matrix& covariance);

}  // namespace suffice
