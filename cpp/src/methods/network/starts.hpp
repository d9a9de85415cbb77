// Directions to start from. Gradient descent finds a trend by itself, but among many columns it
// overfits before it finds a direction in which the link is symmetric.
#pragma once

#include "methods/network/problem.hpp"

namespace suffice {

// Moments are taken over at most this many rows, and starts only for so many columns.
inline constexpr Index most_moment_rows = 16384, most_start_columns = 512;

// The weighted mean of factor z z' for the first m columns; of z z', if there are no factors.
Matrix table_moment(const InputTable& table, Index m, const WeightedRows& rows,
                    const Vector& factors = {});

// The leading axes of b b' + H^2 / 2, for the slopes b of the responses and the Hessians H of their
// residuals: least squares or SIR, with pHd or SAVE. `responses` has a row for each of `rows`, and
// `covariance` is that of the table's first columns. The axes have scores of about unit variance.
Matrix moment_directions(const InputTable& table, const Matrix& covariance,
                         const WeightedRows& rows, const Matrix& responses, Index count);

// MAVE sees links that neither moment does, and is quick within these sizes.
inline constexpr Index most_forward_rows = 2000, most_forward_columns = 50;

// MAVE's directions for the whole table, and then what `others` add to them. The scores are
// uncorrelated and have unit variance.
Matrix with_forward_directions(const InputTable& table, const Matrix& covariance,
                               const WeightedRows& rows, const Matrix& responses,
                               const Matrix& others, std::uint64_t seed);

}  // namespace suffice
