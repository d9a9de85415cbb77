#include "engines/kmeans.hpp"

#include "engines/pairs.hpp"
#include "engines/row_blocks.hpp"

namespace suffice {
namespace {

constexpr Index most_rounds = 50;

// Arthur & Vassilvitskii (2007). Stops early if the points run out.
Matrix spread_centres(const Matrix& points, const Vector& weights, Index count, Random random) {
  Matrix centres(count, points.cols());
  Vector distances = Vector::Ones(points.rows());
  for (Index k = 0; k < count; ++k) {
    poll();
    const Vector chances = weights.cwiseProduct(distances);
    if (!(chances.sum() > 0)) return centres.topRows(k);
    Index row = 0;
    for (double left = random.uniform() * chances.sum();
         row + 1 < points.rows() && (left -= chances(row)) >= 0;)
      ++row;
    centres.row(k) = points.row(row);
    const Vector from_new = (points.rowwise() - centres.row(k)).rowwise().squaredNorm();
    distances = k == 0 ? from_new : distances.cwiseMin(from_new);
  }
  return centres;
}

}  // namespace

std::vector<Index> kmeans(const Matrix& points, const Vector& weights, Index clusters,
                          std::uint64_t seed) {
  const Index n = points.rows();
  const std::vector<Index> chosen =
      spread_rows(n, std::min(n, std::max<Index>(5000, 200 * clusters)), seed);
  const Matrix some = points(chosen, Eigen::placeholders::all);
  const Vector masses = weights(chosen);
  Matrix centres = spread_centres(some, masses, clusters, Random(seed));
  std::vector<Index> before;
  for (Index round = 0; round < most_rounds; ++round) {
    std::vector<Index> members = nearest_rows(some, centres);
    if (members == before) break;
    Matrix sums = Matrix::Zero(centres.rows(), centres.cols());
    Vector totals = Vector::Zero(centres.rows());
    for (Index i = 0; i < some.rows(); ++i) {
      sums.row(members[i]) += masses(i) * some.row(i);
      totals(members[i]) += masses(i);
    }
    for (Index k = 0; k < centres.rows(); ++k) {
      if (totals(k) > 0) centres.row(k) = sums.row(k) / totals(k);
    }
    before = std::move(members);
  }
  return nearest_rows(points, centres);
}

}  // namespace suffice
