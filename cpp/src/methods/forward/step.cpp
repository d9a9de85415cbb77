#include "methods/forward/step.hpp"

#include <utility>

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "linalg/thin_map.hpp"
#include "simd/rows.hpp"

namespace suffice {

StepSums step_sums(const Rows& sample, const Smoother& smoother, const Matrix& centres,
                   const Score& score, bool with_normal) {
  const Index p = sample.features(), d = score.values.cols();
  const Index pairs = with_normal ? d * (d + 1) / 2 : 0;
  // One product gives all the sums: [w psi, w I_ab r for a <= b]' [r, psi].
  const Index height = d + pairs * p, width = p + d;
  const Matrix sums =
      sum_row_blocks(sample.size(), height * width / 4 + 2 * p, height, width,
                     [&](Index begin, Index end, Matrix& total) {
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

Matrix iterative_step(const Rows& sample, const Smoother& smoother, const Matrix& centres,
                      const Score& score, const Matrix& held, const Matrix& gradient) {
  constexpr int most_iterations = 40;
  constexpr double tolerance = 0.05;
  const Index p = sample.features(), d = gradient.rows(), cells = centres.rows();
  Matrix information = total_information(smoother, score);
  information.diagonal().array() += 1e-10 * information.trace() + 1e-200;

  // sum_i w_i I_i D r_i r_i', and one average row's worth of damping
  const auto normal_times = [&](const Matrix& turn) {
    const Matrix columns = turn.transpose(), of_centres = product(centres, columns);
    const ThinMap map(columns);
    const auto add = [&](Index begin, Index end, Matrix& sums) {
      const float* const z = &sample.z(begin, 0);
      Matrix moves(end - begin, d), pulls(end - begin, d);
      map.apply(z, p, end - begin, moves.data());
      for (Index i = begin; i < end; ++i) {
        const Index cell = smoother.cells()[i];
        const double weight = sample.weights[i] * smoother.reliability(i, d);
        for (Index a = 0; a < d; ++a) {
          double pull = 0;
          for (Index b = 0; b < d; ++b) {
            pull +=
                score.information(cell, a * d + b) * (moves(i - begin, b) - of_centres(cell, b));
          }
          sums(a, p + cell) += pulls(i - begin, a) = weight * pull;
        }
      }
      SUFFICE_DISPATCH(add_combinations)(
          {z, end - begin, p, pulls.data(), d, sums.data(), sums.cols()});
    };
    // The cost is overstated, so that a block of z stays in the cache between its two uses.
    const Matrix sums = sum_row_blocks(sample.size(), 256 * p, d, p + cells, add);
    const Matrix result = sums.leftCols(p) - product(sums.rightCols(cells), centres) +
                          information * turn / sample.weights.sum();
    return Matrix(result - (result * held) * held.transpose());
  };

  // z is white, so the normal matrix is close to the information times the identity.
  const Matrix root = inverse_cholesky(information, Vector::Zero(d)).whitener;
  const Matrix inverse = root * root.transpose();
  Matrix step = Matrix::Zero(d, p), left = gradient, direction = inverse * left;
  double size = direction.cwiseProduct(left).sum();
  const double enough = tolerance * tolerance * size;
  for (int iteration = 0; iteration < most_iterations && size > enough; ++iteration) {
    const Matrix image = normal_times(direction);
    const double curvature = image.cwiseProduct(direction).sum();
    if (!(curvature > 0)) break;
    step += size / curvature * direction;
    left -= size / curvature * image;
    const Matrix next = inverse * left;
    const double before = std::exchange(size, next.cwiseProduct(left).sum());
    direction = next + size / before * direction;
  }
  return step;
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
