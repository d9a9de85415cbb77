// Confining a network to its most important directions.
#pragma once

#include <vector>

#include "methods/network/problem.hpp"

namespace suffice {

// Some columns with curves, and some linear combinations of the other columns.
struct InputSpan {
  std::vector<const CurveTable::Curve*> curves;
  Matrix directions;  // the table's columns x scores
};

// What the outputs of some networks on one table owe to each direction. The measure is the mean
// outer product of their gradients, with each curve taken as a line plus a remainder.
class InputImportance {
 public:
  InputImportance(const NetworkProblem& problem, const WeightedRows& rows,
                  const std::vector<const NetworkWeights*>& networks);

  // The span of d dimensions that keeps the most.
  InputSpan leading(Index d) const;

 private:
  void add(const NetworkProblem& problem, const NetworkWeights& network, double share);
  // The factor without the columns of the first `count` curves, and the covariance of its scores.
  std::pair<Matrix, Matrix> linear_part(Index count) const;

  WeightedRows rows_;
  Vector roots_;   // of the rows' shares
  Matrix z_;       // the rows, centred and multiplied by those
  Matrix factor_;  // factor factor' is the outer product of the linear parts' gradients
  Matrix scores_;  // z factor
  std::vector<std::pair<double, const CurveTable::Curve*>> remainders_;  // the greatest first
  Index most_scores_ = 0;
};

// The network of this shape and basis that is nearest to `network` on these rows. Curves that both
// have are kept, and the other features are replaced by their regression on the new scores.
NetworkWeights transferred(const NetworkProblem& problem, const WeightedRows& rows,
                           const NetworkWeights& network, NetworkShape shape, const Matrix& basis);

// That, for a span of the network's own table.
NetworkWeights confined(const NetworkProblem& problem, const WeightedRows& rows,
                        const NetworkWeights& network, const InputSpan& span);

// The mean outer product of the gradients in the curves' columns and then in the table's columns,
// all in their own units.
Matrix gradient_outer_product(const NetworkProblem& problem, const NetworkWeights& network);

}  // namespace suffice
