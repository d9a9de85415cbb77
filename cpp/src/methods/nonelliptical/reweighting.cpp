// Reweighting towards elliptical contours (Cook & Nachtsheim 1994).
#include <algorithm>

#include "base/random.hpp"
#include "engines/pairs.hpp"
#include "engines/subsets.hpp"
#include "engines/white_rows.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "suffice/nonelliptical.hpp"

namespace suffice {
namespace {

constexpr Index group_rows = 2048;

// By the mean and covariance of the most concentrated three quarters of the rows (Rousseeuw & Van
// Driessen 1999), scaled so that the median radius is that of a standard normal.
Matrix robustly_whitened(Matrix z) {
  const Index p = z.cols();
  double before = HUGE_VAL;
  for (Index round = 0; round < 30; ++round) {
    poll();
    const Vector radii = z.rowwise().squaredNorm();
    const double limit = select_quantile(Vector(radii), 0.75);
    if (std::abs(limit - std::exchange(before, limit)) < 1e-9 * limit) break;
    Vector shares = (radii.array() <= limit * (1 + 1e-9)).cast<double>();
    shares /= shares.sum();
    const Matrix centred = z.rowwise() - Eigen::RowVectorXd(shares.transpose() * z);
    const Matrix root = inverse_cholesky(gram(shares.cwiseSqrt().asDiagonal() * centred),
                                         Vector::Constant(p, 1e-12))
                            .whitener;
    if (root.cols() < p) break;  // those rows lie in a plane
    z = product(centred, root);
  }
  const double q = static_cast<double>(p),
               median = select_quantile(Vector(z.rowwise().squaredNorm()), 0.5);
  return median > 0 ? Matrix(z * std::sqrt(q * std::pow(1 - 2 / (9 * q), 3) / median)) : z;
}

}  // namespace

std::vector<double> cook_nachtsheim_weights(const MatrixView& x, const ReweightingOptions& options,
                                            const Context& context) {
  const ContextScope scope(context);
  if (!(options.spread > 0 && options.spread <= 10))
    fail("spread must be above 0 and at most 10, but is ", options.spread, ".");
  require_between("draws_per_row", options.draws_per_row, 1, 10'000);
  const std::vector<double> no_response(x.rows());
  const Sample sample({x, no_response});
  const WhiteRows rows(sample, whiten(sample, "Reweighting"), options.seed);
  const Matrix z = robustly_whitened(rows.z);
  std::vector<double> weights(x.rows());
  // The groups are random, so the same draws serve them all.
  const std::vector<Range> groups = runs_of(z.rows(), group_rows);
  Random random(options.seed, static_cast<std::uint64_t>(z.rows()));
  Matrix draws((z.rows() - 1) / length(groups) + 1, z.cols());
  for (Index round = 0; round < options.draws_per_row; ++round) {
    for (double& value : draws.reshaped()) value = options.spread * random.normal();
    for (const Range group : groups) {
      for (const Index row :
           nearest_rows(draws.topRows(group.size()), z.middleRows(group.begin, group.size())))
        ++weights[rows.index[group.begin + row]];
    }
  }
  for (double& weight : weights) weight /= static_cast<double>(options.draws_per_row);
  return weights;
}

}  // namespace suffice
