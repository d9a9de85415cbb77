// MAVE and its relatives on data that comes in blocks.
//
// Fit a random sample in memory first. A Gauss-Newton step is a sum over rows, so each block can
// take its share alone: the weighted mean of the blocks' directions is the step on all the rows.
// The local fits and the normal matrix come from the sample, and the estimating equation is
// insensitive to their errors, so the blocks may be of any size and in any order.
#pragma once

#include <vector>

#include "suffice/reduction.hpp"

namespace suffice {

enum class BlockMethod { mave, dmave, sliced_regression };

struct BlockOptions {
  BlockMethod method = BlockMethod::mave;
  Index n_slices = automatic;
  std::vector<double> bandwidth = {};  // of the fit to the sample
};

struct BlockStep {
  Array directions;          // d x p, in X's units
  std::vector<double> mean;  // of the block's X
  double weight = 0;         // of the block
};

// For MAVE y is numeric. Otherwise it is one column, of numbers or of the sample's classes.
BlockStep step_on_block(const Data& sample, const Data& block, const MatrixView& directions,
                        const BlockOptions& options, const Context& context = {});

// The reduction of the sample's X onto these directions, made uncorrelated in their order. Its
// eigenvalues are 0.
Reduction reduction_along(const Data& sample, const MatrixView& directions,
                          const Context& context = {});

}  // namespace suffice
