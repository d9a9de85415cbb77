// The designs that race: how a network reads its columns, its size, and its penalties.
#pragma once

#include <functional>
#include <vector>

#include "methods/network/ensemble.hpp"

namespace suffice {

// What the designs may read. All of it must outlive them.
struct DesignInputs {
  const InputTable* columns = nullptr;
  const CurveTable* curves = nullptr;  // of some of those
  // For each fold, the columns that its training rows selected, as gains. Empty for all columns.
  std::vector<FloatVector> selected = {};
  const InputTable* principal = nullptr;  // principal scores of unit variance
  Vector variances = {};                  // that those had
  // For a fold, directions in `columns` with scores of unit variance. May be empty.
  std::function<Matrix(Index fold)> start = {};
  Index scores = 0;         // the width of the first layer
  Index fewest = 1;         // the fewest dimensions that a design may have
  bool only_start = false;  // no design may ignore the start
  bool reduced = false;     // the columns are the scores of a reduction
};

std::vector<NetworkDesign> network_designs(const NetworkProblem& problem,
                                           const DesignInputs& inputs);

// Curves for the columns with more than two values, unless those are too many. Each curve takes up
// a direction, so a column that is a linear function of earlier ones gets none.
CurveTable curves_for(const ColumnSource& source, const InputTable& table);

}  // namespace suffice
