// Leave-one-out loss of the smoother, and bandwidths chosen by it.
#pragma once

#include "engines/smoother.hpp"

namespace suffice {

// The loss of each row, for responses whose variances sum to 1: its squared error, growing only
// linearly beyond the responses' own spread so that a few wild rows decide nothing.
Vector tempered_losses(const Matrix& residuals);

// Throws InvalidArgument unless a caller's bandwidth, in standard deviations, is usable or is 0.
void require_valid_bandwidth(double bandwidth);

// The bandwidth of each axis that minimises those losses for rows that are left out, by coordinate
// search within a factor of about 3 of `start`. The responses' variances should sum to 1. `units`
// is as in Smoother::leave_out.
Vector choose_bandwidth(const Matrix& index, const Matrix& responses, const Vector& weights,
                        const Vector& start, double adaptivity,
                        const std::vector<Index>& units = {});

}  // namespace suffice
