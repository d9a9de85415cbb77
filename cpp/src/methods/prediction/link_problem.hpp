// What a link is to predict: the checked rows, and what follows from the kind of y.
#pragma once

#include "engines/kernel_ridge.hpp"
#include "suffice/prediction.hpp"

namespace suffice {

// With what y holds, and what a link's members estimate.
enum class LinkTarget {
  numbers,   // the responses; their means
  classes,   // a class's position; the probabilities
  counts,    // the count and its offset; the log rate
  survival,  // the time and the event; the log relative hazard
};

struct LinkProblem {
  // Throws InvalidArgument for data that does not suit the options.
  LinkProblem(const Data& data, const LinkOptions& options);
  LinkProblem(Matrix inputs, Matrix responses, Units of_rows);  // of numbers

  // The rows of positive weight, with copies merged. `inputs` has a row for each row of x.
  LinkRows rows(const Matrix& inputs, const std::vector<double>& weights) const;
  // Those rows as they are listed, at these weights.
  LinkRows listed(const std::vector<Index>& rows, const std::vector<double>& weights) const;

  // With a y that suits least squares: a column for each class, a rate, or a martingale residual.
  LinkRows as_numbers(LinkRows rows) const;

  // The loss of each of some rows, for values on the members' scale; and the weighted mean.
  Vector losses(const LinkRows& rows, const Matrix& values) const;
  double loss(const LinkRows& rows, const Matrix& values) const;
  double constant_loss(const LinkRows& rows) const;

  // A link with these members, and ranges that suit the rows. `rows.x` holds the scores.
  FittedLink link(std::vector<LinkMember> members, const LinkRows& rows) const;

  LinkTarget outcome = LinkTarget::numbers;
  Matrix x, y;
  Index outputs = 1;
  Units units;
  Vector scale;               // for numbers: of each response
  Vector shares;              // for classes
  std::vector<double> doubt;  // for classes, as in FittedLink

 private:
  void describe();
};

// The values of a member's function, before its transform.
Matrix function_values(const LinkMember& member, const Matrix& scores, Index outputs);

}  // namespace suffice
