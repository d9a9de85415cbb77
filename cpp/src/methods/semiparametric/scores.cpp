// Estimating functions that are estimated: scores, with one term for each axis of the index.
//
// The efficient score for the central subspace is s = d log f(y | u) / du. A kernel estimate of it
// is too noisy to reach the bound, so s is projected on a few candidates: the regression score of
// smooth functions of y, which approaches any s, and the location and scale scores of y and of its
// ranks, which resolve narrow noise. Each is centred, so every mixture is valid.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "methods/semiparametric/curves.hpp"
#include "methods/semiparametric/equation.hpp"

namespace suffice {
namespace {

constexpr Index adapting_rows = 20000, choosing_rows = 5000;
// A steep link has most of its information in its sparse tail, where a wider kernel would blur it.
constexpr double mean_adaptivity = 0.05;

// As Terms, with the values held.
struct Candidate {
  Candidate(const Smoother& smoother)
      : values(Matrix::Zero(smoother.index().rows(), smoother.index().cols())),
        slopes(Matrix::Zero(smoother.cells().count, values.cols() * values.cols())),
        noise(slopes) {}

  Terms terms() && { return stored_terms(std::move(values), std::move(slopes), std::move(noise)); }

  Matrix values, slopes, noise;
};

// Adds G R[t], where `instruments` has a d x q matrix G for each cell and `fits` are those of t.
void add_regression(const Smoother& smoother, const Matrix& instruments, const LocalFits& fits,
                    const Matrix& residuals, Candidate& score) {
  const Index d = smoother.index().cols(), q = residuals.cols();
  for (Index cell = 0; cell < fits.anchors(); ++cell) {
    const double* slopes = fits.slopes(cell).data();
    for (Index k = 0; k < d * d; ++k) {
      for (Index j = 0; j < q; ++j) {
        score.slopes(cell, k) += instruments(cell, k / d * q + j) * slopes[k % d * q + j];
      }
    }
  }
  for_row_blocks(residuals.rows(), 2 * d * q, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const double *instrument = &instruments(smoother.cells()[i], 0), *row = &residuals(i, 0);
      for (Index a = 0; a < d; ++a, instrument += q) {
        double sum = 0;
        for (Index j = 0; j < q; ++j) sum += instrument[j] * row[j];
        score.values(i, a) += sum;
      }
    }
  });
}

// psi = G V^-1 R[t], for the slopes G of the responses t and their local covariance V.
Candidate density_score(const Smoother& smoother, const Matrix& responses, bool covariance) {
  const Curves curves(smoother, responses, covariance);
  const Matrix instruments = curves.wide.weighted_slopes(smoother.cell_weights());
  Candidate score(smoother);
  add_regression(smoother, instruments, curves.sharp, curves.residuals, score);
  // tr(V^-1 cov R[t]) is the number of responses, less whatever V holds of bias and of its floor.
  const Index d = score.values.cols();
  double information = 1e-300;
  for (Index a = 0; a < d; ++a)
    information += score.slopes.col(a * d + a).dot(smoother.cell_weights());
  const double ratio = smoother.weights().dot(score.values.rowwise().squaredNorm()) / information;
  score.noise = curves.slope_noise() * static_cast<double>(responses.cols()) *
                (covariance ? std::min(std::abs(ratio), 1.0) : std::abs(ratio));
  return score;
}

class MeanScore : public EstimatingFunction {
 public:
  explicit MeanScore(bool as_mave) : as_mave_(as_mave) {}

  Terms terms(const Rows& rows, const Smoother& smoother, const Matrix& basis) const override {
    Curves curves(smoother, rows.responses);
    Candidate score(smoother);
    std::optional<LocalFits> own;
    if (as_mave_) {
      const Index d = basis.cols();
      own = smoother.fit(rows.responses);
      // As in MAVE, the residuals lose their own local fit, which is mostly the link's bias.
      const Matrix first = smoother.residuals(*own, rows.responses);
      curves.residuals = smoother.residuals(smoother.fit(first), first);
      score.noise =
          (2 * slope_overlap(1, d) - slope_overlap(2, d)) * smoother.slope_covariances(*own);
    } else {
      curves.centre_again();
      score.noise = curves.slope_noise();
    }
    const Vector variances = curves.variances();
    const Vector weights =
        as_mave_ ? Vector::Ones(variances.size()) : steadying_weights(smoother, variances);
    const Matrix slopes = (own ? *own : curves.wide).weighted_slopes(smoother.cell_weights());
    add_regression(smoother, weights.asDiagonal() * slopes, curves.sharp, curves.residuals, score);
    score.noise = weights.cwiseProduct(variances).asDiagonal() * score.noise;
    return std::move(score).terms();
  }

 private:
  bool as_mave_;
};

// The location score -f'/f of standardised noise, as a combination of a few rational functions.
class NoiseScore {
 public:
  // That of normal noise, but for its far tails.
  NoiseScore() = default;

  // Score matching: E(b' + b f'/f) = 0 for every b, so f itself is not needed.
  NoiseScore(const Vector& noise, const Vector& weights) {
    const Index n = noise.size();
    Matrix values(n, size), derivatives(n, size);
    for (Index i = 0; i < n; ++i) {
      for (Index k = 0; k < size; ++k) {
        const Point point = function(k, noise[i]);
        values(i, k) = point.value;
        derivatives(i, k) = point.derivative;
      }
    }
    const Vector shares = weights / weights.sum();
    values.rowwise() -= (shares.transpose() * values).eval();
    Matrix covariance = product(values.transpose(), shares.asDiagonal() * values, {true});
    covariance.diagonal().array() += 1e-4 * covariance.diagonal().array() + 1e-12;
    const Matrix whitener = inverse_cholesky(covariance, Vector::Zero(size)).whitener;
    values = product(values, whitener);
    derivatives = product(derivatives, whitener);
    Vector fitted = derivatives.transpose() * shares;
    // What the other functions add to the first is shrunk by its own noise, as by James and Stein.
    const Index more = fitted.size() - 1;
    const Vector score = values * fitted;
    const Matrix errors = (derivatives - score.asDiagonal() * values).rightCols(more);
    const double chance = shares.dot(errors.rowwise().squaredNorm()) / weights.sum();
    fitted.tail(more) *= std::max(0.0, 1 - 2 * chance / (fitted.tail(more).squaredNorm() + 1e-300));
    const Vector chosen = whitener * fitted;
    std::copy_n(chosen.data(), size, coefficients_.begin());
  }

  struct Point {
    double value, derivative;
  };

  Point operator()(double e) const {
    Point sum{0, 0};
    for (Index k = 0; k < size; ++k) {
      const double coefficient = coefficients_.data()[k];
      if (coefficient == 0) continue;
      const Point point = function(k, e);
      sum.value += coefficient * point.value;
      sum.derivative += coefficient * point.derivative;
    }
    return sum;
  }

 private:
  static constexpr Index size = 5, odd = 3;

  // e is in units of its mean size.
  static Point function(Index k, double e) {
    constexpr std::array<double, size> sharpness{1 / 60.0, 1 / 5.0, 1 / 0.6, 1 / 5.0, 1 / 0.8};
    const double c = sharpness.data()[k], damping = 1 / (1 + c * e * e);
    if (k < odd) return {e * damping, (2 * damping - 1) * damping};
    return {damping, -2 * c * e * damping * damping};
  }

  std::array<double, size> coefficients_{0.7, 0, 0, 0, 0};
};

// For psi = G(u) R[b(e)], where e = (y - m(u)) / s(u) and `columns` holds b, b' and e b' from
// `first` on. The mean of b(e) moves with m and s, and by its own slope if the model is wrong.
void add_standardised(const Smoother& smoother, const Matrix& instruments, const LocalFits& fits,
                      const Matrix& residuals, Index first, const Matrix& mean_slopes,
                      const Matrix& scale_slopes, Candidate& score) {
  const Index d = instruments.cols();
  for (Index cell = 0; cell < fits.anchors(); ++cell) {
    for (Index b = 0; b < d; ++b) {
      const double slope = fits.slopes(cell)(b, first) +
                           fits.mean(cell, first + 1) * mean_slopes(cell, b) +
                           fits.mean(cell, first + 2) * scale_slopes(cell, b);
      for (Index a = 0; a < d; ++a) score.slopes(cell, a * d + b) += instruments(cell, a) * slope;
    }
  }
  for (Index i = 0; i < residuals.rows(); ++i) {
    const double* instrument = &instruments(smoother.cells()[i], 0);
    for (Index a = 0; a < d; ++a) score.values(i, a) += instrument[a] * residuals(i, first);
  }
}

// The two scores of y = m(u) + s(u) e.
class LocationScaleModel {
 public:
  LocationScaleModel(const Rows& rows, const Smoother& smoother, const Matrix& basis, Index column,
                     bool normal)
      : column_(column) {
    const Subsample few(rows, choosing_rows, 0);
    const Matrix index = few->index(basis), y = few->location.col(column);
    mean_stretch_ = 0.85 * best_stretch(*few, index, y, 1).array().pow(0.85);
    const Matrix all = rows.location.col(column);
    const Smoother of_mean = stretched(smoother, mean_stretch_, mean_adaptivity);
    const Vector residuals = of_mean.leave_one_out_residuals(all, rows.units);
    const Index count = index.rows();
    const Vector some =
        count < rows.size() ? residuals(spread_rows(rows.size(), count, 0)).eval() : residuals;
    scale_stretch_ = best_stretch(*few, index, log_sizes(some, few->weights), 2);
    if (normal) return;
    const LogScale scale(stretched(smoother, scale_stretch_, curve_adaptivity), residuals);
    shape_ = NoiseScore(residuals.array() * (-scale.at_rows.array()).exp(), rows.weights);
  }

  std::array<Candidate, 2> scores(const Rows& rows, const Smoother& smoother) const {
    const Index n = rows.size(), d = smoother.index().cols();
    const Matrix y = rows.location.col(column_);
    const Smoother of_mean = stretched(smoother, mean_stretch_, mean_adaptivity);
    const Curves mean(of_mean, y);
    const Vector residuals =
        mean.residuals.col(0).cwiseQuotient(of_mean.outside_shares(mean.sharp));
    const LogScale scale(stretched(smoother, scale_stretch_, curve_adaptivity), residuals);

    const Vector noise = mean.residuals.col(0).array() * (-scale.at_rows.array()).exp();
    Matrix columns(n, 6);
    for_row_blocks(n, 60, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        const double e = noise[i];
        const NoiseScore::Point b = shape_(e);
        const double bent = b.value + e * b.derivative;  // the derivative of the scale score e b
        const std::array<double, 6> row{b.value,     b.derivative, e * b.derivative,
                                        e * b.value, bent,         e * bent};
        std::copy(row.begin(), row.end(), &columns(i, 0));
      }
    });
    const Smoother wide = smoother.widened(2);
    const LocalFits fits = wide.fit(columns);
    const Matrix centred = wide.residuals(fits, columns);
    const Vector inverse = (-scale.at_anchors.array()).exp();
    Matrix steady(inverse.size(), d), sharp(inverse.size(), d);
    for (Index cell = 0; cell < inverse.size(); ++cell) {
      for (Index a = 0; a < d; ++a) {
        steady(cell, a) = inverse[cell] * mean.wide.slopes(cell)(a, 0);
        sharp(cell, a) = inverse[cell] * mean.sharp.slopes(cell)(a, 0);
      }
    }
    std::array<Candidate, 2> both{smoother, smoother};
    add_standardised(smoother, steady, fits, centred, 0, sharp, scale.slopes, both[0]);
    add_standardised(smoother, scale.slopes, fits, centred, 3, sharp, scale.slopes, both[1]);
    const Vector means = columns.transpose() * rows.weights / rows.weights.sum();
    const double variance = rows.weights.dot(noise.cwiseAbs2()) / rows.weights.sum();
    both[0].noise = variance * means[1] * mean.slope_noise();
    both[1].noise = means[5] * scale.noise;
    return both;
  }

 private:
  Index column_;
  Vector mean_stretch_, scale_stretch_;
  NoiseScore shape_;
};

// The x >= 0 that minimises x'Cx - 2 b'x, by coordinate descent.
Vector nonnegative_solution(const Matrix& c, const Vector& b) {
  Vector x = Vector::Zero(b.size());
  for (int sweep = 0; sweep < 200; ++sweep) {
    for (Index k = 0; k < x.size(); ++k) {
      if (c(k, k) > 0) x[k] = std::max(0.0, x[k] + (b[k] - c.row(k).dot(x)) / c(k, k));
    }
  }
  return x;
}

class CentralScore : public EstimatingFunction {
 public:
  explicit CentralScore(WorkingModel model) : normal_(model != WorkingModel::estimated) {}

  // E(psi s) is the slope of psi, so s can be projected on the candidates without knowing it.
  void adapt(const Rows& all, const IndexFit& fit) override {
    const Subsample rows(all, adapting_rows, 0);
    const Index d = fit.basis.cols();
    const Matrix index = rows->index(fit.basis);
    const Vector bandwidth = reference_bandwidth(index, rows->weights).cwiseProduct(fit.stretch);
    const RowCells cells =
        cell_tree_for(index, rows->weights, bandwidth, d == 1 ? 4 : 1).assign(index);
    const Smoother smoother(index, rows->weights, cells, bandwidth, curve_adaptivity);
    density_stretch_ = 1.2 * fit.best_stretch.array().pow(0.7);
    models_.clear();
    for (Index column = 0; column < (normal_ ? 1 : rows->location.cols()); ++column) {
      models_.emplace_back(*rows, smoother, fit.basis, column, normal_);
    }
    const Index count = 1 + 2 * length(models_);
    shares_ = Matrix::Ones(count, d);
    if (normal_) shares_.row(0).setZero();
    if (normal_ || count == 1) return;

    std::vector<Candidate> candidates;
    each_candidate(*rows, smoother,
                   [&](Index, Candidate& one) { candidates.push_back(std::move(one)); });
    for (Index a = 0; a < d; ++a) {
      Matrix values(rows->size(), count);
      Vector slopes(count);
      for (Index k = 0; k < count; ++k) {
        const Candidate& one = candidates[static_cast<std::size_t>(k)];
        values.col(k) = one.values.col(a);
        slopes[k] =
            smoother.cell_weights().dot(one.slopes.col(a * d + a) - 1.5 * one.noise.col(a * d + a));
      }
      Matrix joint = product(values.transpose(), rows->weights.asDiagonal() * values, {true});
      joint.diagonal() *= 1 + 0.02;  // shares the weight among candidates that nearly agree
      Vector shares = nonnegative_solution(joint, slopes);
      const Vector parts = shares.cwiseProduct(slopes);
      for (Index k = 0; k < count; ++k) {
        if (!(parts[k] > 0.01 * parts.sum())) shares[k] = 0;
      }
      if (!(shares.sum() > 0)) shares = Vector::Unit(count, 0);
      shares_.col(a) = shares;
    }
  }

  Terms terms(const Rows& rows, const Smoother& smoother, const Matrix& basis) const override {
    const Index d = basis.cols();
    Candidate mixed(smoother);
    each_candidate(rows, smoother, [&](Index k, const Candidate& one) {
      for (Index a = 0; a < d; ++a) {
        mixed.values.col(a) += shares_(k, a) * one.values.col(a);
        mixed.slopes.middleCols(a * d, d) += shares_(k, a) * one.slopes.middleCols(a * d, d);
        mixed.noise.middleCols(a * d, d) += shares_(k, a) * one.noise.middleCols(a * d, d);
      }
    });
    return std::move(mixed).terms();
  }

 private:
  // Visits those that have a share.
  void each_candidate(const Rows& rows, const Smoother& smoother,
                      const std::function<void(Index, Candidate&)>& visit) const {
    if (shares_.row(0).sum() > 0) {
      Candidate score = density_score(stretched(smoother, density_stretch_, rows.adaptivity()),
                                      rows.responses, rows.local_covariance);
      visit(0, score);
    }
    Index k = 1;
    for (const LocationScaleModel& model : models_) {
      if (shares_.middleRows(k, 2).sum() > 0) {
        std::array<Candidate, 2> both = model.scores(rows, smoother);
        visit(k, both[0]);
        visit(k + 1, both[1]);
      }
      k += 2;
    }
  }

  bool normal_;
  Vector density_stretch_;
  std::vector<LocationScaleModel> models_;
  Matrix shares_;  // of each candidate in each axis's score
};

// psi = (log s)' R[e^2 / s^2], which is centred whenever E(e^2 | x) is a function of the index.
class VarianceScore : public EstimatingFunction {
 public:
  void adapt(const Rows& all, const IndexFit& fit) override {
    const Subsample rows(all, choosing_rows, 0);
    stretch_ = best_stretch(*rows, rows->index(fit.basis),
                            log_sizes(rows->location.col(0), rows->weights), 1.4);
  }

  Terms terms(const Rows& rows, const Smoother& smoother, const Matrix&) const override {
    const LogScale scale(stretched(smoother, stretch_, curve_adaptivity), rows.location.col(0));
    Matrix columns = Matrix::Zero(rows.size(), 3);
    // The squares are bounded, by a limit that grows with the rows, so that no single one rules.
    const double limit = 2 * std::sqrt(rows.weights.sum());
    for (Index i = 0; i < rows.size(); ++i) {
      const double e = rows.location(i, 0) * std::exp(-scale.at_rows[i]);
      const double damping = 1 / (1 + e * e / limit);
      columns(i, 0) = e * e * damping;
      columns(i, 2) = 2 * columns(i, 0) * damping;
    }
    const LocalFits fits = smoother.fit(columns);
    Candidate score(smoother);
    add_standardised(smoother, scale.slopes, fits, smoother.residuals(fits, columns), 0,
                     scale.slopes, scale.slopes, score);
    score.noise = rows.weights.dot(columns.col(2)) / rows.weights.sum() * scale.noise;
    return std::move(score).terms();
  }

 private:
  Vector stretch_;
};

}  // namespace

FunctionPointer mean_score(bool as_mave) { return std::make_unique<MeanScore>(as_mave); }

FunctionPointer central_score(WorkingModel model) { return std::make_unique<CentralScore>(model); }

FunctionPointer variance_score() { return std::make_unique<VarianceScore>(); }

}  // namespace suffice
