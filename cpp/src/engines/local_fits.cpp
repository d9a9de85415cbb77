#include "engines/local_fits.hpp"

#include <algorithm>

#include "engines/row_blocks.hpp"

namespace suffice {
namespace {

// Solves the leading `pivots` equations of a packed symmetric system for the columns after them,
// leaving the Schur complement in any further rows. Pivots are held above `floor`.
template <class Pivots>
void solve_packed(const Design& layout, Pivots pivots, Index rows, const double* floor,
                  double* packed, double* solution) {
  const Index width = layout.width(), columns = width - pivots;
  for (Index a = 0; a < pivots; ++a) {
    double* __restrict pivot_row = packed + layout.row_start(a);
    pivot_row[a] = std::max(pivot_row[a], floor[a]);
    const double inverse = 1 / pivot_row[a];
    for (Index b = a + 1; b < rows; ++b) {
      double* __restrict row = packed + layout.row_start(b);
      const double ratio = pivot_row[b] * inverse;
      for (Index c = b; c < width; ++c) row[c] -= ratio * pivot_row[c];
    }
  }
  for (Index a = pivots - 1; a >= 0; --a) {
    const double* row = packed + layout.row_start(a);
    const double inverse = 1 / row[a];
    for (Index c = 0; c < columns; ++c) {
      double sum = row[pivots + c];
      for (Index b = a + 1; b < pivots; ++b) sum -= row[b] * solution[b * columns + c];
      solution[a * columns + c] = sum * inverse;
    }
  }
}

}  // namespace

LocalFits::LocalFits(Matrix sums, const Design& design, const Matrix& ridge)
    : design_(design),
      factors_(std::move(sums)),
      coefficients_(factors_.rows(), (1 + design.regressors) * design.responses) {
  const Index k = design.regressors;
  for_row_blocks(anchors(), design.size() * (k + 2), [&](Index begin, Index end) {
    Vector floor = Vector::Constant(1 + k, 1e-300);
    for (Index anchor = begin; anchor < end; ++anchor) {
      double* packed = &factors_(anchor, 0);
      for (Index a = 0; a < k; ++a) {
        double* row = packed + design.row_start(1 + a) + 1;
        for (Index b = a; b < k; ++b) row[b] += ridge(a, b);
        floor[1 + a] = 1e-13 * row[a] + 1e-300;  // what rounding can leave of a sum of squares
      }
      with_small_size(1 + k, [&](auto pivots) {
        solve_packed(design, pivots, design.rows(), floor.data(), packed,
                     &coefficients_(anchor, 0));
      });
    }
  });
}

void LocalFits::invert_scatter(Index anchor, Matrix& inverse, Matrix& work) const {
  const Index k = design_.regressors;
  inverse.setZero();
  work.setIdentity();
  for (Index a = 0; a < k; ++a) {
    const double* row = &factors_(anchor, design_.row_start(1 + a) + 1);
    for (Index i = 0; i <= a; ++i) {
      const double ratio = work(a, i) / row[a];
      for (Index j = 0; j <= a; ++j) inverse(i, j) += ratio * work(a, j);
      for (Index b = a + 1; b < k; ++b) work(b, i) -= row[b] * ratio;
    }
  }
}

Matrix LocalFits::weighted_slopes(const Vector& anchor_weights) const {
  const Index k = design_.regressors, q = design_.responses;
  if (!design_.covariance) return coefficients_.rightCols(k * q);
  constexpr double prior_rows = 2, least_share = 0.05;
  const auto scatter = [&](Index anchor, Index a, Index b) {
    return factors_(anchor, design_.row_start(1 + k + a) + 1 + k + b);
  };
  double typical = 0;
  for (Index anchor = 0; anchor < anchors(); ++anchor) {
    for (Index a = 0; a < q; ++a) {
      typical += anchor_weights[anchor] * scatter(anchor, a, a) / mass(anchor);
    }
  }
  typical = std::max(typical / (anchor_weights.sum() * static_cast<double>(q)), 1e-12);

  const Design system{q - 1, k, false};  // q equations with k right-hand sides
  const Vector floor = Vector::Constant(q, least_share * typical);
  Matrix result(anchors(), k * q);
  for_row_blocks(anchors(), system.size() * q, [&](Index begin, Index end) {
    Vector packed(system.size());
    Matrix solution(q, k);
    for (Index anchor = begin; anchor < end; ++anchor) {
      const double share = 1 / (mass(anchor) + prior_rows);
      for (Index a = 0; a < q; ++a) {
        double* row = packed.data() + system.row_start(a);
        for (Index b = a; b < q; ++b) row[b] = share * scatter(anchor, a, b);
        row[a] += (share * prior_rows + least_share) * typical;
        for (Index b = 0; b < k; ++b) row[q + b] = slopes(anchor)(b, a);
      }
      solve_packed(system, q, q, floor.data(), packed.data(), solution.data());
      Eigen::Map<Matrix>(&result(anchor, 0), k, q) = solution.transpose();
    }
  });
  return result;
}

}  // namespace suffice
