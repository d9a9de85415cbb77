#include "methods/forward/score.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "linalg/bases.hpp"
#include "linalg/product.hpp"

namespace suffice {

namespace {

// Sets the values of the smoother's own rows.
void evaluate(Score& score, const Smoother& smoother, const Matrix& responses) {
  const Matrix& index = smoother.index();
  score.values.resize(index.rows(), index.cols());
  for_row_blocks(index.rows(), 3 * index.cols() * responses.cols(), [&](Index begin, Index end) {
    const double* const given = &responses(begin, 0);
    score.at({end - begin, &index(begin, 0), smoother.cells().of_row.data() + begin, given, given},
             &score.values(begin, 0));
  });
}

// The local fits of the working model y = mu(u) + sigma(u) e.
struct LocationScale {
  static constexpr double degrees = 7;  // of Student's e
  static constexpr double unit = 0.8;   // turns a mean absolute deviation into a normal's deviation

  // The mean absolute residual. A plane can cross zero, so the local mean holds it up.
  template <class Size>
  double scale(Index cell, Size d, const double* u) const {
    return std::max(spread.value(cell, d, u, 0), 0.4 * spread.mean(cell, 0)) + floor;
  }

  // A row's scores for location and for scale, and their derivatives.
  struct Terms {
    double inverse_scale, scores[2], derivatives[2];
  };
  template <class Size>
  Terms terms(Index cell, Size d, const double* u, double y) const {
    const double inverse = 1 / scale(cell, d, u);
    const double t = unit * (y - mean.value(cell, d, u, 0)) * inverse;
    const double damping = 1 / (degrees + t * t), weight = (degrees + 1) * damping;
    return {inverse,
            {weight * t, weight * t * t},
            {weight * (degrees - t * t) * damping, 2 * weight * t * t * degrees * damping}};
  }

  LocalFits mean, spread;
  double floor;
};

}  // namespace

Score regression_score(const Smoother& smoother, const Matrix& responses, bool local_covariance,
                       bool recentre) {
  const Index d = smoother.index().cols(), q = responses.cols();
  const LocalFits fits = smoother.fit(responses, local_covariance);
  const Matrix weighted = fits.weighted_slopes(smoother.cell_weights());
  const std::optional<LocalFits> again =
      recentre ? std::optional(smoother.fit(smoother.residuals(fits, responses))) : std::nullopt;

  // In a cell, psi is linear in the responses, 1 and u. Each of its values has a row of these.
  const Index width = q + 1 + d;
  Matrix linear = Matrix::Zero(fits.anchors(), d * width);
  Score score{Matrix(), Matrix::Zero(fits.anchors(), d * d)};
  for (Index cell = 0; cell < fits.anchors(); ++cell) {
    const double* const plane = fits.coefficients(cell);
    for (Index a = 0; a < d; ++a) {
      const double* const weights = &weighted(cell, a * q);
      double* const row = &linear(cell, a * width);
      std::copy_n(weights, q, row);
      for (Index b = 0; b <= d; ++b) {
        double sum = 0, more = 0;
        for (Index j = 0; j < q; ++j) sum += weights[j] * plane[b * q + j];
        for (Index j = 0; again && j < q; ++j) {
          more += weights[j] * again->coefficients(cell)[b * q + j];
        }
        row[q + b] = -sum - more;
        if (b > 0) score.information(cell, a * d + b - 1) = sum;
      }
    }
  }
  score.at = [linear = std::move(linear), d, q](const ScoredRows& rows, double* psi) {
    const auto fill = [&](auto size, auto count) {
      for (Index i = 0; i < rows.count; ++i) {
        const double *u = rows.index + i * size, *t = rows.responses + i * count;
        const double* row = &linear(rows.cells[i], 0);
        for (Index a = 0; a < size; ++a, row += count + 1 + size) {
          double sum = row[count];
          for (Index j = 0; j < count; ++j) sum += row[j] * t[j];
          for (Index b = 0; b < size; ++b) sum += row[count + 1 + b] * u[b];
          psi[i * size + a] = sum;
        }
      }
    };
    with_small_size(d, [&](auto size) {
      if (q == 1) return fill(size, std::integral_constant<Index, 1>{});
      fill(size, q);
    });
  };
  evaluate(score, smoother, responses);
  return score;
}

Score location_scale_score(const Smoother& smoother, const Matrix& location) {
  constexpr double unit = LocationScale::unit;
  const Matrix& index = smoother.index();
  const Vector& weights = smoother.weights();
  const Index n = index.rows(), d = index.cols();
  LocalFits mean = smoother.fit(location);
  const Matrix sizes = smoother.residuals(mean, location).cwiseAbs();
  LocationScale model{std::move(mean), smoother.fit(sizes),
                      0.02 * weights.dot(sizes.col(0)) / weights.sum() + 1e-9};

  Matrix terms(n, 2), derivatives(n, 2);
  with_small_size(d, [&](auto size) {
    for_row_blocks(n, 30, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        const auto row = model.terms(smoother.cells()[i], size, &index(i, 0), location(i, 0));
        std::copy_n(row.scores, 2, &terms(i, 0));
        std::copy_n(row.derivatives, 2, &derivatives(i, 0));
      }
    });
  });
  const Vector slope = derivatives.transpose() * weights / weights.sum();

  Score score{Matrix(), Matrix(model.mean.anchors(), d * d)};
  for (Index cell = 0; cell < model.mean.anchors(); ++cell) {
    const double sigma = model.scale(cell, d, &smoother.anchors()(cell, 0));
    const double *g = model.mean.slopes(cell).data(), *s = model.spread.slopes(cell).data();
    for (Index a = 0; a < d; ++a) {
      for (Index b = 0; b < d; ++b) {
        score.information(cell, a * d + b) =
            (unit * unit * slope[0] * g[a] * g[b] + slope[1] * s[a] * s[b]) / (sigma * sigma);
      }
    }
  }
  score.at = [model = std::move(model), centres = smoother.local_means(terms), d](
                 const ScoredRows& rows, double* psi) {
    with_small_size(d, [&](auto size) {
      for (Index i = 0; i < rows.count; ++i) {
        const Index cell = rows.cells[i];
        const auto row = model.terms(cell, size, rows.index + i * size, rows.location[i]);
        const double shift = LocationScale::unit * (row.scores[0] - centres(cell, 0));
        const double stretch = row.scores[1] - centres(cell, 1);
        const double *g = model.mean.slopes(cell).data(), *s = model.spread.slopes(cell).data();
        for (Index a = 0; a < size; ++a) {
          psi[i * size + a] = (shift * g[a] + stretch * s[a]) * row.inverse_scale;
        }
      }
    });
  };
  evaluate(score, smoother, location);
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
  Score second = location_scale_score(narrow, sample.location);
  if (share < 0) share = best_share(smoother, score, second);
  score.values += share * (second.values - score.values);
  score.information += share * (second.information - score.information);
  score.at = [first = std::move(score.at), other = std::move(second.at), share,
              d = score.values.cols()](const ScoredRows& rows, double* psi) {
    Vector more(rows.count * d);
    first(rows, psi);
    other(rows, more.data());
    Vector::Map(psi, more.size()) += share * (more - Vector::Map(psi, more.size()));
  };
  return score;
}

}  // namespace suffice
