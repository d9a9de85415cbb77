// The value in which every method ends.
#pragma once

#include <cstddef>
#include <vector>

#include "suffice/context.hpp"
#include "suffice/view.hpp"

namespace suffice {

// For n_components: estimate the dimension from the data.
inline constexpr Index automatic = -1;

// A row-major matrix that owns its values.
struct Array {
  Index rows = 0, cols = 0;
  std::vector<double> values = {};

  double operator()(Index i, Index j) const {
    return values[static_cast<std::size_t>(i * cols + j)];
  }
  operator MatrixView() const { return {values.data(), rows, cols}; }
};

struct Status {
  bool converged = true;
  Index iterations = 0;  // 0 for a method in closed form
};

struct Reduction {
  std::vector<double> mean;  // p
  // n_components x p: unit rows in X's units. In each row the loading that is largest for
  // standardised columns is positive.
  Array components;
  // n_components x p: mean + scores * reconstruction is the best linear prediction of x.
  Array reconstruction;
  std::vector<double> scale;        // p: the standard deviations of X's columns
  std::vector<double> eigenvalues;  // by falling magnitude
  Index dimension = 0;              // as asked for or estimated; components has at least one row
  Index rank = 0;                   // of the covariance of X
  Status status;
  // n_components: scores are divided by these, so that they have unit variance on the training
  // rows. If there are none, scores are left as they are.
  std::vector<double> score_scale = {};

  // The components, each over its score_scale: the scores are (x - mean) score_map()'.
  Array score_map() const;
};

// Writes (x - mean) * components' to `scores`, row-major. A row's scores have the same bits alone
// and in any batch. Throws InvalidArgument for a value that is not finite.
void transform(const MatrixView& x, const MatrixView& mean, const MatrixView& components,
               double* scores, const Context& context = {});

// The reduction's scores.
Array transform(const MatrixView& x, const Reduction& reduction, const Context& context = {});

}  // namespace suffice
