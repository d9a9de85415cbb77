// Estimating equations for a basis B: sum_i psi_i (z_i - E(z | u_i))' = 0, with u = B'z.
// Any psi that has mean zero given z at the true B is valid; its choice sets the efficiency.
#pragma once

#include <functional>

#include "engines/smoother.hpp"
#include "methods/forward/rows.hpp"

namespace suffice {

// Some rows, each with its cell of a smoother. All are row-major.
struct ScoredRows {
  Index count;
  const double* index;
  const std::int32_t* cells;
  const double* responses;
  const double* location;
};

struct Score {
  Matrix values;       // n x d: psi_i, before the row's weight
  Matrix information;  // cells x d^2: -E(d psi / d u) at each anchor
  // Writes psi for any rows, by the same local fits.
  std::function<void(const ScoredRows& rows, double* psi)> at = {};
};

// psi = G V^-1 (t - m(u)) for the local linear fit m with slopes G. V is the identity, which gives
// least squares, or the local covariance of the responses, which approaches the efficient score as
// the responses grow richer. With `recentre` the residuals lose their own local fit, which is
// mostly the bias of m.
Score regression_score(const Smoother& smoother, const Matrix& responses, bool local_covariance,
                       bool recentre = false);

// The score of the working model y = mu(u) + sigma(u) e with Student errors, centred locally so
// that it stays valid when the model is wrong. It resolves noise much narrower than the spacing of
// any fixed set of responses. `location` is n x 1.
Score location_scale_score(const Smoother& smoother, const Matrix& location);

// The share of `second` that gives their mixture the least sandwich variance.
double best_share(const Smoother& smoother, const Score& first, const Score& second);

// The regression score of the sample, mixed with that share of the location-scale score if the
// sample has a location. A negative `share` is replaced by the best one.
Score mixed_score(const Rows& sample, const Smoother& smoother, double& share);

// The d x d information summed over the rows.
Matrix total_information(const Smoother& smoother, const Score& score);

}  // namespace suffice
