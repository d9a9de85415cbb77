#include "methods/forward/kernel_criterion.hpp"

#include <cmath>

#include "engines/smoother.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

// Every fit includes this much of a row at the overall mean, so an isolated row has a fit too.
constexpr double prior_rows = 0.1;

// The derivative in u_i of sum_ij K(|u_i - u_j|^2) left_i . right_j.
Matrix pair_gradient(const Matrix& index, const Matrix& left, const Matrix& right) {
  const Index n = index.rows(), d = index.cols(), k = 2 * left.cols();
  const Matrix own = side_by_side(left, right), other = side_by_side(right, left);
  Matrix features(n, k * (d + 1));
  features.leftCols(k) = other;
  for (Index a = 0; a < d; ++a)
    features.middleCols(k * (a + 1), k) = index.col(a).asDiagonal() * other;
  const Matrix sums = kernel_sums(index, Vector::Ones(n), index, features, true);
  const auto pair_sums = [&](Index block) {
    return Vector(own.cwiseProduct(sums.middleCols(k * block, k)).rowwise().sum());
  };
  Matrix gradient = -(pair_sums(0).asDiagonal() * index);
  for (Index a = 0; a < d; ++a) gradient.col(a) += pair_sums(a + 1);
  return gradient;
}

}  // namespace

SubspaceObjective kernel_criterion(KernelLoss criterion, const Rows& sample,
                                   const Matrix& responses, const Vector& shares,
                                   double bandwidth) {
  const Index n = sample.size(), q = responses.cols();
  const Matrix sources = sample.weights.asDiagonal() * side_by_side(responses, Matrix::Ones(n, 1));
  const Matrix prior = prior_rows * sources.colwise().sum() / sample.weights.sum();
  return [=, &sample, &responses](const Matrix& basis, Matrix& gradient) {
    const Matrix index = sample.index(basis / bandwidth);
    Matrix sums = kernel_sums(index, Vector::Ones(n), index, sources) - sources;
    sums.rowwise() += prior.row(0);
    const Matrix fits = sums.col(q).cwiseInverse().asDiagonal() * sums.leftCols(q);
    Vector losses;
    Matrix slopes;  // of each row's loss in its fit
    if (criterion == KernelLoss::squares) {
      losses = (fits - responses).rowwise().squaredNorm();
      slopes = 2 * (fits - responses);
    } else {
      const Vector likelihood = fits.cwiseProduct(responses).rowwise().sum();
      losses = -likelihood.array().log();
      slopes = -(likelihood.cwiseInverse().asDiagonal() * responses);
    }
    // Then in its sums, whose last is the denominator of the others.
    const Matrix pulls = shares.cwiseQuotient(sums.col(q)).asDiagonal() *
                         side_by_side(slopes, -slopes.cwiseProduct(fits).rowwise().sum());
    gradient =
        product(sample.block(0, n).transpose(), pair_gradient(index, pulls, sources)) / bandwidth;
    return shares.dot(losses);
  };
}

void minimise_criterion(KernelLoss criterion, const Rows& sample, const Matrix& responses,
                        const RefineOptions& options, IndexFit& fit) {
  // One width for every axis, since the criterion must depend on the span alone.
  const Vector widths =
      reference_bandwidth(sample.index(fit.basis), sample.weights).cwiseProduct(fit.stretch);
  const double bandwidth = options.bandwidth > 0 ? options.bandwidth
                                                 : (criterion == KernelLoss::squares ? 0.8 : 1.0) *
                                                       std::exp(widths.array().log().mean());
  // Trimming: a row counts for little if it has few neighbours at the start.
  const Matrix index = sample.index(fit.basis / bandwidth);
  const Eigen::ArrayXd neighbours =
      kernel_sums(index, Vector::Ones(sample.size()), index, sample.weights) - sample.weights;
  const Vector shares = sample.weights.array() * (neighbours / (neighbours + 2)).square();
  const SubspaceObjective whole =
      kernel_criterion(criterion, sample, responses, shares / sample.weights.sum(), bandwidth);
  const auto confined = [&](const Matrix& basis, Matrix& gradient) {
    const double value = whole(basis, gradient);
    if (options.excluded.size() > 0) {
      gradient -= options.excluded * (options.excluded.transpose() * gradient);
    }
    return value;
  };
  const double tolerance = 0.1 * options.tolerance / std::sqrt(sample.weights.sum());
  const SubspaceOptimum optimum =
      minimise_over_subspaces(confined, fit.basis, {options.max_iterations, tolerance});
  fit.basis = optimum.basis;
  fit.bandwidth.setConstant(fit.basis.cols(), bandwidth);
  fit.iterations += optimum.iterations;
  fit.converged = optimum.converged;
  measure_information(sample, fit);
}

}  // namespace suffice
