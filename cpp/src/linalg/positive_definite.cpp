#include "linalg/positive_definite.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "linalg/product.hpp"
#include "simd/substitute.hpp"

namespace suffice {
namespace {

// Each routine halves its triangle until it is this small, so nearly all the work is in products.
constexpr Index leaf = 24;
Index half_of(Index size) { return (size / 2 + leaf - 1) / leaf * leaf; }

void solve_forward(const ConstMatrixRef& u, MatrixRef b) {
  const Index n = u.rows(), top = half_of(n), rest = n - top;
  if (n <= leaf) {
    return SUFFICE_DISPATCH(substitute)(u.data(), u.outerStride(), n, b.data(), b.outerStride(),
                                        b.cols());
  }
  solve_forward(u.topLeftCorner(top, top), b.topRows(top));
  add_product(b.bottomRows(rest), u.topRightCorner(top, rest).transpose(), b.topRows(top), -1);
  solve_forward(u.bottomRightCorner(rest, rest), b.bottomRows(rest));
}

void solve_backward(const ConstMatrixRef& u, MatrixRef b) {
  const Index n = u.rows(), top = half_of(n), rest = n - top;
  if (n <= leaf) {
    for (Index j = n - 1; j >= 0; --j) {
      for (Index k = j + 1; k < n; ++k) b.row(j) -= u(j, k) * b.row(k);
      b.row(j) /= u(j, j);
    }
    return;
  }
  solve_backward(u.bottomRightCorner(rest, rest), b.bottomRows(rest));
  add_product(b.topRows(top), u.topRightCorner(top, rest), b.bottomRows(rest), -1);
  solve_backward(u.topLeftCorner(top, top), b.topRows(top));
}

bool factorise(MatrixRef a) {
  const Index n = a.rows(), top = half_of(n), rest = n - top;
  if (n <= leaf) {
    for (Index j = 0; j < n; ++j) {
      if (!(a(j, j) > 0 && a(j, j) < HUGE_VAL)) return false;
      double* const row = &a(j, 0);
      const double scale = 1 / std::sqrt(row[j]);
      for (Index i = j; i < n; ++i) row[i] *= scale;
      for (Index k = j + 1; k < n; ++k) {
        double* const later = &a(k, 0);
        const double factor = row[k];
        for (Index i = k; i < n; ++i) later[i] -= factor * row[i];
      }
    }
    return true;
  }
  poll();
  if (!factorise(a.topLeftCorner(top, top))) return false;
  auto corner = a.topRightCorner(top, rest);
  solve_forward(a.topLeftCorner(top, top), corner);
  add_product(a.bottomRightCorner(rest, rest), corner.transpose(), corner, -1, {true});
  return factorise(a.bottomRightCorner(rest, rest));
}

}  // namespace

PositiveDefinite::PositiveDefinite(Matrix a) : upper_(std::move(a)), factored_(factorise(upper_)) {}

Matrix PositiveDefinite::factor() const { return upper_.triangularView<Eigen::Upper>(); }

double PositiveDefinite::log_determinant() const {
  return 2 * upper_.diagonal().array().log().sum();
}

void PositiveDefinite::forward(MatrixRef b) const { solve_forward(upper_, b); }
void PositiveDefinite::backward(MatrixRef b) const { solve_backward(upper_, b); }

Matrix PositiveDefinite::solve(Matrix b) const {
  forward(b);
  backward(b);
  return b;
}

// L'L for L = inverse(U'), in blocks that skip the zeros of L.
Matrix PositiveDefinite::inverse() const {
  const Index n = upper_.rows(), width = n > 400 ? 4 * leaf : 2 * leaf;
  Matrix lower = Matrix::Identity(n, n), result = Matrix::Zero(n, n);
  for_each_block({0, n}, width, [&](Range block) {
    const Index rest = n - block.begin;
    solve_forward(upper_.bottomRightCorner(rest, rest),
                  lower.block(block.begin, block.begin, rest, block.size()));
  });
  for_each_block({0, n}, width, [&](Range block) {
    const auto rows = lower.bottomRows(n - block.begin);
    add_product(result.block(0, block.begin, block.end, block.size()),
                rows.leftCols(block.end).transpose(), rows.middleCols(block.begin, block.size()));
  });
  mirror_upper(result);
  return result;
}

PositiveDefinite jittered(const Matrix& a, double jitter) {
  for (int attempt = 0; attempt < 24; ++attempt, jitter *= 10) {
    Matrix shifted = a;
    shifted.diagonal().array() += jitter;
    PositiveDefinite factor(std::move(shifted));
    if (factor) return factor;
  }
  fail("The values are too large for double precision. Rescale X or y.");
}

}  // namespace suffice
