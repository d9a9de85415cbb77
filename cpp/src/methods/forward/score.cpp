#include "methods/forward/score.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "linalg/bases.hpp"
#include "linalg/product.hpp"

namespace suffice {

Score regression_score(const Smoother& smoother, const Matrix& responses, bool local_covariance,
                       bool recentre) {
  const Matrix& index = smoother.index();
  const Index q = responses.cols();
  const LocalFits fits = smoother.fit(responses, local_covariance);
  const Matrix weighted = fits.weighted_slopes(smoother.cell_weights());
  const Matrix first = recentre ? smoother.residuals(fits, responses) : Matrix();
  const std::optional<LocalFits> again =
      recentre ? std::optional(smoother.fit(first)) : std::nullopt;
  const Matrix& values = recentre ? first : responses;
  const LocalFits& centre = recentre ? *again : fits;
  Score score{Matrix(index.rows(), index.cols()),
              Matrix::Zero(fits.anchors(), index.cols() * index.cols())};
  with_small_size(index.cols(), [&](auto d) {
    for (Index cell = 0; cell < fits.anchors(); ++cell) {
      const double* slopes = fits.slopes(cell).data();
      for (Index j = 0; j < q; ++j) {
        for (Index a = 0; a < d; ++a) {
          for (Index b = 0; b < d; ++b) {
            score.information(cell, a * d + b) += weighted(cell, a * q + j) * slopes[b * q + j];
          }
        }
      }
    }
    for_row_blocks(index.rows(), 3 * d * q, [&](Index begin, Index end) {
      score.values.middleRows(begin, end - begin).setZero();
      for (Index i = begin; i < end; ++i) {
        const Index cell = smoother.cells()[i];
        double* __restrict psi = &score.values(i, 0);
        for (Index j = 0; j < q; ++j) {
          const double residual = values(i, j) - centre.value(cell, d, &index(i, 0), j);
          for (Index a = 0; a < d; ++a) psi[a] += weighted(cell, a * q + j) * residual;
        }
      }
    });
  });
  return score;
}

Score location_scale_score(const Smoother& smoother, const Matrix& location) {
  constexpr double degrees = 7;
  const Matrix& index = smoother.index();
  const Vector& weights = smoother.weights();
  const Index n = index.rows(), d = index.cols();
  const LocalFits mean = smoother.fit(location);
  const Matrix residuals = smoother.residuals(mean, location);
  const Matrix sizes = residuals.cwiseAbs();
  const LocalFits spread = smoother.fit(sizes);
  const double floor = 0.02 * weights.dot(sizes.col(0)) / weights.sum() + 1e-9;
  // The mean absolute residual. A plane can cross zero, so the local mean holds it up.
  const auto scale = [&](Index cell, const double* u) {
    return std::max(spread.value(cell, d, u, 0), 0.4 * spread.mean(cell, 0)) + floor;
  };
  constexpr double unit = 0.8;  // turns a mean absolute deviation into a normal's deviation

  // For location and for scale: the score of a row, then its derivative.
  Matrix terms(n, 2), derivatives(n, 2);
  Vector inverse_scales(n);
  for_row_blocks(n, 30, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      inverse_scales[i] = 1 / scale(smoother.cells()[i], &index(i, 0));
      const double t = unit * residuals(i, 0) * inverse_scales[i];
      const double damping = 1 / (degrees + t * t), weight = (degrees + 1) * damping;
      terms(i, 0) = weight * t;
      terms(i, 1) = weight * t * t;
      derivatives(i, 0) = weight * (degrees - t * t) * damping;
      derivatives(i, 1) = 2 * terms(i, 1) * degrees * damping;
    }
  });
  const Matrix centres = smoother.local_means(terms);
  const Vector slope = derivatives.transpose() * weights / weights.sum();

  Score score{Matrix(n, d), Matrix(mean.anchors(), d * d)};
  for_row_blocks(n, 4 * d, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const Index cell = smoother.cells()[i];
      const double shift = unit * (terms(i, 0) - centres(cell, 0)) * inverse_scales[i];
      const double stretch = (terms(i, 1) - centres(cell, 1)) * inverse_scales[i];
      for (Index a = 0; a < d; ++a) {
        score.values(i, a) = shift * mean.slopes(cell)(a, 0) + stretch * spread.slopes(cell)(a, 0);
      }
    }
  });
  for (Index cell = 0; cell < mean.anchors(); ++cell) {
    const double sigma = scale(cell, &smoother.anchors()(cell, 0));
    const double *g = mean.slopes(cell).data(), *s = spread.slopes(cell).data();
    for (Index a = 0; a < d; ++a) {
      for (Index b = 0; b < d; ++b) {
        score.information(cell, a * d + b) =
            (unit * unit * slope[0] * g[a] * g[b] + slope[1] * s[a] * s[b]) / (sigma * sigma);
      }
    }
  }
  return score;
}

Matrix total_information(const Smoother& smoother, const Score& score) {
  const Index d = score.values.cols();
  const Vector total = score.information.transpose() * smoother.cell_weights();
  return Eigen::Map<const Matrix>(total.data(), d, d);
}

double best_share(const Smoother& smoother, const Score& first, const Score& second) {
  const Index d = first.values.cols();
  const Matrix joint = sum_row_blocks(
      first.values.rows(), 4 * d * d, 2 * d, 2 * d, [&](Index begin, Index end, Matrix& sums) {
        Matrix both(end - begin, 2 * d);
        both << first.values.middleRows(begin, end - begin),
            second.values.middleRows(begin, end - begin);
        add_product(sums, both.transpose(),
                    smoother.weights().segment(begin, end - begin).asDiagonal() * both);
      });
  const Matrix first_total = total_information(smoother, first);
  const Matrix second_total = total_information(smoother, second);
  double best = 0, highest = -std::numeric_limits<double>::infinity();
  for (int tenths = 0; tenths <= 10; ++tenths) {
    const double share = tenths / 10.0;
    Matrix mix(2 * d, d);
    mix << (1 - share) * Matrix::Identity(d, d), share * Matrix::Identity(d, d);
    const double precision = 2 * log_determinant((1 - share) * first_total + share * second_total) -
                             log_determinant(mix.transpose() * joint * mix);
    if (std::isfinite(precision) && precision > highest) {
      highest = precision;
      best = share;
    }
  }
  // The second's information comes from a working model, which flatters it, most of all on few
  // rows.
  const double n = smoother.cell_weights().sum();
  return 0.8 * n / (n + 100) * best;
}

Score mixed_score(const Rows& sample, const Smoother& smoother, double& share) {
  Score score = regression_score(smoother, sample.responses, sample.local_covariance);
  if (sample.location.size() == 0 || share == 0.0) return score;
  // Two curves need fewer neighbours than a covariance of all the responses does.
  const Smoother narrow(smoother.index(), smoother.weights(), smoother.cells(),
                        0.8 * smoother.bandwidth(), 0.8);
  const Score second = location_scale_score(narrow, sample.location);
  if (share < 0) share = best_share(smoother, score, second);
  score.values += share * (second.values - score.values);
  score.information += share * (second.information - score.information);
  return score;
}

}  // namespace suffice
