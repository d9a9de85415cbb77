#include "methods/semiparametric/loadings.hpp"

#include <algorithm>
#include <utility>

#include "linalg/kronecker.hpp"
#include "linalg/product.hpp"

namespace suffice {

namespace {

// Pivoted QR of the p x d loadings, taking the first column that is nearly as strong as the best.
// The very best of several equal ones is the one with the luckiest error, which would bias every
// loading that is divided by it.
std::vector<Index> choose_pivots(Matrix loadings) {
  std::vector<Index> pivots;
  while (length(pivots) < loadings.cols()) {
    Vector sizes = loadings.rowwise().norm();
    for (const Index taken : pivots) sizes[taken] = -1;
    const double enough = 0.7 * sizes.maxCoeff();
    Index first = 0;
    while (sizes[first] < enough) ++first;
    pivots.push_back(first);
    const Matrix axis = loadings.row(first).normalized();
    add_product(loadings, product(loadings, axis.transpose()), axis, -1);
  }
  std::sort(pivots.begin(), pivots.end());
  return pivots;
}

}  // namespace

Chart::Chart(const Whitening& whitening, std::vector<Index> pivots)
    : whitening_(whitening), given_(std::move(pivots)) {
  const Index p = whitening.mean().size();
  for (auto pivot = given_.begin(); pivot != given_.end(); ++pivot) {
    require_between("A pivot", *pivot, 0, p - 1);
    if (std::find(given_.begin(), pivot, *pivot) != pivot) fail("pivots holds a column twice.");
  }
  scale_ = whitening.map().rowwise().norm();
  for (Index j = 0; j < p; ++j) scale_[j] = scale_[j] > 0 ? 1 / scale_[j] : 0;
}

std::vector<Index> Chart::pivots(const Matrix& basis) const {
  const Matrix standardised = product(Matrix(scale_.asDiagonal() * whitening_.map()), basis);
  if (given_.empty()) return choose_pivots(standardised);
  const Index d = basis.cols();
  if (length(given_) != d) {
    fail("pivots needs one column for each of ", d, " directions, but has ", length(given_), ".");
  }
  Matrix block(d, d);
  for (Index a = 0; a < d; ++a) block.row(a) = standardised.row(given_[a]);
  if (!(small_inverse(block).norm() < 1e10)) {
    fail("Those columns cannot be pivots: some direction has no loading on them.");
  }
  return given_;
}

Matrix Chart::to_identity(const Matrix& basis, const std::vector<Index>& pivots) const {
  const Index d = basis.cols();
  Matrix block(d, basis.rows()), scales = Matrix::Zero(d, d);
  for (Index a = 0; a < d; ++a) {
    scales(a, a) = scale_[pivots[a]];
    block.row(a) = scales(a, a) * whitening_.map().row(pivots[a]);
  }
  return product(small_inverse(product(block, basis)), scales);
}

Matrix Chart::scores(const Matrix& basis, const std::vector<Index>& pivots,
                     const Matrix& index) const {
  const Matrix offset = product(product(whitening_.mean().transpose(), whitening_.map()), basis);
  return product(Matrix(index.rowwise() + offset.row(0)), to_identity(basis, pivots));
}

// With T = to_identity and L = map B T, a turn C moves L by (I - L E') map Q C T, where E picks
// the pivots.
Loadings Chart::loadings(const Root& root) const {
  const Matrix& basis = root.fit.basis;
  const Index p = scale_.size(), d = basis.cols(), free = basis.rows() - d;
  const std::vector<Index> chosen = pivots(basis);
  const Matrix change = to_identity(basis, chosen);
  Matrix estimate = product(whitening_.map(), product(basis, change));
  for (Index a = 0; a < d; ++a) estimate.row(chosen[a]) = Vector::Unit(d, a).transpose();
  Matrix covariance = Matrix::Zero(d * p, d * p);
  if (free > 0) {
    Matrix moves = product(whitening_.map(), root.complement), at_pivots(d, free);
    for (Index a = 0; a < d; ++a) at_pivots.row(a) = moves.row(chosen[a]);
    add_product(moves, estimate, at_pivots, -1);
    for (const Index pivot : chosen) moves.row(pivot).setZero();
    covariance = kronecker_sandwich(change.transpose(), moves, root.covariance);
  }
  return {chosen, to_array(estimate.transpose()), to_array(covariance)};
}

}  // namespace suffice
