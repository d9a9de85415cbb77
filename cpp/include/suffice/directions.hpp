// A reduction from directions that the caller found.
#pragma once

#include "suffice/wide.hpp"

namespace suffice {

// The reduction of X onto the rows of `directions`, which are in X's units and keep their order.
// y is not used. The rank is only a bound if X is sparse, or has no more rows than columns.
Reduction reduction_onto(const WideData& data, const MatrixView& directions,
                         const MatrixView& eigenvalues = {}, Index dimension = automatic,
                         const Context& context = {});

}  // namespace suffice
