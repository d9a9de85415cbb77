// The responses that the smoother sees. Choosing them is what turns one engine into estimators of
// different subspaces: the mean subspace of enough functions of y is its central subspace.
//
// Each function takes the n x r values of y and sets the responses of `rows`, whose weights are
// set.
#pragma once

#include <optional>
#include <utility>

#include "base/parallel.hpp"
#include "linalg/scaling.hpp"
#include "methods/forward/rows.hpp"

namespace suffice {

// y itself.
void use_values(const Matrix& y, Rows& rows);

// The columns of y, if any, and every monomial of the residuals from degree 2 to `highest`. Central
// moments have the same subspace as raw ones, but the mean does not drown them.
void use_moments(const Matrix& y, const Matrix& residuals, Index highest, Rows& rows);

// An indicator for each distinct value of one column or, beyond 100, code_by_class_means().
void use_classes(const Matrix& y, Rows& rows);

// For rows with `classes`. Any functions of the class may serve as responses, and those that vary
// most with z are the class's own mean along the leading axes of such means. A row gets the mean of
// the other rows in its class. Rows that are `held_out` get that of `rows`, and add nothing to it.
void code_by_class_means(Rows& rows, Rows* held_out = nullptr);

// Functions of y that were not chosen by looking at z: the responses, or random codes of `classes`.
Matrix fixed_responses(const Rows& rows);

// Gaussian kernels in the scores of y's ranks. A y with few values is taken as classes.
void use_densities(const Matrix& y, Rows& rows);

// Indicators of y falling below each edge between slices. A y with few values is taken as classes.
void use_slices(const Matrix& y, Index n_slices, Rows& rows);

// Gives other rows the responses that `rows` have for their y: those of use_values(), or of any
// coding of one column.
class ResponseCoder {
 public:
  static bool takes(const Matrix& y, const Rows& rows) { return rows.scaled_y || y.cols() == 1; }
  ResponseCoder(const Matrix& y, const Rows& rows);

  // The responses and the location of a sample's rows, or of those at these places in `source`.
  std::pair<Matrix, Vector> operator()(const Sample& sample, Range rows, const Index* source) const;

 private:
  std::optional<Scaling> scaling_;
  // A y takes the responses of the next larger knot, and a location between those of two.
  std::vector<double> knots_;
  Matrix responses_;
  Vector location_;
};

// Rows that are not negative and sum to 1, whose inner products form a kernel in one column y:
// class indicators if `classes` or if y has few values, else overlapping bins of its ranks.
Matrix soft_classes(const Matrix& y, const Vector& weights, bool classes);

}  // namespace suffice
