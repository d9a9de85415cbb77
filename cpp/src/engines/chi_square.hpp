// The chi-square distribution with whole degrees of freedom.
#pragma once

#include "suffice/view.hpp"

namespace suffice {

// The chance of exceeding the statistic. It is 1 if there are no degrees of freedom.
double chi_square_tail(double statistic, Index freedom);

// The statistic that has this tail.
double chi_square_quantile(double tail, Index freedom);

}  // namespace suffice
