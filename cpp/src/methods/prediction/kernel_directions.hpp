// Ordered directions from a kernel machine that learns its metric on all of X. It suits up to a few
// thousand rows, and any number of columns.
//
// Several starting metrics are each improved by the machine's own gradients, and held-out rows
// choose the start and the number of steps. The outer product of the last gradients orders the
// directions, so a smaller dimension is a truncation and a short refit.
#pragma once

#include <map>

#include "methods/prediction/held_out.hpp"
#include "methods/prediction/strategies.hpp"

namespace suffice {

struct KernelDirectionsOptions {
  Index max_components = 64;
  CrossValidation cv = {};
  std::vector<Fold> folds = {};  // ready made, in place of `cv`
  Index enough_rows = 400;       // only the first folds are used, until they have held out so many
  std::uint64_t seed = 0;
};

class KernelDirections {
 public:
  // For numbers or classes. Throws InsufficientData if no fold can be made, or X is constant.
  explicit KernelDirections(const Data& data, const KernelDirectionsOptions& options = {});

  // count() x p, in X's units. The scores (x - centre) directions' are uncorrelated, and have
  // variance 1.
  const Matrix& directions() const { return directions_; }
  const Vector& centre() const { return centre_; }
  const Vector& eigenvalues() const { return eigenvalues_; }  // of the outer product; they sum to 1
  Index count() const { return directions_.rows(); }

  // The folds that were used: each has its `number`, and the rows that it holds out as `test`.
  const std::vector<LinkFold>& folds() const { return held_.folds; }
  const std::vector<Index>& held_out_rows() const { return held_.positions; }  // fold after fold
  // For those rows: the means or calibrated probabilities from d >= 1 directions that never saw
  // them. The first call for a dimension costs a Cholesky factor for each fold.
  const Matrix& held_out(Index d);
  // d x p, of any scale: the directions of folds()[fold].
  Matrix directions_without(Index fold, Index d) const;

  // The link on `scores`, which are any invertible affine function of the first few directions'.
  FittedLink link(const MatrixView& scores);

 private:
  // A metric, and the outer product of the gradients that a machine has in its coordinates.
  struct Step {
    KernelMetric metric;
    Matrix products;
  };
  struct Path;
  struct Truncation {
    Matrix predictions;
    LinkMember calibration;
  };

  void choose_coordinates();
  std::vector<Path> starting_paths() const;
  Step next_step(const Path& path, const Step* last, const LinkRows& rows, const Matrix& test,
                 Matrix* values) const;
  void advance(Path& path) const;
  Path best_path() const;
  Step on_all_rows(const Path& path) const;
  void order(const Path& path);
  Truncation calibrated(Matrix values) const;
  KernelMetric truncated(const KernelMetric& ordered, const LinkRows& rows) const;
  LinkRows training_rows(const std::vector<double>& weights) const;
  Matrix in_units_of_x(const Matrix& map) const;

  KernelDirectionsOptions options_;
  LinkProblem problem_;  // its x holds the working coordinates
  Vector centre_, scale_;
  Matrix row_space_;  // p x rank, if X is wide: the coordinates are then standardised X times this
  HeldOutRows held_;
  LinkRows rows_;                   // all of them, with y as numbers
  std::vector<LinkRows> training_;  // the same for each fold
  Matrix whitener_;
  // Each with its coordinates in falling order of importance.
  KernelMetric ordered_;
  std::vector<KernelMetric> ordered_in_fold_;
  Matrix directions_;
  Vector eigenvalues_;
  std::map<Index, Truncation> truncations_;
};

}  // namespace suffice
