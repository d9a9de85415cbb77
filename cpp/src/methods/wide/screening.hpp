// The dependence of y on each column by itself.
#pragma once

#include "methods/wide/columns.hpp"
#include "methods/wide/outcome.hpp"

namespace suffice {

// Of each measured column with y. The distance between labels is 1 if they differ, and a censored
// time is replaced by its expected rank.
Vector distance_correlations(const Columns& columns, const Sample& sample, const Outcome& outcome);

}  // namespace suffice
