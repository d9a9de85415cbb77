// Linear links: ridge regression, and multinomial logistic regression.
#include <cmath>

#include "engines/quasi_newton.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/prediction/strategies.hpp"
#include "simd/mixture.hpp"

namespace suffice {
namespace {

// intercepts + ((x - centre) / scale) slopes.
LinkMember linear_member(const Scaling& of_x, const Matrix& slopes, const Vector& intercepts) {
  const Matrix coefficients = (of_x.scale.cwiseInverse().asDiagonal() * slopes).transpose();
  return {LinearLink{to_array(coefficients), to_std(intercepts - coefficients * of_x.centre)}};
}

LinkMember fit_ridge(const LinkRows& rows) {
  const Scaling of_x(rows.x, rows.weights), of_y(rows.y, rows.weights);
  const Vector roots = (rows.weights / rows.weights.mean()).cwiseSqrt();
  const Matrix x = roots.asDiagonal() * of_x.apply(rows.x);
  const Matrix y = roots.asDiagonal() * of_y.apply(rows.y), products = gram(x);
  const Matrix slopes =
      jittered(products, likeliest_ridge(products, x, y)).solve(product(x.transpose(), y));
  return linear_member(of_x, slopes * of_y.scale.asDiagonal(), of_y.centre);
}

// The weighted log loss of logits `x coefficients`, and its gradient with the value in a last row.
Matrix logistic_sums(const Matrix& x, const LinkRows& rows, const Vector& weights,
                     const Matrix& coefficients) {
  const Index k = x.cols(), q = coefficients.cols();
  // With many classes, the logits of only a few rows fit in the cache.
  const Index height = std::clamp<Index>(16'384 / q, 16, 256);
  return sum_row_blocks(
      x.rows(), q * (k + 20), k + 1, q, [&](Index begin, Index end, Matrix& sums) {
        for_each_block({begin, end}, height, [&](Range part) {
          Matrix block = x.middleRows(part.begin, part.size()),
                 terms = product(block, coefficients);
          for (Index r = 0, i = part.begin; i < part.end; ++r, ++i) {
            double& own = terms(r, static_cast<Index>(rows.y(i, 0)));
            const double logit = own;
            const auto [top, total] = SUFFICE_DISPATCH(exponentiate_logits)(&terms(r, 0), q);
            sums(k, 0) += weights[i] * (top + std::log(total) - logit);
            own -= total;
            block.row(r) *= weights[i] / total;
          }
          add_product(sums.topRows(k), block.transpose(), terms);
        });
      });
}

// It works on scores that are white within classes. There the linear discriminant, which is the
// start, has the class means for slopes, and a weak prior on the slopes is free of the scores'
// units.
LinkMember fit_logistic(const LinkRows& rows, Index q) {
  constexpr double prior_variance = 2.5 * 2.5;
  const Index n = rows.size(), d = rows.x.cols();
  const Vector weights = rows.weights * (rows.weights.sum() / rows.weights.squaredNorm());
  const double total = weights.sum();
  const Scaling of_x(rows.x, rows.weights);
  const Matrix z = of_x.apply(rows.x);
  Matrix means = Matrix::Zero(q, d);
  Vector counts = Vector::Constant(q, 1e-3);  // a class may be absent from a fold
  for (Index i = 0; i < n; ++i) {
    means.row(static_cast<Index>(rows.y(i, 0))) += weights[i] * z.row(i);
    counts[static_cast<Index>(rows.y(i, 0))] += weights[i];
  }
  means = counts.cwiseInverse().asDiagonal() * means;
  const Matrix within =
      gram(weights.cwiseSqrt().asDiagonal() * z) - gram(counts.cwiseSqrt().asDiagonal() * means);
  Matrix whitener = Matrix::Identity(d, d);
  // As if there were d more rows, with the scores' whole spread.
  jittered(within / total, static_cast<double>(d) / total).backward(whitener);
  Matrix x(n, d + 1), start(d + 1, q);
  x << product(z, whitener), Vector::Ones(n);
  const Matrix centres = product(means, whitener).transpose();
  start.topRows(d) = centres;
  start.row(d) = (counts / total).array().log().transpose() -
                 0.5 * start.topRows(d).colwise().squaredNorm().array();
  // A class's coefficients have a curvature in proportion to its rows. Its slopes turn about its
  // own mean, where they are nearly independent of its intercept.
  const Vector steps = ((counts.maxCoeff() + 1) / (counts.array() + 1)).sqrt();
  const auto coefficients_of = [&](const Vector& point) {
    Matrix move = Eigen::Map<const Matrix>(point.data(), d + 1, q) * steps.asDiagonal();
    move.row(d) -= move.topRows(d).cwiseProduct(centres).colwise().sum();
    return Matrix(start + move);
  };
  const auto objective = [&](const Vector& point, Vector& gradient) {
    const Matrix coefficients = coefficients_of(point);
    Matrix sums = logistic_sums(x, rows, weights, coefficients);
    sums.topRows(d) +=
        coefficients.topRows(d) / prior_variance - centres * sums.row(d).asDiagonal();
    gradient = Matrix(sums.topRows(d + 1) * steps.asDiagonal()).reshaped<Eigen::RowMajor>();
    return sums(d + 1, 0) + coefficients.topRows(d).squaredNorm() / (2 * prior_variance);
  };
  Vector point = Vector::Zero(start.size());
  const Index affordable = (Index{1} << 34) / (n * q * (d + 20));
  minimise(objective, point, {std::clamp<Index>(affordable, 10, 100), 1e-5 * total, 2});
  const Matrix coefficients = coefficients_of(point);
  return linear_member(of_x, product(whitener, coefficients.topRows(d)), coefficients.row(d));
}

}  // namespace

// It lowers (n - 1) log(y'y - y'x inverse(A) x'y) + log det(A / ridge), where A = x'x + ridge I.
double likeliest_ridge(const Matrix& products, const Matrix& x, const Matrix& y) {
  const Matrix sides = product(x.transpose(), y);
  const double size = std::max(products.trace(), 1.0), squares = y.squaredNorm();
  double best = size, least = HUGE_VAL;
  const auto consider = [&](double ridge) {
    Matrix a = products, explained = sides;
    a.diagonal().array() += ridge;
    const PositiveDefinite factor(std::move(a));
    if (!factor) return;
    factor.forward(explained);
    const double rest = std::max(squares - explained.squaredNorm(), 1e-13 * squares);
    const double value = static_cast<double>(x.rows() - 1) * std::log(rest) +
                         factor.log_determinant() - static_cast<double>(x.cols()) * std::log(ridge);
    if (value >= least) return;
    least = value;
    best = ridge;
  };
  for (int power = 2; power >= -14; power -= 2) consider(size * std::pow(10.0, power));
  for (const double factor : {10.0, 3.0}) {
    const double middle = best;
    consider(middle * factor);
    consider(middle / factor);
  }
  return best;
}

LinkStrategy linear_strategy() {
  return [](const LinkRows& rows, bool) { return fit_ridge(rows); };
}

LinkStrategy logistic_strategy(Index classes) {
  return [classes](const LinkRows& rows, bool) { return fit_logistic(rows, classes); };
}

}  // namespace suffice
