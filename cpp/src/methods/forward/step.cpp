#include "methods/forward/step.hpp"

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"

namespace suffice {

StepSums step_sums(const Rows& sample, const Smoother& smoother, const Score& score,
                   bool with_normal) {
  const Index p = sample.features(), d = score.values.cols();
  const Index pairs = with_normal ? d * (d + 1) / 2 : 0;
  const Matrix centres = smoother.local_means(sample.z);
  // One product gives all the sums: [w psi, w I_ab r for a <= b]' [r, psi].
  const Index height = d + pairs * p, width = p + d;
  const Matrix sums =
      sum_row_blocks(sample.size(), height * width / 4 + 2 * p, height, width,
                     [&](Index begin, Index end, Matrix& total) {
                       if (sample.weights.segment(begin, end - begin).maxCoeff() == 0) return;
                       Matrix left(end - begin, height), right(end - begin, width);
                       with_small_size(d, [&](auto size) {
                         for (Index i = begin; i < end; ++i) {
                           const Index cell = smoother.cells()[i];
                           const double weight = sample.weights[i] * smoother.reliability(i, size);
                           const float* z = &sample.z(i, 0);
                           const double* centre = &centres(cell, 0);
                           double* __restrict r = &right(i - begin, 0);
                           double* __restrict out = &left(i - begin, 0);
                           for (Index j = 0; j < p; ++j)
                             r[j] = static_cast<double>(z[j]) - centre[j];
                           for (Index a = 0; a < size; ++a) {
                             r[p + a] = score.values(i, a);
                             *out++ = weight * score.values(i, a);
                           }
                           for (Index a = 0; with_normal && a < size; ++a) {
                             for (Index b = a; b < size; ++b, out += p) {
                               const double scale = weight * score.information(cell, a * size + b);
                               for (Index j = 0; j < p; ++j) out[j] = scale * r[j];
                             }
                           }
                         }
                       });
                       add_product(total, left.transpose(), right);
                     });
  StepSums result{sums.topLeftCorner(d, p), sums.topRightCorner(d, d), Matrix()};
  if (!with_normal) return result;
  result.normal.resize(d * p, d * p);
  for (Index a = 0, first = d; a < d; ++a) {
    for (Index b = a; b < d; ++b, first += p) {
      result.normal.block(a * p, b * p, p, p) = sums.block(first, 0, p, p);
      result.normal.block(b * p, a * p, p, p) = sums.block(first, 0, p, p);
    }
  }
  return result;
}

StepSolver::StepSolver(Matrix normal, const Matrix& information, double rows, const Matrix& held) {
  const Index p = held.rows(), d = information.rows();
  const double scale = information.trace() + 1e-200;
  for (Index a = 0; a < d; ++a) {
    for (Index b = 0; b <= a; ++b) {
      Matrix block = confined_to_complement(normal.block(a * p, b * p, p, p), held);
      // Stiff along `held`, where a later gradient has a trace once the basis has moved.
      if (a == b) add_product(block, held, Matrix(held.transpose()), scale);
      // One average row's worth of damping carries directions that this sample does not inform.
      block.diagonal().array() += information(a, b) / rows + (a == b ? 1e-10 * scale : 0);
      normal.block(a * p, b * p, p, p) = block;
      normal.block(b * p, a * p, p, p) = block;
    }
  }
  whitener_ = inverse_cholesky(normal, Vector::Zero(d * p)).whitener;
}

Matrix StepSolver::solve(const Matrix& gradient) const {
  const Eigen::Map<const Vector> flat(gradient.data(), gradient.size());
  const Vector step = whitener_ * (whitener_.transpose() * flat);
  return Eigen::Map<const Matrix>(step.data(), gradient.rows(), gradient.cols());
}

}  // namespace suffice
