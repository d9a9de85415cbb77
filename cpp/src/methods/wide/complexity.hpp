// The penalty of the information criterion for a set of columns, beside n log of its misfit.
#pragma once

#include <map>
#include <vector>

#include "suffice/view.hpp"

namespace suffice {

// A useless column lowers the misfit by a chi-square on its number of free coefficients. The k-th
// column of p costs the quantile of that law with tail level k / (2 p), which holds the share of
// false columns near the level (Abramovich, Benjamini, Donoho & Johnstone 2006). The tail is never
// more than that of BIC's log n, so that selection is consistent, and each cost has Bartlett's
// correction for the rows that earlier columns have used up.
class ComplexityPenalty {
 public:
  ComplexityPenalty(double size, Index columns, Index forced, double level);

  // Of `count` columns, forced ones included, in d directions that fit so many responses.
  double operator()(Index count, Index responses, Index d) const;

 private:
  // Of the first `count` columns, if each has so many coefficients.
  double total(Index count, Index coefficients) const;

  double size_, level_;
  Index columns_, forced_;
  mutable std::map<Index, std::vector<double>> totals_;
};

}  // namespace suffice
