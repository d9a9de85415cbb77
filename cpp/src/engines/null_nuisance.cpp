// Corrections to the null moments for what pHd estimates besides its kernel. They are of order
// p / n, but heavy tails in y and X make them matter.
#include "engines/null_rows.hpp"
#include "linalg/product.hpp"

namespace suffice {

// With residuals e = (I - H) noise, the statistic is a quadratic form in the noise, of the matrix
// (I - H) Q (I - H), where Q holds the inner products of v v' - I. Skewed scores make it much
// smaller than Q.
RegressionSums project_out_regression(const NullProblem& problem, const NullRows& rows, Index k) {
  const Products products(problem, k);
  const double n = problem.sample.mass.size();
  const Index size = rows.size();
  Matrix v = rows.scores;
  add_product(v, rows.leading.leftCols(k), problem.axes.topRows(k), -1);
  const Matrix v_t = v.transpose();
  const Values r = rows.radius.col(k), represented = rows.represented();
  const Values e = rows.values(*problem.second), q = products.quadratic(r, r, r);
  const Values kept = (1 - rows.scale * (1 + r) / n).max(0.05);  // 1 - leverage
  const Values mass = represented * rows.scale / n;
  const Values leaks = e.square() / kept, drawn = mass.square() * (1 - rows.chance) * q;

  // A residual holds noise leaked from other rows, and a sum over drawn rows has its own error.
  Matrix form = product(v, v_t);
  Values leaked(size), sampling(size);
  for (Index i = 0; i < size; ++i) {
    auto s = form.row(i).transpose().array();
    const double own = (1 + r(i)) * (1 + r(i)) * leaks(i) * (represented(i) - rows.copies(i) + 1);
    leaked(i) = ((1 + s).square() * leaks * represented).sum() - own;
    sampling(i) = (s.square() * drawn).sum() - r(i) * r(i) * drawn(i);
    s = products.quadratic(s, r(i), r);
  }
  leaked *= (rows.scale / n).square();
  // A drawn row stands for others in every sum but its own.
  const Vector own_share = 1 + mass * (1 - rows.chance) * r;
  const Matrix weighted = mass.matrix().asDiagonal() * v;
  const Matrix fitted = product(weighted.transpose(), form);
  form = own_share.asDiagonal() * form;
  add_product(form, v, fitted, -1);
  // The same on the right, where form * weighted is known from the rows already fitted.
  const Matrix refitted =
      own_share.asDiagonal() * fitted.transpose() - product(v, product(fitted, weighted));
  form = form * own_share.asDiagonal();
  add_product(form, refitted, v_t, -1);
  const Values diagonal = form.diagonal().array() - sampling;
  const Values noise_squares = (e.square() - leaked) / kept.square();
  const Vector spread = represented * e.square();
  // A row pairs with itself only as far as it stands for repeated rows.
  form.diagonal().array() *= ((rows.copies - 1).max(0) / represented).sqrt();
  double pairs = 0;
  for (Index i = 0; i < size; ++i) pairs += spread(i) * form.row(i).cwiseAbs2().dot(spread);
  return {(represented * (noise_squares * diagonal - e.square() * q)).sum(), pairs};
}

// With D = diag(y) and U the leading scores, the trailing block is V'(D - D U (U'D U)^-1 U'D) V,
// whose expected square is that of the middle matrix. The fitted v_i have meanwhile shrunk.
double fitting_factor(const NullProblem& problem, const NullRows& rows, Index k) {
  const Vector lead = problem.sample.mass.size() * problem.eigenvalues.head(k);
  if (k == 0 || !(lead.cwiseAbs().minCoeff() > 1e-12)) return 1;
  const Values y = rows.values(*problem.second), represented = rows.represented();
  const Matrix u = rows.leading.leftCols(k);
  const Matrix a = y.matrix().asDiagonal() * u * lead.cwiseInverse().asDiagonal();
  const Matrix counted = represented.matrix().asDiagonal() * a;
  const Values leverage = u.cwiseProduct(a).rowwise().sum();
  const Values excess = (represented - rows.copies) * leverage.square();  // from drawing rows
  const Values spread =
      1 - 2 * leverage - excess +
      product(u, product(counted.transpose(), a)).cwiseProduct(u).rowwise().sum().array();
  const Matrix b = product(counted.transpose(), Matrix(y.matrix().asDiagonal() * u));
  const Values squares = represented * y.square();
  const double actual = (squares * (1 - 2 * leverage - excess)).sum() + product(b, b).trace();
  const double predicted = (squares * spread.square()).sum();
  return predicted > 0 ? std::clamp(actual / predicted, 0.5, 4.0) : 1;
}

}  // namespace suffice
