#include "engines/frame.hpp"

#include <algorithm>

#include "linalg/product.hpp"

namespace suffice {
namespace {

void substitute(MatrixRef differences, const Substitution& step, double sign) {
  const Matrix change = product(differences, Matrix(step.terms.transpose()));
  for (Index k = 0; k < length(step.columns); ++k) {
    differences.col(step.columns[k]) += sign * change.col(k);
  }
}

}  // namespace

void Frame::enter(MatrixRef differences) const {
  for (const Substitution& step : substitutions) substitute(differences, step, 1);
}

void Frame::leave(MatrixRef differences) const {
  for (auto step = substitutions.rbegin(); step != substitutions.rend(); ++step) {
    substitute(differences, *step, -1);
  }
}

void Frame::express_in_x(MatrixRef functions) const {
  for (auto step = substitutions.rbegin(); step != substitutions.rend(); ++step) {
    const Matrix loadings = functions(Eigen::placeholders::all, step->columns);
    add_product(functions, loadings, step->terms);
  }
}

Vector Frame::propagate(Vector errors) const {
  for (const Substitution& step : substitutions) {
    for (Index k = 0; k < length(step.columns); ++k) {
      errors(step.columns[k]) += step.terms.row(k).cwiseAbs().dot(errors);
    }
  }
  return errors;
}

bool Frame::replaces(Index column) const {
  return std::any_of(substitutions.begin(), substitutions.end(), [&](const Substitution& step) {
    return std::count(step.columns.begin(), step.columns.end(), column) > 0;
  });
}

}  // namespace suffice
