#include "engines/optimiser.hpp"

#include <cmath>

#include "linalg/bases.hpp"
#include "support.hpp"

using namespace suffice;

namespace {

SubspaceObjective negative_trace(const Matrix& symmetric) {
  return [symmetric](const Matrix& basis, Matrix& gradient) {
    gradient = -2 * symmetric * basis;
    return basis.cwiseProduct(gradient).sum() / 2;
  };
}

}  // namespace

TEST_CASE("the optimiser finds the leading eigenvectors") {
  const Matrix factor = normal_matrix(40, 15);
  const Matrix symmetric = factor.transpose() * factor;
  const Matrix start = normal_matrix(15, 3, 1);
  const SubspaceOptimum optimum = minimise_over_subspaces(negative_trace(symmetric), start, {});
  CHECK(optimum.converged);
  CHECK(separation(optimum.basis, principal_axes(symmetric, 3).vectors) < 1e-5);
  CHECK_FALSE(minimise_over_subspaces(negative_trace(symmetric), start, {2, 1e-7}).converged);
}

TEST_CASE("the optimiser does not converge from a start whose value is not finite") {
  const SubspaceObjective trace = negative_trace(Vector::LinSpaced(3, 1, 3).asDiagonal());
  const SubspaceObjective objective = [&](const Matrix& basis, Matrix& gradient) {
    return basis(0, 0) > 0.9 ? std::nan("") : trace(basis, gradient);
  };
  const Matrix axes = Matrix::Identity(3, 3);
  CHECK_FALSE(minimise_over_subspaces(objective, axes.col(0), {}).converged);
  CHECK(minimise_over_subspaces(objective, axes.col(1) + axes.col(2), {}).value ==
        doctest::Approx(-3));
}
