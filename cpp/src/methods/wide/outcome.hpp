// Functions of y to regress on X, whether y holds numbers, labels or censored times.
//
// The distribution of a censored time is Kaplan and Meier's, and a censored row gets a function's
// mean over the later times. Each matrix has a row for each row of X, times its root.
#pragma once

#include <string>
#include <vector>

#include "base/sample.hpp"
#include "linalg/matrix.hpp"
#include "suffice/slicing.hpp"

namespace suffice {

// Centred, orthonormal functions of y.
struct Scores {
  Matrix values;
  bool ordered = true;    // the first is monotone in y, and the later ones are ever less smooth
  bool sketched = false;  // they are a few random contrasts among very many classes
};

// y's columns, centred, over their standard deviations; zeros for one that is constant.
struct StandardResponse {
  Matrix values;
  Vector mean, scale;
};

StandardResponse standard_response(const Sample& sample);

class Outcome {
 public:
  // Throws unless y is one column that varies, or censored.
  Outcome(const Sample& sample, bool censored, std::string method);

  bool labelled() const { return !sample_.classes.empty(); }
  bool censored() const { return censored_; }
  // The rows by rising y, and then those of weight 0.
  const std::vector<Index>& order() const { return order_; }
  // Among the distinct values of y: the position of a row's, or the first after a censored time.
  Index value_of(Index row) const { return value_of_[row]; }
  Index distinct() const { return length(values_); }

  // The expected mid-rank, from 0 to 1, without the roots.
  Vector mid_ranks() const;

  Scores ranks() const;
  // They span the indicators of the slices. If each value has its own slice, the values are taken
  // for codes of classes, and their order is ignored. Very many classes get a sketch, with room for
  // this many directions, so that the cost does not grow with their square.
  Scores slices(const Slicing& slicing, Index directions = automatic) const;
  // Cubic splines in the ranks; or slices, if y holds labels or few values.
  Scores splines(Index knots, Index directions) const;

  // The coordinates of some columns on the unit indicators of the classes: a row for each class.
  Matrix class_sums(const Matrix& values) const;
  // The scores that span the class means of some columns.
  Scores class_means(const Matrix& values) const;
  double share(Index value) const { return shares_[value]; }

  // Throws unless these scores can give n_components directions.
  void require_directions(Index n_components, const Scores& scores) const;

 private:
  void weigh_lifetimes();
  Matrix at_rows(const Matrix& at_values) const;
  Scores scores_of(const Matrix& at_values, bool ordered) const;

  const Sample& sample_;
  bool censored_;
  std::string method_;
  std::vector<Index> order_, value_of_;
  std::vector<double> values_, shares_;
};

}  // namespace suffice
