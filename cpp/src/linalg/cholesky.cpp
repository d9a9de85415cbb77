#include "linalg/cholesky.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

// A residual variance is known to about 1e-16 of the column's own. Above this share of it, the
// whitening is good to 1e-10.
constexpr double trusted_share = 1e-6;
// Below this share, it may be nothing but the error of the elimination.
constexpr double error_share = 1e-12;

}  // namespace

// Blocked elimination of [S | I] to [U | L], where S = U'U and L = inverse(U').
InverseCholesky inverse_cholesky(const ConstMatrixRef& covariance, const Vector& noise) {
  const Index p = covariance.rows();
  Matrix upper = covariance, lower = Matrix::Identity(p, p);
  std::vector<Index> kept, doubtful;
  std::vector<Vector> residuals;
  for_each_block({0, p}, 32, [&](Range block) {
    const Index first = block.begin, size = block.size();
    const auto above = upper.block(0, first, first, size);
    parallel_for(first >= 128 ? 2 : 1, [&](Index half) {
      if (half == 0) {
        add_product(upper.block(first, first, size, p - first), above.transpose(),
                    upper.block(0, first, first, p - first), -1);
      }
      if (half == 1 || first < 128) {
        add_product(lower.block(first, 0, size, first), above.transpose(),
                    lower.topLeftCorner(first, first), -1);
      }
    });
    for (Index j = first; j < block.end; ++j) {
      auto u = upper.row(j).tail(p - j);
      auto l = lower.row(j).head(j + 1);
      for (Index k = first; k < j; ++k) {
        u -= upper(k, j) * upper.row(k).tail(p - j);
        l -= upper(k, j) * lower.row(k).head(j + 1);
      }
      const double pivot = u(0), variance = covariance(j, j);
      double scale = 0;
      if (pivot + error_share * variance > noise(j)) {
        if (pivot > trusted_share * variance) {
          scale = 1 / std::sqrt(pivot);
          kept.push_back(j);
        } else {
          doubtful.push_back(j);
          residuals.emplace_back(lower.row(j));
        }
      }
      u *= scale;
      l *= scale;
    }
  });
  InverseCholesky result{Matrix(p, length(kept)), doubtful, Matrix(length(doubtful), p)};
  for_each_block({0, length(kept)}, 16, [&](Range block) {
    for (Index k = 0; k < p; ++k) {
      for (Index j = block.begin; j < block.end; ++j) result.whitener(k, j) = lower(kept[j], k);
    }
  });
  for (Index i = 0; i < length(doubtful); ++i) result.residuals.row(i) = residuals[i];
  return result;
}

}  // namespace suffice
