// How closely resampled directions agree with those of the whole sample.
#include <cmath>

#include "base/parallel.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"
#include "suffice/inference.hpp"

namespace suffice {

Agreement nested_agreement(const MatrixView& resampled, const MatrixView& reference,
                           const MatrixView& metric, const Context& context) {
  const ContextScope scope(context);
  if (reference.rows() < 1 || resampled.rows() % reference.rows() != 0 ||
      resampled.cols() != metric.rows() || reference.cols() != metric.rows()) {
    fail("The shapes of the resampled directions, the reference and the metric do not match.");
  }
  const Index count = reference.rows(), resamples = resampled.rows() / count;
  const Matrix root = to_matrix(metric);
  Matrix axes = product(to_matrix(reference), root), bases = product(to_matrix(resampled), root);
  orthonormalize_rows(axes);
  axes.transposeInPlace();
  Matrix products = Matrix::Zero(resamples, count), mean_squares = products;
  const Partition tasks(resamples, 32);
  parallel_for(tasks.size(), [&](Index task) {
    for (Index b = tasks[task].begin; b < tasks[task].end; ++b) {
      Index found = 0;
      while (found < count && bases.row(b * count + found).allFinite()) ++found;
      auto basis = bases.middleRows(b * count, found);
      orthonormalize_rows(basis);
      const Matrix cosines = product(basis, axes);
      // Rotating each new row into a triangle keeps the determinant of every leading block.
      Matrix triangle = cosines;
      for (Index k = 0; k < found; ++k) {
        for (Index j = 0; j < k; ++j) {
          const double norm = triangle(j, j) * triangle(j, j) + triangle(k, j) * triangle(k, j);
          if (norm == 0) continue;
          const double c = triangle(j, j) / std::sqrt(norm), s = triangle(k, j) / std::sqrt(norm);
          for (Index l = j; l < count; ++l) {
            const double upper = triangle(j, l), lower = triangle(k, l);
            triangle(j, l) = c * upper + s * lower;
            triangle(k, l) = c * lower - s * upper;
          }
        }
        products(b, k) = std::abs(triangle.diagonal().head(k + 1).prod());
        mean_squares(b, k) =
            cosines.topLeftCorner(k + 1, k + 1).squaredNorm() / static_cast<double>(k + 1);
      }
    }
  });
  return {to_array(products), to_array(mean_squares)};
}

}  // namespace suffice
