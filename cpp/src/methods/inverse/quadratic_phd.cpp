// Quadratic pHd (Li 1992): the Hessian 2A of the least squares fit y ~ 1 + b'z + z'Az.
//
// The normal equations have p^4 entries, so they are solved by conjugate gradients, at O(n p^2) a
// step. For normal X their matrix is near the identity, and the first step is pHd itself. For
// skewed X it is ill-conditioned, and the steps end only if the residuals are kept orthogonal.
#include "engines/row_blocks.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/inverse/row_problem.hpp"

namespace suffice {
namespace {

constexpr Index most_steps = 2000;
constexpr double root_half = 0.7071067811865476;

// Coefficients are held as the rows of sqrt(2) A followed by b'. This gives the covariances of the
// terms with values(first row, block of z), which must have mean 0.
template <class Values>
Matrix covariances(const WhiteRows& rows, Values values) {
  const Index p = rows.z.cols();
  Matrix sums =
      sum_row_blocks(rows.size(), p * p, p + 1, p, [&](Index begin, Index end, Matrix& part) {
        const auto z = rows.z.middleRows(begin, end - begin);
        const Matrix weighted =
            rows.shares.segment(begin, end - begin).cwiseProduct(values(begin, z)).asDiagonal() * z;
        add_product(part.topRows(p), z.transpose(), weighted, root_half, {true});
        part.row(p) += weighted.colwise().sum();
      });
  mirror_upper(sums.topRows(p));
  return sums;
}

}  // namespace

Reduction fit(const QuadraticPhdOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const RowProblem problem("QuadraticPHD", options.n_components, data, true);
  const Index p = problem.whitening.rank(), terms = (p + 1) * (p + 2) / 2;
  if (problem.sample.mass.count <= terms) {
    fail<InsufficientData>("QuadraticPHD fits ", terms,
                           " terms, and needs more rows than that, but has n_samples=",
                           problem.sample.mass.count, ". Use PHD.");
  }
  const WhiteRows rows(problem.sample, problem.whitening);
  const Vector y = standardised(rows.y, rows.shares);
  Matrix residual = covariances(
      rows, [&](Index first, const auto& z) -> Vector { return y.segment(first, z.rows()); });
  Matrix solution = Matrix::Zero(p + 1, p), step = residual;
  const double enough = 1e-20 * residual.squaredNorm();
  Status status{false, 0};
  std::vector<Matrix> earlier;  // the residuals so far, at unit length
  for (double size = residual.squaredNorm();
       !(status.converged = size <= enough) && status.iterations < most_steps;
       ++status.iterations) {
    const Matrix a = root_half * step.topRows(p);
    const Matrix image = covariances(rows, [&](Index, const auto& z) -> Vector {
      return (product(z, a).rowwise() + step.row(p)).cwiseProduct(z).rowwise().sum().array() -
             a.trace();
    });
    const double length = size / step.cwiseProduct(image).sum();
    solution += length * step;
    earlier.emplace_back(residual / std::sqrt(size));
    residual -= length * image;
    for (const Matrix& unit : earlier) residual -= unit.cwiseProduct(residual).sum() * unit;
    const double before = std::exchange(size, residual.squaredNorm());
    step = residual + size / before * step;
  }
  Reduction result = reduce_like(Kernel::phd_residual, options.n_components, problem,
                                 Spectrum(solution.topRows(p) / root_half));
  result.status = status;
  return result;
}

}  // namespace suffice
