// Reductions that use few of X's columns. A column is in all of the directions or in none.
//
// Each regresses working responses on the standardised columns along a penalised path. At each
// knot, backward elimination by an information criterion drops the idle columns; the best set
// is then refitted without a penalty.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "suffice/forward.hpp"
#include "suffice/wide.hpp"

namespace suffice {

enum class Penalty { lasso, adaptive_lasso, scad, dantzig };

// The library has no linear programming solver, so the Dantzig selector takes the caller's. It must
// minimise sum_j weights[j] max_k |B(j, k)| subject to gram B + R = cross and, for each j,
// sum_k |R(j, k)| <= alpha weights[j].
struct DantzigSolution {
  Array coefficients;  // B
  Array multipliers;   // of the equality
};
using DantzigSolver = std::function<DantzigSolution(
    const Array& gram, const Array& cross, const std::vector<double>& weights, double alpha)>;

struct SparseOptions {
  Index n_components = automatic;
  Penalty penalty = Penalty::adaptive_lasso;
  // If given, the path ends here, and all the columns then active are kept.
  double alpha = automatic;
  std::vector<Index> forced = {};  // columns that are always kept
  double level = 0.05;             // roughly the share of the selected columns that are false
  Index max_features = automatic;  // automatic is half the sample size
  DantzigSolver dantzig = {};
};

struct SparsePath {
  std::vector<double> alphas;    // falling
  std::vector<double> criteria;  // at each; no columns at all score 0, and lower is better
  std::vector<Index> features;   // the columns that are ever active, in order of entry
  Index responses = 0;
  Array coefficients;  // alphas x (responses x features), for standardised columns
};

// Its rank is only a bound, as in KrylovFit. If the dimension is 0, only forced columns are
// selected, and the one component is the most promising direction.
struct SparseFit : Reduction {
  std::vector<Index> selected;  // rising
  double alpha = 0;
  SparsePath path;
};

// Sliced inverse regression on selected columns, for any number of columns.
struct SparseSirOptions {
  SparseOptions sparse = {};
  Slicing slicing = {};
};

SparseFit fit(const SparseSirOptions& options, const WideData& data, const Context& context = {});

// MAVE on selected columns (after Wang & Yin 2008), for any number of columns. The target is the
// mean or the central subspace; labels and censored times always get the latter.
struct SparseMaveOptions {
  SparseOptions sparse = {};
  Target target = Target::mean;
  std::uint64_t seed = 0;
};

SparseFit fit(const SparseMaveOptions& options, const WideData& data, const Context& context = {});

// Fits some method to these columns of X, with these weights and this dimension, or automatic.
using Refitter = std::function<Reduction(const std::vector<Index>& columns,
                                         const std::vector<double>& weights, Index n_components)>;

// Any method on selected columns, for more rows than columns. The data's y may be left out: it
// serves only to tell which rows are copies, and how alike those of a group are.
struct SparseRefitOptions {
  Refitter refit;
  SparseOptions sparse = {};
  std::uint64_t seed = 0;
};

SparseFit fit(const SparseRefitOptions& options, const Data& data, const Context& context = {});

// Shorthands.
inline SparseFit fit_sparse_sir(const WideData& data, const SparseOptions& options = {}) {
  return fit(SparseSirOptions{options}, data);
}
inline SparseFit fit_sparse_mave(const WideData& data, const SparseOptions& options = {}) {
  return fit(SparseMaveOptions{options}, data);
}
inline SparseFit fit_sparse(const Refitter& refit, const MatrixView& x,
                            const MatrixView& weights = {}, const SparseOptions& options = {}) {
  return fit(SparseRefitOptions{refit, options}, {x, {}, weights});
}

// The columns that some method selects when the rows have these weights. It is called from several
// threads at once.
using Selector = std::function<std::vector<Index>(const std::vector<double>& weights)>;

struct SubsampleOptions {
  Index count = 100;
  double fraction = 0.5;
  std::uint64_t seed = 0;
};

// For each of the `cols` columns, the share of subsamples of the units in which it is selected
// (Meinshausen & Buehlmann 2010). One for which `select` throws InsufficientData is not counted.
std::vector<double> selection_frequencies(const Selector& select, const Units& units, Index cols,
                                          const SubsampleOptions& options = {},
                                          const Context& context = {});

// For independent rows.
std::vector<double> selection_frequencies(const Selector& select, Index rows, Index cols,
                                          const MatrixView& weights = {},
                                          const SubsampleOptions& options = {},
                                          const Context& context = {});

}  // namespace suffice
