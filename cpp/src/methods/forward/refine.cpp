#include "methods/forward/refine.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "engines/bandwidth.hpp"
#include "linalg/bases.hpp"
#include "methods/forward/step.hpp"

namespace suffice {
namespace {

constexpr double largest_turn = 0.6;    // of one direction in one step, as a tangent
constexpr double smallest_step = 1e-7;  // the rounding of the whitened rows

// Sandwich standard error of the least certain direction, taking cov(z | u) as the identity.
double largest_error(const Matrix& information, const Matrix& variance, Index free) {
  const Axes axes = principal_axes(information);
  const Vector spread = (axes.vectors.transpose() * variance * axes.vectors).diagonal();
  const Vector sensitivity = axes.values.cwiseMax(1e-100);
  return std::sqrt(static_cast<double>(free) *
                   spread.cwiseQuotient(sensitivity.cwiseAbs2()).maxCoeff());
}

}  // namespace

IndexFit::IndexFit(const Matrix& start)
    : basis(nearest_orthonormal(start)),
      stretch(Vector::Ones(start.cols())),
      best_stretch(stretch),
      information(Matrix::Identity(start.cols(), start.cols())) {}

double StepLength::next(const Matrix& step, const Matrix& gradient) {
  if (previous_size_ > 0) {
    const double ratio = previous_.cwiseProduct(gradient).sum() / previous_size_;
    if (ratio < -0.2) longest_ *= 0.7;
    length_ = std::min(length_ / std::clamp(1 - ratio, 0.4, 3.0), longest_);
  }
  previous_ = step;
  previous_size_ = step.cwiseProduct(gradient).sum();
  return length_;
}

bool HeldCells::update(const Rows& sample, const Matrix& index, double bandwidth, double resolution,
                       IndexFit& fit) {
  const bool renew = !tree_ || ((fit.basis - basis_).colwise().norm().transpose().array() >
                                0.25 * fit.bandwidth.array().min(1))
                                   .any();
  if (renew) {
    fit.bandwidth = reference_bandwidth(index, sample.weights).cwiseProduct(fit.stretch);
    if (bandwidth > 0) fit.bandwidth.setConstant(bandwidth);
    tree_ = cell_tree_for(index, sample.weights, fit.bandwidth, resolution);
    basis_ = fit.basis;
  }
  cells_ = tree_->assign(index);
  if (!renew) cells_.drop_empty();
  return renew;
}

void gauss_newton(const std::function<NewtonStep(Index)>& propose, const RefineOptions& options,
                  IndexFit& fit) {
  StepLength length;
  fit.converged = false;
  for (Index iteration = 0; iteration < options.max_iterations && !fit.converged; ++iteration) {
    ++fit.iterations;
    auto [step, gradient, size, restart] = propose(iteration);
    if (!step.allFinite()) return;
    if (restart) length = {};
    const double multiple = length.next(step, gradient);
    const double allowed = options.tolerance / std::min(multiple, 1.0);
    fit.converged = size <= allowed * allowed || step.norm() < smallest_step;
    step *= fit.converged ? std::min(multiple, 1.0) : multiple;
    for (auto turn : step.rowwise()) turn /= std::max(1.0, turn.norm() / largest_turn);
    fit.basis = nearest_orthonormal(fit.basis + step.transpose());
  }
}

void refine(const Rows& sample, const RefineOptions& options, IndexFit& fit) {
  const Index p = sample.features(), d = fit.basis.cols();
  const Index free = p - d - options.excluded.cols();
  const double rows = sample.weights.sum();
  HeldCells cells;
  std::optional<StepSolver> solver;
  Vector solved_for;
  double share = 0;
  const auto propose = [&](Index iteration) -> NewtonStep {
    const Matrix index = sample.index(fit.basis);
    const bool renew = cells.update(sample, index, options.bandwidth, options.resolution, fit);
    if (renew && options.location_scale && iteration < 5) share = -1;
    const Smoother smoother(index, sample.weights, *cells, fit.bandwidth,
                            options.recentre ? 0 : sample.adaptivity());
    const Score score = options.recentre ? regression_score(smoother, sample.responses, false, true)
                                         : mixed_score(sample, smoother, share);
    const Matrix information = total_information(smoother, score);
    fit.information = information / rows;
    if (free == 0) return {Matrix::Zero(d, p), Matrix::Zero(d, p)};

    // The normal matrix is kept too, unless the information has changed: it can grow many times
    // over as narrow noise comes into focus.
    const bool direct = d * p <= most_direct_unknowns;
    const bool refresh =
        direct &&
        (renew ||
         ((information.diagonal() - solved_for).array().abs() > 0.2 * solved_for.array()).any());
    const Matrix centres = smoother.local_means(sample.z);
    StepSums sums = step_sums(sample, smoother, centres, score, refresh);
    const Matrix held = side_by_side(fit.basis, options.excluded);
    if (refresh) {
      solver.emplace(std::move(sums.normal), information, rows, held);
      solved_for = information.diagonal();
    }
    const Matrix gradient = sums.gradient - (sums.gradient * held) * held.transpose();
    Matrix step = direct ? solver->solve(gradient)
                         : iterative_step(sample, smoother, centres, score, held, gradient);
    step -= (step * held) * held.transpose();

    fit.error = largest_error(information, sums.variance, free);
    return {step, gradient,
            step.cwiseProduct(gradient).sum() / step_noise(sums, information, free)};
  };
  gauss_newton(propose, options, fit);
}

void measure_information(const Rows& sample, IndexFit& fit) {
  const Matrix index = sample.index(fit.basis);
  const Vector bandwidth = reference_bandwidth(index, sample.weights);
  const RowCells cells = cell_tree_for(index, sample.weights, bandwidth).assign(index);
  const Smoother smoother(index, sample.weights, cells, bandwidth, sample.adaptivity());
  const Score score = regression_score(smoother, sample.responses, sample.local_covariance);
  fit.information = total_information(smoother, score) / sample.weights.sum();
}

void to_principal_axes(IndexFit& fit) {
  const Axes axes = principal_axes(fit.information);
  fit.basis = fit.basis * axes.vectors;
  fit.information = axes.values.cwiseMax(0).asDiagonal();
  // A new axis takes the mean width of the old ones that it is made of.
  const Matrix shares = axes.vectors.cwiseAbs2().transpose();
  fit.stretch = shares * fit.stretch;
  if (fit.bandwidth.size() > 0) fit.bandwidth = shares * fit.bandwidth;
}

void tune_bandwidth(const Rows& sample, IndexFit& fit) {
  to_principal_axes(fit);
  const Matrix index = sample.index(fit.basis);
  const Vector reference = reference_bandwidth(index, sample.weights);
  const Vector best = choose_bandwidth(index, sample.responses, sample.weights, reference,
                                       sample.adaptivity(), sample.units);
  fit.best_stretch = best.cwiseQuotient(reference);
  // The choice is noisy and is made for prediction, so it is taken only half of the way. A local
  // covariance needs more neighbours than a mean does.
  fit.stretch = (sample.local_covariance ? 1.3 : 1) * fit.best_stretch.cwiseSqrt();
}

RowLosses row_losses(const Rows& sample, const Matrix& basis, const Vector& bandwidth,
                     double resolution) {
  const Matrix index = sample.index(basis);
  const RowCells cells = cell_tree_for(index, sample.weights, bandwidth, resolution).assign(index);
  const Smoother smoother(index, sample.weights, cells, bandwidth, sample.adaptivity());
  const LeftOut left = smoother.leave_out(sample.responses, sample.units);
  return {tempered_losses(left.residuals), left.shares.array().square().square()};
}

double standard_gain(const Rows& sample, const RowLosses& before, const RowLosses& after) {
  const MeanEstimate gain =
      estimate_mean(sample.independent_units(),
                    to_std(row_gains(sample, before, after).cwiseQuotient(sample.weights)));
  return gain.mean / (gain.standard_error + 1e-300);
}

double loss_excess(const Rows& sample, const Matrix& basis, const Matrix& other) {
  const auto losses = [&](const Matrix& along) {
    return row_losses(sample, along, reference_bandwidth(sample.index(along), sample.weights));
  };
  return standard_gain(sample, losses(basis), losses(other));
}

}  // namespace suffice
