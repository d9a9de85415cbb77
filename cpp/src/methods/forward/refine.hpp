// Iterates Gauss-Newton steps from a start to the root of the estimating equation.
#pragma once

#include <functional>
#include <optional>

#include "engines/cells.hpp"
#include "methods/forward/rows.hpp"

namespace suffice {

// A basis on the whitened scale, with what the next stage of a fit needs to know about it.
struct IndexFit {
  explicit IndexFit(const Matrix& start);

  Matrix basis;         // p x d, orthonormal
  Vector stretch;       // each axis's bandwidth over the reference rule
  Vector best_stretch;  // the same for the bandwidth that predicts best
  Vector bandwidth;     // as last used
  Matrix information;   // d x d, per row: the mean outer product of the link's gradients
  Vector spectrum;      // set by a method that has fixed the axes itself, with its eigenvalues
  double error = 0;     // standard error of the least certain direction, in radians
  Index iterations = 0;
  bool converged = false;
};

struct RefineOptions {
  Index max_iterations = 50;
  double tolerance = 0.05;     // on a step, in standard errors of the estimate
  double resolution = 1;       // of the cells
  double bandwidth = 0;        // for every axis; 0 takes the reference rule times the fit's stretch
  bool location_scale = true;  // mix in that score, if the sample has a location
  bool recentre = false;       // as in regression_score; the kernel then has one width throughout
  Matrix excluded;             // orthonormal directions that the basis stays clear of
};

// Lengthens steps that keep their direction, since noise in the fitted slopes inflates the normal
// matrix, and shortens those that reverse it. Each reversal also lowers the longest allowed, so the
// iteration settles even though rows hop between cells.
class StepLength {
 public:
  // The multiple of `step` to take. Their inner product with `gradient` compares steps.
  double next(const Matrix& step, const Matrix& gradient);

 private:
  Matrix previous_;
  double previous_size_ = 0;
  double length_ = 1, longest_ = 2.5;
};

// The cells of an iteration. Their tree is kept while the basis stays close, since a new one would
// jolt the estimate. Rows are always assigned afresh: stale cells would act as a second index.
class HeldCells {
 public:
  // Renews the tree and fit.bandwidth if the basis has moved, and returns whether it had.
  bool update(const Rows& sample, const Matrix& index, double bandwidth, double resolution,
              IndexFit& fit);
  const RowCells& operator*() const { return cells_; }

 private:
  std::optional<CellTree> tree_;
  RowCells cells_;
  Matrix basis_;
};

// A Gauss-Newton step from the present basis.
struct NewtonStep {
  Matrix step, gradient;  // d x p
  double size = 0;        // in squared standard errors of the estimate, for each free value
  bool restart = false;   // the equation has changed, so earlier steps say nothing of its length
};

// Moves fit.basis by the steps of propose(iteration), counted from 0, until one is negligible.
void gauss_newton(const std::function<NewtonStep(Index)>& propose, const RefineOptions& options,
                  IndexFit& fit);

// Those steps for the score of the sample's responses.
void refine(const Rows& sample, const RefineOptions& options, IndexFit& fit);

// Sets fit.information without moving the basis.
void measure_information(const Rows& sample, IndexFit& fit);

// Rotates the basis within its span so that the information is diagonal and falling.
void to_principal_axes(IndexFit& fit);

// Rotates to principal axes and sets each one's stretch from the leave-one-out loss.
void tune_bandwidth(const Rows& sample, IndexFit& fit);

// How well the local fits on an index predict each row when it is left out.
struct RowLosses {
  Vector losses;
  Vector support;  // from 1 down to 0 for a row so isolated that it would fit itself
};

RowLosses row_losses(const Rows& sample, const Matrix& basis, const Vector& bandwidth,
                     double resolution = 1);

// Each row's weighted fall in loss. Rows that either fit can only extrapolate to count for little.
inline Vector row_gains(const Rows& sample, const RowLosses& before, const RowLosses& after) {
  return sample.weights.array() * before.support.array().min(after.support.array()) *
         (before.losses - after.losses).array();
}

// Their sum in standard errors.
double standard_gain(const Rows& sample, const RowLosses& before, const RowLosses& after);

// How much worse the responses are predicted along `basis` than along `other`, in standard errors.
double loss_excess(const Rows& sample, const Matrix& basis, const Matrix& other);

}  // namespace suffice
