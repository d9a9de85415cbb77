// The range within which a link keeps its scores and its predictions.
#pragma once

#include "linalg/matrix.hpp"
#include "suffice/link.hpp"

namespace suffice {

struct Extent {
  double least, greatest;  // of the values
  double lower, upper;     // and of a new value that is not an outlier
};

Extent extent_of(Vector values);

// Bounds the link's next output by the extent of its y. If no y is negative, no prediction is.
void add_output_range(FittedLink& link, const Extent& extent);

}  // namespace suffice
