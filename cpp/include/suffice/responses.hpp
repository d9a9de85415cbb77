// The slicing methods with a vector or censored response, or beside a categorical predictor.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "suffice/moment_methods.hpp"
#include "suffice/row_methods.hpp"

namespace suffice {

// A response that any slicing method can take: Data{x, cells.codes, weights, cells.classes}.
struct Cells {
  std::vector<double> codes;
  std::vector<std::string> classes;  // empty if the method needs a numeric y
};

// Each takes its number of slices, and whether there may be classes, from `method`.

// Slices the first column of y, then each slice on the second, and so on.
Cells hypercube_cells(const MomentOptions& method, const Data& data, const Context& context = {});
// The k-means clusters of y's standardised columns.
Cells kmeans_cells(const MomentOptions& method, const Data& data, std::uint64_t seed = 0,
                   const Context& context = {});
// y holds the observed time, and 1 for an event or 0 if censored. The two are sliced apart.
Cells censored_cells(const MomentOptions& method, const Data& data, const Context& context = {});

enum class VectorStrategy {
  projective,         // the mean kernel of random projections of y
  pooled,             // the mean kernel of y's columns
  random_splits,      // the mean two-slice kernel of random half-spaces of y
  nearest_neighbour,  // for SIR: each row is paired with the nearest in y
  most_predictable,   // alternately reduces X given y, and y given X
};

// An automatic dimension is that of the method on k-means cells.
struct VectorOptions {
  VectorStrategy strategy = VectorStrategy::projective;
  MomentOptions method = {};
  Index n_projections = 100;
  std::uint64_t seed = 0;
};

struct VectorResult : Reduction {
  Array variates;  // for most_predictable: the directions of y, as unit rows in its units
};

VectorResult fit(const VectorOptions& options, const Data& data, const Context& context = {});

// Partial reduction: of X given a categorical predictor, which is itself left alone. The method
// slices y or is OLS. Only SIR and OLS have tests here.
struct PartialOptions {
  MatrixView levels;  // one number for each row, the same within a level
  MomentOptions method = {};
  Index n_tests = 0;
};

TestedReduction fit(const PartialOptions& options, const Data& data, const Context& context = {});

// The rows that a partial slicing method fits: X less its level's offset, and y sliced by level.
struct PartialRows {
  Array x;
  Cells cells;
  Index levels = 0;
};

PartialRows partial_rows(const MomentOptions& method, const Data& data, const MatrixView& levels,
                         const Context& context = {});

}  // namespace suffice
