// Weighted k-means.
#pragma once

#include <cstdint>
#include <vector>

#include "linalg/matrix.hpp"

namespace suffice {

// The cluster of each point: Lloyd's iteration from a k-means++ start, on a few hundred points for
// each cluster. Weights are positive. Clusters are numbered from 0, and some may be empty.
std::vector<Index> kmeans(const Matrix& points, const Vector& weights, Index clusters,
                          std::uint64_t seed);

}  // namespace suffice
