// Everything that a ResponseStream keeps of the rows it has seen, and the estimates from that.
#pragma once

#include "methods/responses/cells.hpp"
#include "methods/responses/quantise.hpp"
#include "methods/responses/vector.hpp"
#include "suffice/response_stream.hpp"

namespace suffice {

struct CellSummary {
  Summary summary;  // with a slice for each cell, whose value is its number
  Points cells;     // for a censored y, the level is the event
  std::vector<std::string> classes, levels;  // where y, or the level, is a position in a list
};

inline bool is_partial_ols(const ResponseOptions& options) {
  return options.kind == ResponseKind::partial && options.method.kernel == Kernel::ols;
}

// For the kinds that average a kernel.
std::optional<VectorOptions> averaging(const ResponseOptions& options);

Reduction solve(const ResponseOptions& options, const CellSummary& seen);

}  // namespace suffice
