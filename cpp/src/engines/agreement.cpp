#include "engines/agreement.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"

namespace suffice {

Agreement nested_agreement(const Matrix& resampled, const Matrix& reference, const Matrix& metric) {
  const Index count = reference.rows(), resamples = resampled.rows() / count;
  Matrix axes = product(reference, metric), bases = product(resampled, metric);
  orthonormalize_rows(axes);
  axes.transposeInPlace();
  Agreement agreement{Matrix::Zero(resamples, count), Matrix::Zero(resamples, count)};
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
        agreement.product(b, k) = std::abs(triangle.diagonal().head(k + 1).prod());
        agreement.mean_square(b, k) =
            cosines.topLeftCorner(k + 1, k + 1).squaredNorm() / static_cast<double>(k + 1);
      }
    }
  });
  return agreement;
}

}  // namespace suffice
