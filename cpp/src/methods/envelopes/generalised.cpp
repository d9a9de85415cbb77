// Envelopes of the predictors in logistic, Poisson and Cox regression (Cook & Zhang 2015): maximise
//
//   L = the regression's log likelihood on G x - n/2 (log|G S G'| + log|G inverse(S) G'| + log|S|).
//
// The search runs on a quadratic expansion of the first term, which needs no rows. Only its best
// finds are taken to the exact maximum.
#include <algorithm>
#include <cmath>
#include <limits>

#include "engines/white_rows.hpp"
#include "linalg/bases.hpp"
#include "linalg/graded.hpp"
#include "linalg/product.hpp"
#include "methods/envelopes/likelihood.hpp"
#include "methods/envelopes/problem.hpp"
#include "methods/envelopes/search.hpp"

namespace suffice {
namespace {

constexpr double prior_deviation = 2.5;
constexpr int most_expansions = 5;

Whitening checked_whitening(const Sample& sample, const EnvelopeOptions& options) {
  check_response(sample, options);
  return whiten(sample, name_of(options));
}

class GeneralisedProblem final : public EnvelopeProblem {
 public:
  GeneralisedProblem(const Sample& sample, const EnvelopeOptions& options)
      : model_(options.model),
        size_(sample.mass.size()),
        whitening_(checked_whitening(sample, options)),
        frame_(whitening_, Matrix::Identity(whitening_.rank(), whitening_.rank()), options.scale,
               "X"),
        covariances_(frame_.deviations.asDiagonal(), frame_.deviations),
        likelihood_(sample, options, size_ / sample.mass.weight),
        lead_(likelihood_.intercepts()),
        design_(side_by_side(Matrix::Ones(sample.mass.count, lead_),
                             WhiteRows(sample, whitening_, likelihood_.rows()).z)) {
    null_.coefficients = Vector::Zero(design_.cols());
    if (lead_) null_.coefficients(0) = likelihood_.null_intercept();
    null_.value = likelihood_.value(design_ * null_.coefficients);
    ordinary_ = likelihood_.maximise(design_, null_.coefficients, 0);
    if (!ordinary_.finite) {
      ridge_ = 1 / (prior_deviation * prior_deviation);
      ordinary_ = likelihood_.maximise(design_, null_.coefficients, ridge_);
    }
    search_.emplace(expanded(ordinary_.coefficients), size_);
  }

  const Whitening& enveloped() const override { return whitening_; }
  const PrincipalFrame& frame() const override { return frame_; }

  SplitOptimum trivial(bool full) const override {
    const Index m = frame_.size();
    return {SplitSpace::of(Matrix::Identity(m, m), full ? m : 0),
            -2 * (full ? ordinary_ : null_).value / size_};
  }

  SplitOptimum grow(const SplitOptimum& previous) const override {
    const SplitOptimum best = exact(search_->grow(previous.split)[0].split, rough());
    if (best.value <= previous.value && trusted(best)) return best;
    const EnvelopeObjective nearby = expanded(within(previous.split.basis, null_).coefficients);
    const std::vector<SplitSpace> starts = nearby.larger(previous.split, 1);
    const SplitOptimum nested = starts.empty() ? best : exact(starts[0], rough());
    return nested.value < best.value ? nested : best;
  }

  std::vector<SplitOptimum> widen(const SplitOptimum& fit) const override {
    std::vector<SplitOptimum> found{fit};
    const auto take = [&](const EnvelopeSearch& search) {
      const double before = found[0].value;
      for (const SplitOptimum& each : search.widen(found[0].split)) {
        found.push_back(exact(each.split, {rough().tolerance, before}));
      }
      keep_distinct(found);
      return found[0].value < before - rough().tolerance;
    };
    take(*search_);
    for (int count = 0; count < most_expansions && !trusted(found[0]); ++count) {
      if (!take({expanded(within(found[0].split.basis, null_).coefficients), size_})) break;
    }
    return found;
  }

  SplitOptimum polish(const SplitOptimum& fit) const override { return exact(fit.split, {}); }

  double log_likelihood(const SplitOptimum& fit) const override {
    return -size_ / 2 * (fit.value + whitening_.log_determinant());
  }

  double parameters(Index dimension) const override {
    return static_cast<double>(lead_ + dimension + frame_.size() * (frame_.size() + 1) / 2);
  }

  LinearPredictor predictor(const SplitSpace& split) const override {
    const Vector fitted = within(split.basis, ordinary_).coefficients;
    const Vector slopes = whitening_.map() * fitted.tail(frame_.size());
    const Link link = model_ == EnvelopeModel::logistic  ? Link::logistic
                      : model_ == EnvelopeModel::poisson ? Link::exponential
                                                         : Link::identity;
    return {link, to_std(whitening_.mean()), to_array(slopes.transpose()), {lead_ ? fitted(0) : 0}};
  }

  // The covariance of X informs on the slopes outside the envelope, as a prior would: along the
  // immaterial axis j, with the variance sum_i eta_i^2 / information_ij.
  CoefficientErrors errors(const SplitSpace& split) const override {
    const Index m = frame_.size(), p = whitening_.map().rows();
    const double freedom = std::numeric_limits<double>::infinity();
    if (split.dimension() == 0) return {Matrix::Zero(1, p), Matrix::Zero(1, p), freedom};
    const Vector fitted = within(split.basis, ordinary_).coefficients;
    Matrix basis = split.basis, complement = split.complement;
    const Vector own = frame_.align(basis), immaterial = frame_.align(complement);
    const Vector eta = basis * (frame_.inverse_root.transpose() * fitted.tail(m));
    // Coordinates along the axes, scaled to the variance 1, keep the information well scaled.
    Matrix axes(m, m);
    axes << own.cwiseSqrt().cwiseInverse().asDiagonal() * basis,
        immaterial.cwiseSqrt().cwiseInverse().asDiagonal() * complement;
    axes = product(axes, frame_.root);
    Matrix prior = Matrix::Zero(m, m);
    for (Index j = 0; j < immaterial.size(); ++j) {
      double variance = 1e-100;
      for (Index i = 0; i < own.size(); ++i) {
        variance += eta(i) * eta(i) * immaterial(j) / covariance_information(own(i), immaterial(j));
      }
      prior(own.size() + j, own.size() + j) = 1 / std::sqrt(variance);
    }
    const Matrix root =
        RowFactor(side_by_side(product(axes, quadratic(fitted).factor), prior)).inverse_lower();
    const Matrix spread = product(root, product(axes, whitening_.map().transpose()));
    const Matrix errors = spread.colwise().norm() / std::sqrt(size_);
    return {errors, errors, freedom};
  }

  void describe(const SplitSpace& split, EnvelopeFit& fit) const override {
    fit.separated = ridge_ > 0;
    if (model_ != EnvelopeModel::cox) return;
    likelihood_.baseline_hazard(design_ * within(split.basis, ordinary_).coefficients,
                                fit.event_times, fit.cumulative_hazard);
  }

 private:
  // The exact objective. Each fit starts from the last.
  class Profile final : public CurvedObjective {
   public:
    explicit Profile(const GeneralisedProblem& problem)
        : problem_(problem), last_(problem.ordinary_) {}

    double value(const Matrix& basis) const override {
      last_ = problem_.within(basis, last_);
      return problem_.covariances_.value(basis) - 2 * last_.value / problem_.size_;
    }
    // The optimiser expands only where it has just taken the value.
    Expansion expand(SplitSpace& split) const override {
      return problem_.expanded(last_.coefficients).expand(split);
    }

   private:
    const GeneralisedProblem& problem_;
    mutable Maximum last_;
  };

  NewtonOptions rough() const { return {std::max(1e-3 / size_, 1e-11)}; }

  SplitOptimum exact(const SplitSpace& start, const NewtonOptions& options) const {
    return minimise_by_newton(Profile(*this), start, options);
  }

  // Whether the expansion about the ordinary fit still gives this likelihood, to a small error.
  bool trusted(const SplitOptimum& fit) const {
    const double expected =
        search_->objective().value(fit.split.basis) - 2 * ordinary_.value / size_;
    return size_ / 2 * std::abs(fit.value - expected) < 0.05;
  }

  // The maximum with slopes in a subspace, starting near `from`. Coefficients are those of design_.
  Maximum within(const Matrix& basis, const Maximum& from) const {
    const Index k = basis.rows(), m = frame_.size();
    if (k == 0 || k == m) return k == 0 ? null_ : ordinary_;
    Matrix map = Matrix::Zero(lead_ + m, lead_ + k);
    map.topLeftCorner(lead_, lead_).setOnes();
    map.bottomRightCorner(m, k) = RowFactor(product(basis, frame_.root)).orthonormal.transpose();
    const Matrix design = product(design_, map);
    Maximum best = likelihood_.maximise(design, map.transpose() * from.coefficients, ridge_);
    if (!best.finite)
      best = likelihood_.maximise(design, map.transpose() * null_.coefficients, ridge_);
    best.coefficients = Vector(map * best.coefficients);
    return best;
  }

  // -2 / n times the log likelihood, to second order about these coefficients and with the
  // intercept at its best, is |target - factor' slopes|^2 and a constant.
  LeastSquaresTerm quadratic(const Vector& coefficients) const {
    const Index m = frame_.size();
    const Derivatives at = likelihood_.derivatives(design_, coefficients, ridge_);
    Matrix information = at.information.bottomRightCorner(m, m);
    Vector score = at.score.tail(m);
    if (lead_) {
      const Vector shares = at.information.col(0).tail(m) / at.information(0, 0);
      information -= at.information(0, 0) * shares.lazyProduct(shares.transpose());
      score -= at.score(0) * shares;
    }
    const Axes axes = principal_axes(information / size_);
    const Vector roots = axes.values.cwiseMax(1e-15 * axes.values(0)).cwiseSqrt();
    const Matrix factor = axes.vectors * roots.asDiagonal();
    return {factor, factor.transpose() * coefficients.tail(m) +
                        (axes.vectors.transpose() * score).cwiseQuotient(roots) / size_};
  }

  EnvelopeObjective expanded(const Vector& coefficients) const {
    LeastSquaresTerm term = quadratic(coefficients);
    term.factor = product(frame_.root, term.factor);
    return {frame_.deviations.asDiagonal(), frame_.deviations, std::move(term)};
  }

  EnvelopeModel model_;
  double size_;
  Whitening whitening_;
  PrincipalFrame frame_;
  EnvelopeObjective covariances_;
  OutcomeLikelihood likelihood_;
  Index lead_;     // the number of intercepts
  Matrix design_;  // their column, and the whitened rows
  double ridge_ = 0;
  Maximum null_, ordinary_;
  std::optional<EnvelopeSearch> search_;
};

}  // namespace

std::unique_ptr<EnvelopeProblem> generalised_problem(const Sample& sample,
                                                     const EnvelopeOptions& options) {
  return std::make_unique<GeneralisedProblem>(sample, options);
}

}  // namespace suffice
