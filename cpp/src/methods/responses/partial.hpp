// What a partial fit to rows shares with one to a stream.
#pragma once

#include "methods/inverse/problem.hpp"
#include "methods/responses/cells.hpp"

namespace suffice {

// Throws InvalidArgument unless there is one finite value for each row.
Vector checked_levels(const Sample& sample, const MatrixView& levels);

// These throw InsufficientData.
void require_few_levels(Index levels, const Mass& mass);
void require_contrasts(Index slices, Index levels);

// For a problem whose X was centred, and whose y was sliced, within each of so many levels.
TestedReduction partial_reduction(const Problem& problem, Index levels, Index n_tests);

// A fit to centred rows knows only the spread within the levels. This describes X as it was given,
// from the covariances of the scores with its columns, and from their variances.
void describe_by(Reduction& reduction, const Matrix& covariances, const Vector& variances);

}  // namespace suffice
