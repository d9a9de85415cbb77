// Forward methods: they regress y on an index of X by local linear fits, and so need no assumption
// on the distribution of X. All take time linear in the number of rows.
#pragma once

#include <cstdint>
#include <vector>

#include "suffice/reduction.hpp"
#include "suffice/validation.hpp"

namespace suffice {

// The largest index that the smoother accepts.
inline constexpr Index most_forward_components = 12;

// What the index must retain of y given x.
enum class Target {
  mean,      // its mean
  central,   // its whole distribution
  variance,  // its variance
  moments,   // its first n_moments moments
};

struct ForwardOptions {
  Index n_components = automatic;
  Index max_components = 6;  // the largest dimension that `automatic` tries
  // In standard deviations of the index. 0 chooses one for each direction from the data.
  double bandwidth = 0;
  // Directions to start from, one per row, in X's units. They replace the search among starts, and
  // their number is the dimension.
  MatrixView start = {};
  Index max_iterations = 100;
  // The iteration stops when a step is this fraction of the estimate's own standard error.
  double tolerance = 0.05;
  std::uint64_t seed = 0;  // for the folds, and the subsamples of a large problem
  // What `automatic` holds out. Folds are taken until they hold 1,600 units; splits are all used.
  CrossValidation cv = {};
  // Shrinkage: the directions stay within this many leading principal components of the
  // standardised columns, which may then outnumber the rows. `automatic` chooses by held-out loss,
  // and 0 does not shrink.
  Index n_principal = 0;
};

struct TargetOptions {
  Target target = Target::mean;
  Index n_moments = 2;
};

struct ForwardFit {
  // Its eigenvalues are those of the mean outer product of the gradients, on the whitened scale.
  Reduction reduction;
  std::vector<double> bandwidth = {};  // for each component, in standard deviations of its scores
  // When the dimension was estimated: the held-out loss at 0, 1, ..., as a share of the first.
  std::vector<double> losses = {};
  std::vector<double> average_derivative = {};  // of y in X's units; from that method only
  Index n_principal = 0;                        // as asked for or chosen
};

// Each method has a type of options that begins with the shared ones. So fit(MaveOptions{{2}},
// {x, y}) finds two directions.

// Minimum average variance estimation (Xia, Tong, Li & Zhu 2002).
struct MaveOptions : ForwardOptions {
  TargetOptions target = {};
};
ForwardFit fit(const MaveOptions& options, const Data& data, const Context& context = {});

inline ForwardFit fit_mave(const Data& data, const ForwardOptions& options = {},
                           const TargetOptions& target = {}, const Context& context = {}) {
  return fit(MaveOptions{options, target}, data, context);
}

// MAVE of kernels in y, for the central subspace (Xia 2007).
struct DmaveOptions : ForwardOptions {};
ForwardFit fit(const DmaveOptions& options, const Data& data, const Context& context = {});

// MAVE of slice indicators, for the central subspace (Wang & Xia 2008).
struct SlicedRegressionOptions : ForwardOptions {
  Index n_slices = automatic;
};
ForwardFit fit(const SlicedRegressionOptions& options, const Data& data,
               const Context& context = {});

// The outer product of gradients (Xia, Tong, Li & Zhu 2002); with Target::central, dOPG (Xia 2007).
struct OpgOptions : ForwardOptions {
  TargetOptions target = {};
  // Plain OPG has one kernel in all predictors; refined OPG renews it from its own estimate.
  bool refined = true;
};
ForwardFit fit(const OpgOptions& options, const Data& data, const Context& context = {});

// OPG from known gradients, which take the place of y: a row for each row of x, which holds
// those of several outputs side by side. There may be fewer rows than columns.
struct KnownGradientOptions {
  Index n_components = automatic;
};
ForwardFit fit(const KnownGradientOptions& options, const Data& data, const Context& context = {});

// The mean gradient (Haerdle & Stoker 1989): one direction, lost when the link is symmetric.
struct AverageDerivativeOptions : ForwardOptions {};
ForwardFit fit(const AverageDerivativeOptions& options, const Data& data,
               const Context& context = {});

// OPG with a kernel that adapts its shape (Hristache, Juditsky, Polzehl & Spokoiny 2001).
struct StructureAdaptiveOptions : ForwardOptions {};
ForwardFit fit(const StructureAdaptiveOptions& options, const Data& data,
               const Context& context = {});

// Minimises the leave-one-out error of a kernel regression on the index (Ichimura 1993).
struct SemiparametricLeastSquaresOptions : ForwardOptions {};
ForwardFit fit(const SemiparametricLeastSquaresOptions& options, const Data& data,
               const Context& context = {});

// Maximises the mutual information of y and the index (Yin & Cook 2005).
struct KullbackLeiblerOptions : ForwardOptions {
  bool sequential = false;  // one direction at a time (Yin, Li & Cook 2008)
};
ForwardFit fit(const KullbackLeiblerOptions& options, const Data& data,
               const Context& context = {});

// The same criterion with every distinct y a class (Hernandez & Velilla 2005).
struct KernelDiscriminantOptions : ForwardOptions {};
ForwardFit fit(const KernelDiscriminantOptions& options, const Data& data,
               const Context& context = {});

}  // namespace suffice
