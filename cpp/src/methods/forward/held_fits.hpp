// The estimating equation of MAVE and its relatives on many rows, with the local fits of a sample.
//
// The equation sum_i psi_i (z_i - E(z | u_i))' = 0 is insensitive to errors in either local fit,
// since only their product enters. With the fits held, a step is one pass over X where it lies.
#pragma once

#include "methods/forward/problem.hpp"
#include "methods/forward/responses.hpp"
#include "methods/forward/step.hpp"

namespace suffice {

class HeldFits {
 public:
  // The local fits of the problem's rows along `basis`. The problem must outlive them.
  HeldFits(const ForwardProblem& problem, const Matrix& basis, const Vector& bandwidth);
  HeldFits(const HeldFits&) = delete;

  // d x d, for each row.
  Matrix information() const { return information_ / weights_.sum(); }

  struct Pass {
    NewtonStep step;  // its size is in standard errors of the estimate on the rows of the fits
    Vector mean;      // of X
  };
  // From `basis`, on the `listed` rows of a sample with the problem's columns and kind of y.
  Pass pass(const Sample& sample, const Listing& listed, const Matrix& basis) const;

 private:
  const Whitening& whitening_;
  const Vector& weights_;
  ResponseCoder coder_;
  Matrix index_;
  CellTree tree_;
  RowCells cells_;
  Smoother smoother_;
  Score score_;
  Matrix centres_, information_;
  std::optional<StepSolver> solver_;
  double noise_ = 0;
};

// Sets the responses of a problem.
using Aim = std::function<void(ForwardProblem&)>;

// The fit whose start and local fits come from an eighth of the rows, and whose steps are taken on
// all. There is none if the rows are too few for that, or if those local fits would cost accuracy.
std::optional<ForwardFit> fit_with_held_fits(const Data& data, const ForwardOptions& options,
                                             const std::string& method, const Aim& aim,
                                             const Context& context);

}  // namespace suffice
