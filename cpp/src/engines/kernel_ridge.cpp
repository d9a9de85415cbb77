#include "engines/kernel_ridge.hpp"

#include <map>

#include "engines/row_blocks.hpp"
#include "engines/subsets.hpp"
#include "linalg/product.hpp"
#include "simd/radial.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

constexpr Index panel = 240;  // rows whose kernel values are held at once
using Eigen::placeholders::all;

Matrix norm_sums(const Vector& of_rows, const Vector& of_cols) {
  Matrix sums(of_rows.size(), of_cols.size());
  for (Index i = 0; i < sums.rows(); ++i) sums.row(i) = of_cols.array() + of_rows[i];
  return sums;
}

// K + ridges. The ridges grow if rounding has left that without a factor.
PositiveDefinite factor_kernel(const Matrix& x, Smoothness smoothness, Vector ridges) {
  require_memory(3.0 * static_cast<double>(x.rows() * x.rows()), "The kernel link");
  for (double jitter = 10 * least_ridge; jitter < 1; jitter *= 10) {
    Matrix kernel = squared_distances(x);
    apply_kernel(smoothness, kernel);
    kernel.diagonal() += ridges;
    PositiveDefinite factor(std::move(kernel));
    if (factor) return factor;
    ridges.array() += jitter;
  }
  fail("The values are too large for double precision. Rescale X or y.");
}

}  // namespace

LinkRows LinkRows::take(const std::vector<Index>& rows) const {
  LinkRows part{x(rows, all), y(rows, all), weights(rows), {}};
  for (const Index row : rows) part.units.push_back(units[row]);
  return part;
}

std::vector<Index> first_of_each_unit(const std::vector<Index>& units,
                                      const std::vector<Index>& order) {
  std::vector<bool> seen(*std::max_element(units.begin(), units.end()) + 1);
  std::vector<Index> firsts;
  for (const Index row : order) {
    if (!seen[units[row]]) firsts.push_back(row);
    seen[units[row]] = true;
  }
  return firsts;
}

Matrix squared_distances(const ConstMatrixRef& a, const ConstMatrixRef& b) {
  Matrix distances = norm_sums(a.rowwise().squaredNorm(), b.rowwise().squaredNorm());
  add_product(distances, a, Matrix(b.transpose()), -2);
  return distances;
}

Matrix squared_distances(const ConstMatrixRef& a) {
  const Vector norms = a.rowwise().squaredNorm();
  Matrix distances = norm_sums(norms, norms);
  const bool half = a.cols() > 48;  // else a second half costs less to compute than to copy
  add_product(distances, a, Matrix(a.transpose()), -2, {half});
  if (half) mirror_upper(distances);
  distances.diagonal().setZero();
  return distances;
}

void apply_kernel(Smoothness smoothness, Matrix& distances, Matrix* slopes) {
  if (slopes) slopes->resizeLike(distances);
  const Index width = distances.cols();
  for_row_blocks(distances.rows(), 4 * width, [&](Index begin, Index end) {
    SUFFICE_DISPATCH(radial_values)
    (static_cast<int>(smoothness), distances.data() + begin * width,
     slopes ? slopes->data() + begin * width : nullptr, (end - begin) * width);
  });
}

Matrix intercept_free_inverse(const PositiveDefinite& a, double* total) {
  Matrix inverse = a.inverse();
  // Summing the rows of the inverse would cancel most of the digits.
  const Matrix u = a.solve(Matrix::Ones(inverse.rows(), 1));
  add_product(inverse, u, Matrix(u.transpose()), -1 / u.sum());
  if (total) *total = u.sum();
  return inverse;
}

// For the rows g of a unit, they are inverse(P(g, g)) a(g).
Matrix leave_out_residuals(const LinkRows& rows, Smoothness smoothness, double ridge) {
  const Matrix p =
      intercept_free_inverse(factor_kernel(rows.x, smoothness, row_ridges(rows.weights, ridge)));
  Matrix residuals = product(p, rows.y);
  std::map<Index, std::vector<Index>> members;
  for (Index i = 0; i < rows.size(); ++i) members[rows.units[i]].push_back(i);
  if (members.size() < 2) return rows.y;
  for (const auto& [unit, own] : members) {
    const Matrix block = p(own, own);
    const double jitter = 1e-15 * block.diagonal().cwiseAbs().maxCoeff() + 1e-300;
    residuals(own, all) = jittered(block, jitter).solve(residuals(own, all));
  }
  return residuals;
}

KernelRidge::KernelRidge(const LinkRows& rows, Smoothness smoothness, double ridge,
                         Index most_centres)
    : smoothness_(smoothness) {
  const Vector ridges = row_ridges(rows.weights, ridge);
  if (rows.size() <= most_centres) {
    centres_ = rows.x;
    fit_exactly(rows, ridges);
  } else {
    centres_ = rows.x(spread_rows(rows.size(), most_centres, 0), all);
    fit_on_centres(rows, ridges);
  }
}

void KernelRidge::fit_exactly(const LinkRows& rows, const Vector& ridges) {
  const Index q = rows.y.cols();
  Matrix sides(rows.size(), q + 1);
  sides << rows.y, Vector::Ones(rows.size());
  const Matrix solved = factor_kernel(rows.x, smoothness_, ridges).solve(std::move(sides));
  intercepts_ = solved.leftCols(q).colwise().sum() / solved.col(q).sum();
  coefficients_ = solved.leftCols(q) - solved.col(q) * intercepts_.transpose();
}

// Ridge regression on the features f = inverse(U') k(centres, row), where K(centres) = U'U.
void KernelRidge::fit_on_centres(const LinkRows& rows, const Vector& ridges) {
  const Index m = centres_.rows(), q = rows.y.cols();
  const PositiveDefinite factor =
      factor_kernel(centres_, smoothness_, Vector::Constant(m, 100 * least_ridge));
  Matrix normal = Matrix::Identity(m + 1, m + 1), sides = Matrix::Zero(m + 1, q);
  normal(m, m) = 0;  // the intercept
  for_each_block({0, rows.size()}, 2 * panel, [&](Range block) {
    const Index first = block.begin, size = block.size();
    Matrix features = squared_distances(centres_, rows.x.middleRows(first, size));
    apply_kernel(smoothness_, features);
    factor.forward(features);
    Matrix design(size, m + 1);
    design.leftCols(m) = features.transpose();
    design.col(m).setOnes();
    const Vector missed = (2 - design.rowwise().squaredNorm().array()).max(0);
    const Vector scales = (missed + ridges.segment(first, size)).array().rsqrt();
    design.array().colwise() *= scales.array();
    add_product(normal, design.transpose(), design, 1, {true});
    add_product(sides, design.transpose(),
                Matrix(scales.asDiagonal() * rows.y.middleRows(first, size)));
  });
  const Matrix solved = jittered(normal, 1e-16 * normal(m, m)).solve(std::move(sides));
  intercepts_ = solved.row(m);
  coefficients_ = solved.topRows(m);
  factor.backward(coefficients_);
}

Matrix KernelRidge::predict(const Matrix& x) const {
  Matrix values = intercepts_.transpose().replicate(x.rows(), 1);
  for_each_block({0, x.rows()}, panel, [&](Range block) {
    Matrix kernel = squared_distances(x.middleRows(block.begin, block.size()), centres_);
    apply_kernel(smoothness_, kernel);
    add_product(values.middleRows(block.begin, block.size()), kernel, coefficients_);
  });
  return values;
}

// The gradient at x is 2 sum over i of a_i slope_i (centre_i - x).
Matrix KernelRidge::gradient_products(const LinkRows& rows) const {
  const Index k = centres_.cols(), q = coefficients_.cols();
  // Every so many rows: enough to span the directions many times over, at a bounded cost.
  const Index wanted = std::max<Index>(std::max<Index>(1000, 4 * k) / q, 100);
  const LinkRows some = spread_part(rows, wanted, 0);
  Matrix kernel = squared_distances(some.x, centres_), slopes;
  apply_kernel(smoothness_, kernel, &slopes);
  const Matrix totals = product(slopes, coefficients_);
  const Vector scales = 2 * (some.weights / some.weights.sum()).cwiseSqrt();
  Matrix products = Matrix::Zero(k, k);
  for (Index j = 0; j < q; ++j) {
    poll();
    Matrix gradients = (-totals.col(j)).asDiagonal() * some.x;
    add_product(gradients, slopes, Matrix(coefficients_.col(j).asDiagonal() * centres_));
    gradients.array().colwise() *= scales.array();
    add_product(products, gradients.transpose(), gradients, 1, {true});
  }
  mirror_upper(products);
  return products;
}

}  // namespace suffice
