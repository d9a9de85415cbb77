#include "engines/polish.hpp"

#include "base/parallel.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"

namespace suffice {

void polish_minimum(const SubspaceObjective& objective, Matrix& best) {
  const auto slope_at = [&](const Matrix& basis) {
    poll();
    Matrix gradient = Matrix::Zero(basis.rows(), basis.cols());
    objective(basis, gradient);
    return Matrix(gradient - product(basis, product(basis.transpose(), gradient)));
  };
  Matrix basis = best, slope = slope_at(basis);
  double least = slope.norm(), length = 1e-2;
  for (Index step = 0; step < 60 && least > 1e-12 && length > 0 && length * slope.norm() < 1e-4;
       ++step) {
    basis = orthonormal_in_order(basis - length * slope);
    const Matrix next = slope_at(basis), change = slope - next;
    length *= slope.cwiseProduct(change).sum() / change.squaredNorm();
    slope = next;
    if (!(slope.norm() < least)) continue;
    least = slope.norm();
    best = basis;
  }
}

}  // namespace suffice
