#include "methods/semiparametric/gmm.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/kronecker.hpp"
#include "linalg/product.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

constexpr double undetermined = 0.7;  // the standard error of such a direction, in radians
constexpr Index most_joint_moments = 600;
// A guard: where a correction would divide by less, the row or direction is all but undetermined.
constexpr double least_share = 0.3;

using MatrixMap = Eigen::Map<Matrix>;

// W with W W' the inverse, once the diagonal has grown by a share of itself and by a constant.
Matrix ridged_whitener(Matrix symmetric, double share, double constant) {
  symmetric.diagonal().array() += share * symmetric.diagonal().array() + constant;
  return inverse_cholesky(symmetric, Vector::Zero(symmetric.rows())).whitener;
}

// Row i is scales[i] times the Kronecker product of the two rows i.
Matrix row_products(const Matrix& left, const ConstMatrixRef& right, const double* scales) {
  const Index width = right.cols();
  Matrix result(left.rows(), left.cols() * width);
  for (Index i = 0; i < left.rows(); ++i) {
    const double* __restrict row = right.data() + i * right.outerStride();
    double* __restrict out = &result(i, 0);
    for (Index k = 0; k < left.cols(); ++k, out += width) {
      const double factor = scales[i] * left(i, k);
      for (Index j = 0; j < width; ++j) out[j] = factor * row[j];
    }
  }
  return result;
}

// The equation at one basis. It cannot move, since the smoother and the terms refer to its parts.
class Evaluation {
 public:
  // `complement` is the last one, which the new one then follows smoothly, or is empty.
  Evaluation(const System& system, const RefineOptions& options, HeldCells& cells, IndexFit& fit,
             const Matrix& complement);
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;

  Index terms() const { return terms_.slopes.cols() / d_; }
  Index instruments() const { return factor().cols(); }
  Index moment_count() const { return terms() * instruments(); }
  Index free_count() const { return d_ * complement.cols(); }

  // The moments of one observation at each of some rows, times the root of how many the row holds.
  // Their psi is the residual from local fits without that observation. Given a turn C for each
  // row, it is that at the basis B - Q C.
  Matrix observations(Index begin, Index end, const Matrix& turns = {}) const;
  // Of one observation, at each row.
  double root_count(Index row) const {
    return system_.counts.size() > 0 ? std::sqrt(system_.counts[row]) : 1;
  }
  // The part of the moments' covariance that the fit hides, as its two Kronecker factors.
  std::pair<Matrix, Matrix> hidden_noise() const;
  // The d x d share of the Jacobian that is noise; `normal` is J'WJ.
  Matrix noise_share(const Matrix& normal) const;

  const Matrix& factor() const { return factor_.size() > 0 ? factor_ : centred(); }

  Matrix complement;
  Matrix moments;                           // one column
  Matrix jacobian;                          // moments x free values
  Matrix term_scatter, instrument_scatter;  // their product estimates the moments' covariance

 private:
  const Matrix& centred() const { return centred_.size() > 0 ? centred_ : residuals_; }
  void sum_moments();
  void sum_jacobian();

  const System& system_;
  Index d_;
  Matrix index_;
  std::optional<Smoother> smoother_;
  Terms terms_;
  Matrix residuals_;  // r
  Matrix centred_;    // R[a], unless that is r
  Matrix factor_;     // a, if it is not to be centred
  Vector weights_, spreads_;
};

Evaluation::Evaluation(const System& system, const RefineOptions& options, HeldCells& cells,
                       IndexFit& fit, const Matrix& last)
    : system_(system), d_(fit.basis.cols()), index_(system.rows.index(fit.basis)) {
  const Rows& rows = system.rows;
  const Index n = rows.size(), free = rows.features() - d_;
  complement = orthonormal_in_order(
                   side_by_side(fit.basis, last.size() > 0 ? last : Matrix::Zero(d_ + free, free)))
                   .rightCols(free);
  // A line needs few cells, so they can be fine. A plane needs no more than 2,000.
  const double of_plane = std::min(1.0, 2000 / static_cast<double>(cell_budget(n)));
  cells.update(rows, index_, options.bandwidth, d_ == 1 ? 4 : d_ == 2 ? of_plane : 1, fit);
  const Smoother& smoother =
      smoother_.emplace(index_, rows.weights, *cells, fit.bandwidth, system.adaptivity);
  terms_ = system.function.terms(rows, smoother, fit.basis);

  residuals_ = rows.index(complement);
  const LocalFits fits = smoother.fit(residuals_);
  if (!system.centre_instruments) {
    factor_ = system.instruments.size() > 0 ? system.instruments : residuals_;
  }
  residuals_ = smoother.residuals(fits, residuals_);
  if (system.instruments.size() > 0) {
    centred_ = smoother.residuals(smoother.fit(system.instruments), system.instruments);
  }
  const auto size = [](Index count) { return static_cast<double>(count); };
  require_memory(size(moment_count()) * size(free_count()) * 6, "The Jacobian of the equation");
  weights_.resize(n);
  spreads_ = smoother.outside_shares(fits);
  for_row_blocks(n, 30, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      weights_[i] = rows.weights[i] * smoother.reliability(i, d_);
      const double root = root_count(i), own = (1 - spreads_[i]) / (root * root);
      spreads_[i] = weights_[i] / (root * std::max(1 - own, least_share));
    }
  });
  sum_moments();
  sum_jacobian();
}

void Evaluation::sum_moments() {
  const Index count = terms(), width = instruments(), n = index_.rows();
  // One product gives the moments and both scatters: [w psi, s^2 psi, w a]' [a, psi].
  const Matrix sums = sum_row_blocks(
      n, (count + width) * (count + width) / 4, count + width, 2 * count + width,
      [&](Index begin, Index end, Matrix& total) {
        const Index size = end - begin;
        const Matrix psi = terms_.rows(begin, end);
        const auto a = factor().middleRows(begin, size);
        const Matrix weighted = weights_.segment(begin, size).asDiagonal() * a;
        const Matrix scaled = spreads_.segment(begin, size).asDiagonal() * psi;
        add_product(total.topLeftCorner(count, width), psi.transpose(), weighted);
        add_product(total.block(0, width, count, count), scaled.transpose(), scaled, 1, {true});
        add_product(total.bottomLeftCorner(width, width), a.transpose(), weighted, 1, {true});
      });
  moments = sums.topLeftCorner(count, width);
  moments.resize(count * width, 1);
  term_scatter = sums.block(0, width, count, count);
  instrument_scatter = sums.bottomLeftCorner(width, width) / weights_.sum();
  mirror_upper(term_scatter);
  mirror_upper(instrument_scatter);
}

// Rows of one cell share D, so they are summed first.
void Evaluation::sum_jacobian() {
  const RowCells& cells = smoother_->cells();
  const Index n = index_.rows(), width = instruments(), free = complement.cols();
  const Index height = terms_.slopes.cols();
  std::vector<Index> next(cells.count + 1, 0), order(n);
  for (Index i = 0; i < n; ++i) ++next[cells[i] + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  for (Index i = 0; i < n; ++i) order[next[cells[i]]++] = i;

  const Index cost = width * free * (1 + height * cells.count / n) / 4 + 40;
  const Matrix sums =
      sum_row_blocks(n, cost, height, width * free, [&](Index begin, Index end, Matrix& total) {
        const Index size = end - begin, *rows = order.data() + begin;
        const Index first_cell = cells[rows[0]], held = cells[rows[size - 1]] - first_cell + 1;
        Matrix left(size, width), right(size, free);
        for (Index k = 0; k < size; ++k) {
          left.row(k) = weights_[rows[k]] * centred().row(rows[k]);
          right.row(k) = residuals_.row(rows[k]);
        }
        Matrix scatters = Matrix::Zero(held, width * free);
        for (Index k = 0, stop = 0; k < size; k = stop) {
          const Index cell = cells[rows[k]];
          while (stop < size && cells[rows[stop]] == cell) ++stop;
          add_product(MatrixMap(&scatters(cell - first_cell, 0), width, free),
                      left.middleRows(k, stop - k).transpose(), right.middleRows(k, stop - k));
        }
        add_product(total, terms_.slopes.middleRows(first_cell, held).transpose(), scatters);
      });
  jacobian.resize(moment_count(), free_count());
  for (Index k = 0; k < height; ++k) {
    jacobian.block(k / d_ * width, k % d_ * free, width, free) =
        Eigen::Map<const Matrix>(&sums(k, 0), width, free);
  }
}

Matrix Evaluation::observations(Index begin, Index end, const Matrix& turns) const {
  Matrix psi = terms_.rows(begin, end);
  const Index free = complement.cols();
  for (Index i = 0; i < turns.rows(); ++i) {
    // psi + D C r
    const double* slopes = &terms_.slopes(smoother_->cells()[begin + i], 0);
    for (Index a = 0; a < d_; ++a) {
      const double move = turns.row(i).segment(a * free, free).dot(residuals_.row(begin + i));
      for (Index k = 0; k < psi.cols(); ++k) psi(i, k) += slopes[k * d_ + a] * move;
    }
  }
  return row_products(psi, factor().middleRows(begin, end - begin), &spreads_[begin]);
}

// The fit absorbs the share h of the variance of a row of leverage h, and all of it for a category
// with one row, where even a jackknife sees no error. That share is taken from the row's neighbours
// along the index: sum w^2 h var(psi | u) (x) a a'.
std::pair<Matrix, Matrix> Evaluation::hidden_noise() const {
  const Index n = index_.rows(), width = instruments();
  Matrix sizes(n, 1);
  for_row_blocks(n, 4 * terms(), [&](Index begin, Index end) {
    sizes.middleRows(begin, end - begin) = terms_.rows(begin, end).rowwise().squaredNorm();
  });
  const Matrix local = smoother_->local_means(sizes);
  const double total = weights_.sum();
  const Matrix whitener = ridged_whitener(instrument_scatter, 0, 1e-12);
  Matrix of_instruments =
      sum_row_blocks(n, width * width / 4, width, width, [&](Index begin, Index end, Matrix& sum) {
        Matrix a = factor().middleRows(begin, end - begin);
        const Matrix white = product(a, whitener);
        for (Index i = begin; i < end; ++i) {
          const double root = root_count(i), weight = weights_[i] / (root * root);
          const double leverage = weight * white.row(i - begin).squaredNorm() / total;
          a.row(i - begin) *= weight * root * std::sqrt(leverage * local(smoother_->cells()[i], 0));
        }
        add_product(sum, a.transpose(), a, 1, {true});
      });
  mirror_upper(of_instruments);
  return {term_scatter / (term_scatter.trace() + 1e-300), of_instruments};
}

Matrix Evaluation::noise_share(const Matrix& normal) const {
  const Index free = complement.cols();
  Vector masses = Vector::Zero(smoother_->cells().count);
  double squares = 0, repeated = 0;
  for (Index i = 0; i < index_.rows(); ++i) {
    const double weight = weights_[i], root = root_count(i);
    masses[smoother_->cells()[i]] += weight * residuals_.row(i).squaredNorm();
    squares += weight * weight;
    repeated += weight * weight / (root * root);
  }
  Matrix information(d_, d_), noise(d_, d_);
  if (terms_.noise.size() > 0) {
    MatrixMap(information.data(), 1, d_ * d_) = masses.transpose() * terms_.slopes;
    MatrixMap(noise.data(), 1, d_ * d_) = masses.transpose() * terms_.noise;
    noise *= repeated / squares;
  } else {
    // GMM weights each spare moment by its estimated slope, whose noise then counts as signal.
    // The slope is an average derivative, whose variance is that of the moment times the Fisher
    // information of the index's density: 1 for a normal index (Newey & Windmeijer 2009).
    for (Index k = 0; k < d_ * d_; ++k) {
      information.data()[k] = normal.block(k / d_ * free, k % d_ * free, free, free).trace();
    }
    const auto spare = static_cast<double>(std::max<Index>(moment_count() - free_count(), 0));
    noise.setIdentity();
    noise *= spare / static_cast<double>(free) * masses.sum() / weights_.sum();
  }
  return product(small_inverse(information), noise);
}

// L with L L' the GMM weight. The first step takes the two factors of a moment as independent.
class Weighting {
 public:
  Weighting(const Evaluation& at, bool own_instruments)
      : of_terms_(ridged_whitener(at.term_scatter, 1e-3, 1e-200)),
        // Functions of the index among a caller's a leave nothing but smoothing error.
        of_instruments_(ridged_whitener(at.instrument_scatter, 0, own_instruments ? 0.02 : 1e-4)) {}

  // The second step: the moments' own covariance, shrunk towards the first step's by how many rows
  // there are for each moment.
  void add_second_step(const Evaluation& at, const Vector& weights) {
    const Index count = at.moment_count(), n = weights.size();
    if (count <= at.free_count() || count > most_joint_moments) return;
    const Index stride = 1 + n / std::max<Index>(400 * count, 10000), run = 64;
    const Index runs = (n + run * stride - 1) / (run * stride);
    Matrix joint = sum_row_blocks(
        runs, run * count * count / 16, count, count, [&](Index begin, Index end, Matrix& total) {
          for (Index k = begin; k < end; ++k) {
            const Index first = k * run * stride;
            const Matrix rows = at.observations(first, std::min(first + run, n));
            add_product(total, rows.transpose(), rows, 1, {true});
          }
        });
    mirror_upper(joint);
    joint = apply(apply(joint).transpose()) * static_cast<double>(stride);
    const double used = weights.sum() / static_cast<double>(stride);
    const double prior = 30 * static_cast<double>(count), share = prior / (prior + used);
    const double typical = joint.trace() / static_cast<double>(joint.rows());
    if (!(typical > 0)) return;
    joint_ = ridged_whitener((1 - share) * joint, 0, share * typical);
    if (n < 200 * count) own_share_ = 1 - share;
  }

  bool has_second_step() const { return joint_.size() > 0; }

  // With this matrix, |moments' it|^2 is the part of its own weight that a row has taken away.
  // Empty if that is negligible.
  Matrix own_part() const {
    if (own_share_ == 0) return {};
    return apply_back(std::sqrt(own_share_) * Matrix::Identity(joint_.cols(), joint_.cols()));
  }

  // L' columns and L columns.
  Matrix apply(const Matrix& columns) const {
    const Matrix first =
        kronecker_times(of_terms_.transpose(), of_instruments_.transpose(), columns);
    return joint_.size() > 0 ? product(joint_.transpose(), first) : first;
  }
  Matrix apply_back(const Matrix& columns) const {
    return kronecker_times(of_terms_, of_instruments_,
                           joint_.size() > 0 ? product(joint_, columns) : columns);
  }

 private:
  Matrix of_terms_, of_instruments_, joint_;
  double own_share_ = 0;
};

// The weighted least squares problem of one step. Its ridge is a prior of one radian on each free
// value, which holds a direction that the equation says nothing about.
struct Newton {
  Newton(const Evaluation& at, const Weighting& weighting)
      : design(weighting.apply(at.jacobian)), normal(gram(design)) {
    const Matrix whitener = ridged_whitener(normal, 2e-6, 1);
    inverse = gram(Matrix(whitener.transpose()));
    gradient = product(design.transpose(), weighting.apply(at.moments));
    step = product(inverse, gradient);
  }

  // In squared standard errors, for each free value.
  double step_size() const {
    return step.col(0).dot(gradient.col(0)) / static_cast<double>(step.rows());
  }

  Matrix design, normal, inverse, gradient, step;
};

// Each row's share in the step. Leaving its unit out would move the root back by that much.
class Influences {
 public:
  Influences(const Evaluation& at, const Weighting& weighting, const Newton& newton)
      : at_(at),
        map_(weighting.apply_back(product(newton.design, newton.inverse))),
        own_(weighting.own_part()) {}

  // A row for each independent unit. Given those rows as `turns`, each unit's moments are instead
  // taken at the root without it, which makes them the jackknife's.
  Matrix of_units(const Rows& sample, const Matrix& turns = {}) const {
    const Units units = sample.independent_units();
    Matrix rows(sample.size(), map_.cols());
    for_row_blocks(sample.size(), row_cost(), [&](Index begin, Index end) {
      Matrix own(turns.size() > 0 ? end - begin : 0, map_.cols());
      for (Index i = 0; i < own.rows(); ++i) own.row(i) = turns.row(units.labels()[begin + i]);
      rows.middleRows(begin, end - begin) = of(begin, end, own);
    });
    return sample.units.empty() ? rows : to_matrix(Units({}, sample.units).sums(rows));
  }

  // The sum over the units of the squared move of the root when each is left out.
  Matrix jackknife(const Rows& sample) const {
    if (!sample.units.empty()) return gram(of_units(sample, of_units(sample)));
    const Index count = map_.cols();
    Matrix covariance = sum_row_blocks(sample.size(), 2 * row_cost(), count, count,
                                       [&](Index begin, Index end, Matrix& total) {
                                         Matrix turns = of(begin, end, {});
                                         for (Index i = begin; i < end; ++i)
                                           turns.row(i - begin) /= at_.root_count(i);
                                         const Matrix rows = of(begin, end, turns);
                                         add_product(total, rows.transpose(), rows, 1, {true});
                                       });
    mirror_upper(covariance);
    return covariance;
  }

  Matrix hidden_covariance() const {
    const auto [of_terms, of_instruments] = at_.hidden_noise();
    return product(map_.transpose(), kronecker_times(of_terms, of_instruments, map_));
  }

 private:
  Index row_cost() const { return (map_.size() + own_.size()) / 8; }

  Matrix of(Index begin, Index end, const Matrix& turns) const {
    const Matrix moments = at_.observations(begin, end, turns);
    Matrix rows = product(moments, map_);
    if (own_.size() == 0) return rows;
    // A weight made from the other rows gives W m / (1 - m'W m), by Sherman and Morrison.
    const Matrix white = product(turns.size() > 0 ? at_.observations(begin, end) : moments, own_);
    for (Index i = 0; i < rows.rows(); ++i) {
      const double root = at_.root_count(begin + i);
      rows.row(i) /= std::max(1 - white.row(i).squaredNorm() / (root * root), least_share);
    }
    return rows;
  }

  const Evaluation& at_;
  Matrix map_, own_;
};

// (I - share)^-1, with the share first scaled down if it comes close to the whole.
Matrix noise_correction(Matrix share) {
  const Matrix identity = Matrix::Identity(share.rows(), share.cols());
  if (!share.allFinite()) return identity;
  Matrix power = share;
  for (int squarings = 0; squarings < 3; ++squarings) power = product(power, power);
  const double largest = std::pow(std::abs(power.trace()), 0.125);
  share /= std::max(1.0, largest / (1 - least_share));
  const Matrix correction = small_inverse(identity - share);
  return correction.allFinite() ? correction : identity;
}

void set_covariance(const Evaluation& at, const Weighting& weighting, const Newton& newton,
                    const Rows& sample, Root& root) {
  const Index count = at.free_count(), free = at.complement.cols(), d = count / free;
  const Influences influences(at, weighting, newton);
  Matrix covariance = influences.jackknife(sample) + gram(newton.inverse);
  const Matrix correction = noise_correction(at.noise_share(newton.normal));
  covariance = kronecker_sandwich(correction, Matrix::Identity(free, free), covariance);

  Matrix angles(d, d);
  for (Index k = 0; k < d * d; ++k) {
    angles.data()[k] = covariance.block(k / d * free, k % d * free, free, free).trace();
  }
  root.fit.error =
      angles.allFinite() ? std::sqrt(std::abs(principal_axes(angles, 1).values[0])) : 1;
  root.singular = !(root.fit.error < undetermined);
  // Added last, since doubt about a rare category leaves the index of the other rows determined.
  root.covariance = covariance + influences.hidden_covariance();
  root.complement = at.complement;
}

Weighting both_steps(const System& system, const Evaluation& at) {
  Weighting weighting(at, system.instruments.size() > 0);
  weighting.add_second_step(at, system.rows.weights);
  return weighting;
}

}  // namespace

Matrix small_inverse(const Matrix& square) { return square.partialPivLu().inverse(); }

Root solve_equation(const System& system, IndexFit start, const RefineOptions& options) {
  Root root{std::move(start), {}, {}};
  const Index d = root.fit.basis.cols(), free = system.rows.features() - d;
  HeldCells cells;
  std::optional<Evaluation> at;
  std::optional<Weighting> weighting;
  std::optional<Newton> newton;
  bool second_step = false;
  const auto propose = [&](Index iteration) -> NewtonStep {
    root.complement = at.emplace(system, options, cells, root.fit, root.complement).complement;
    if (!second_step) weighting.emplace(*at, system.instruments.size() > 0);
    newton.emplace(*at, *weighting);
    // The second step's weights need no more than a root to within a few standard errors.
    const bool begins = !second_step && (newton->step_size() < 4 || iteration >= 9);
    if (begins) {
      second_step = true;
      weighting->add_second_step(*at, system.rows.weights);
      newton.emplace(*at, *weighting);
    }
    const auto in_z = [&](Matrix& values) {
      return product(MatrixMap(values.data(), d, free), Matrix(root.complement.transpose()));
    };
    return {in_z(newton->step), in_z(newton->gradient),
            second_step ? newton->step_size() : std::numeric_limits<double>::infinity(), begins};
  };
  gauss_newton(propose, options, root.fit);
  set_covariance(*at, *weighting, *newton, system.rows, root);
  return root;
}

Root sandwich_at(const System& system, IndexFit fit, const RefineOptions& options) {
  Root root{std::move(fit), {}, {}};
  HeldCells cells;
  const Evaluation at(system, options, cells, root.fit, {});
  const Weighting weighting = both_steps(system, at);
  set_covariance(at, weighting, Newton(at, weighting), system.rows, root);
  return root;
}

Matrix influences_at(const System& system, IndexFit fit, const RefineOptions& options) {
  HeldCells cells;
  const Evaluation at(system, options, cells, fit, {});
  const Weighting weighting = both_steps(system, at);
  Matrix result = Influences(at, weighting, Newton(at, weighting)).of_units(system.rows);
  for (Index i = 0; i < result.rows(); ++i) result.row(i) /= at.root_count(i);
  return result;
}

}  // namespace suffice
