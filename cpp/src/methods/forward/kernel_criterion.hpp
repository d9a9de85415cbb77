// Criteria built on leave-one-out Nadaraya-Watson fits over all pairs of rows.
#pragma once

#include "engines/optimiser.hpp"
#include "methods/forward/refine.hpp"

namespace suffice {

// The loss of a row with responses t and fit m.
enum class KernelLoss {
  squares,    // |t - m|^2
  log_score,  // -log(t . m) for soft classes t: a constant less the mutual information
};

// The sum of the losses times `shares`, as a function of the basis. Refers to `sample` and
// `responses`.
SubspaceObjective kernel_criterion(KernelLoss criterion, const Rows& sample,
                                   const Matrix& responses, const Vector& shares, double bandwidth);

// All pairs cost n^2. Past this many rows a method solves its criterion's score equation with
// refine() instead, which takes linear time and has the same limit.
inline constexpr Index most_paired_rows = 1000;

// Minimises the criterion from `fit`, clear of options.excluded.
void minimise_criterion(KernelLoss criterion, const Rows& sample, const Matrix& responses,
                        const RefineOptions& options, IndexFit& fit);

}  // namespace suffice
