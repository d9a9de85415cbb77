// Kernels that sum down the columns of a wide X.
#pragma once

#include <cstdint>

#include "base/dispatch.hpp"
#include "suffice/view.hpp"

namespace suffice::simd {

// Rows of doubles, of which the first `cols` are read.
struct Panel {
  const double* values;
  Index rows, cols, stride;
};

// sums += factors' panel, and squares += the column sums of the squared panel.
template <Level>
void add_column_moments(const Panel& panel, const double* factors, double* sums, double* squares);

// For each row r in turn: running += factors[r] row; squares += first[r] running^2; and
// products += second[r] running.
template <Level>
void add_running_sums(const Panel& panel, const double* factors, const double* first,
                      const double* second, double* running, double* squares, double* products);

// A tree of prefix sums with 8 branches at each node. Each level holds 16 doubles for each node.
struct PrefixTree {
  double* levels[22];
  int depth;
};

// For each item k in turn: sets out[2 k] and out[2 k + 1] to the sums of pairs[2 r] and of
// pairs[2 r + 1] over the earlier items whose rank r is below ranks[k]. The tree must be all zeros,
// and is left so.
template <Level>
void sum_lower_ranks(const PrefixTree& tree, const Index* ranks, Index count, const double* pairs,
                     double* out);

}  // namespace suffice::simd
