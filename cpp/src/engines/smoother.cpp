#include "engines/smoother.hpp"

#include <algorithm>
#include <cmath>

#include "simd/kernel_sums.hpp"

namespace suffice {
namespace {

constexpr double few_cells = 1600, most_cells = 4096;

}  // namespace

Vector in_effective_rows(const Vector& weights) {
  const Vector scaled = weights / weights.maxCoeff();
  return scaled * (scaled.sum() / scaled.squaredNorm());
}

Vector reference_bandwidth(const Matrix& index, const Vector& weights) {
  const double n = weights.sum(), d = static_cast<double>(index.cols());
  Vector spread(index.cols());
  for (Index axis = 0; axis < index.cols(); ++axis) {
    const double mean = weights.dot(index.col(axis)) / n;
    // The mean absolute deviation, scaled to equal the standard deviation of a normal variable.
    spread[axis] = 1.2533 * weights.dot((index.col(axis).array() - mean).abs().matrix()) / n;
    if (!(spread[axis] > 1e-12 * std::abs(mean))) spread[axis] = 1;
  }
  return 1.2 * std::pow(n, -1 / (d + 4)) * spread;
}

Index cell_budget(Index rows) {
  const double affordable = 12 * std::sqrt(static_cast<double>(rows));
  return static_cast<Index>(std::clamp(affordable, 400.0, most_cells));
}

CellTree cell_tree_for(const Matrix& index, const Vector& weights, const Vector& bandwidth,
                       double resolution) {
  // The time grows with the square of the cells, so many rows get wider ones. Rows that share a
  // weight add width^2 / 12 to the kernel's variance, which is 2% for the finest and at most 7%.
  const auto budget = static_cast<double>(cell_budget(index.rows()));
  const double width = 0.45 * std::clamp(budget / few_cells, 1.0, 2.0);
  return {index, weights, width / std::sqrt(resolution) * bandwidth,
          static_cast<Index>(resolution * budget) + 1};
}

Matrix kernel_sums(const Matrix& anchors, const Vector& precision, const Matrix& sources,
                   const Matrix& features, bool steeper) {
  constexpr Index tile = simd::anchor_tile;
  Matrix sums(anchors.rows(), features.cols());
  const Index cost = tile * sources.rows() * (features.cols() + 2 * sources.cols() + 12) / 12;
  for_row_blocks((anchors.rows() + tile - 1) / tile, cost, [&](Index begin, Index end) {
    Vector work(tile * (sources.cols() + features.cols()));
    const Index first = begin * tile, count = std::min<Index>(end * tile, anchors.rows()) - first;
    SUFFICE_DISPATCH(sum_kernel_weighted)
    ({&anchors(first, 0), precision.data() + first, count, sources.data(), sources.rows(),
      sources.cols(), features.data(), features.cols(), steeper, work.data(), &sums(first, 0)});
  });
  return sums;
}

Smoother::Smoother(const Matrix& index, const Vector& weights, const RowCells& cells,
                   const Vector& bandwidth, double adaptivity)
    : index_(index),
      weights_(weights),
      cells_(cells),
      bandwidth_(bandwidth),
      inverse_bandwidth_(bandwidth.cwiseInverse()),
      precision_(Vector::Ones(cells.count)) {
  const Index d = index.cols();
  Matrix sums;
  with_small_size(d, [&](auto size) {
    sums = cell_sums(d + 1, [&](Index i, double* __restrict cell) {
      for (Index a = 0; a < size; ++a) cell[a] += weights[i] * index(i, a);
      cell[size] += weights[i];
    });
  });
  cell_weights_ = sums.col(d);
  anchors_ = sums.leftCols(d).array().colwise() / cell_weights_.array();
  positions_ = anchors_ * inverse_bandwidth_.asDiagonal();
  if (adaptivity > 0) {
    const Vector log_density =
        kernel_sums(positions_, precision_, positions_, cell_weights_).array().max(1).log();
    const double typical = log_density.dot(cell_weights_) / cell_weights_.sum();
    precision_ = ((log_density.array() - typical) * 2 * adaptivity / static_cast<double>(d)).exp();
  }
}

Smoother Smoother::widened(double factor) const {
  Smoother wider = *this;
  wider.bandwidth_ *= factor;
  wider.inverse_bandwidth_ /= factor;
  wider.positions_ /= factor;
  return wider;
}

LocalFits Smoother::fit(const Matrix& responses, bool covariance) const {
  const Design design{index_.cols(), responses.cols(), covariance};
  Matrix sums;
  const auto gather = [&](auto d, auto q) {
    sums = local_sums(design.size(), [&](Index i, double* cell) {
      add_products(d, q, covariance, &index_(i, 0), &responses(i, 0), weights_[i], cell);
    });
  };
  with_small_size(design.regressors, [&](auto d) {
    if (design.responses == 1) return gather(d, std::integral_constant<Index, 1>{});
    gather(d, design.responses);
  });
  return {std::move(sums), design, Matrix(ridge().asDiagonal())};
}

Matrix Smoother::slope_covariances(const LocalFits& fits) const {
  const Index d = index_.cols();
  const Vector added = ridge();
  Matrix result(fits.anchors(), d * d), inverse(d, d), work(d, d);
  for (Index anchor = 0; anchor < fits.anchors(); ++anchor) {
    fits.invert_scatter(anchor, inverse, work);
    for (Index a = 0; a < d; ++a) {
      for (Index b = 0; b < d; ++b) {
        double entry = inverse(a, b);
        for (Index c = 0; c < d; ++c) entry -= inverse(a, c) * added[c] * inverse(c, b);
        result(anchor, a * d + b) = entry;
      }
    }
  }
  return result;
}

Matrix Smoother::residuals(const LocalFits& fits, const Matrix& responses) const {
  const Index q = responses.cols();
  Matrix result(responses.rows(), q);
  with_small_size(index_.cols(), [&](auto d) {
    for_row_blocks(index_.rows(), (d + 2) * q, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        for (Index j = 0; j < q; ++j) {
          result(i, j) = responses(i, j) - fits.value(cells_[i], d, &index_(i, 0), j);
        }
      }
    });
  });
  return result;
}

Vector Smoother::outside_shares(const LocalFits& fits) const {
  Vector result(index_.rows());
  with_small_size(index_.cols(), [&](auto d) {
    for_row_blocks(index_.rows(), 8 * (d + 1), [&](Index begin, Index end) {
      Vector work(static_cast<Index>(d));
      for (Index i = begin; i < end; ++i) {
        const double own = weights_[i] * fits.leverage(cells_[i], d, &index_(i, 0), work.data());
        result[i] = std::max(1 - own, 1e-9);
      }
    });
  });
  return result;
}

LeftOut Smoother::leave_out(const Matrix& responses, const std::vector<Index>& units) const {
  if (units.empty()) {
    const LocalFits fits = fit(responses);
    const Vector shares = outside_shares(fits);
    return {shares.cwiseInverse().asDiagonal() * residuals(fits, responses), shares};
  }
  // A unit spans many cells and has no such shortcut, so a fifth of the units go at a time.
  constexpr Index parts = 5;
  const Index n = index_.rows(), d = index_.cols(), q = responses.cols();
  const Design design{d, q, false};
  LeftOut result{responses, Vector(n)};
  for (Index part = 0; part < parts; ++part) {
    const auto add = [&](Index i, double* cell) {
      if (units[i] % parts == part) return;
      add_products(d, q, false, &index_(i, 0), &responses(i, 0), weights_[i], cell);
    };
    const LocalFits fits(local_sums(design.size(), add), design, Matrix(ridge().asDiagonal()));
    for_row_blocks(n, (d + 2) * (q + d), [&](Index begin, Index end) {
      Vector work(d);
      for (Index i = begin; i < end; ++i) {
        if (units[i] % parts != part) continue;
        const double* u = &index_(i, 0);
        for (Index j = 0; j < q; ++j) result.residuals(i, j) -= fits.value(cells_[i], d, u, j);
        result.shares[i] = 1 / (1 + weights_[i] * fits.leverage(cells_[i], d, u, work.data()));
      }
    });
  }
  return result;
}

}  // namespace suffice
