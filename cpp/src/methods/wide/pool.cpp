#include "methods/wide/pool.hpp"

#include <algorithm>
#include <cmath>

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/panel.hpp"
#include "simd/rows.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

// Keeps the top left `rows` x `cols`.
void enlarge(Matrix& matrix, Index rows, Index cols, Index new_rows, Index new_cols) {
  require_memory(2 * static_cast<double>(new_rows) * static_cast<double>(new_cols),
                 "The penalised path");
  Matrix larger(new_rows, new_cols);
  larger.topLeftCorner(rows, cols) = matrix.topLeftCorner(rows, cols);
  matrix.swap(larger);
}

Index whole_batches(Index count) { return (count + 7) / 8 * 8; }

}  // namespace

Pool::Pool(const Columns& columns)
    : source_(columns), slot_(columns.cols(), -1), row_(slot_), values_(columns.rows(), 0) {}

void Pool::add(const ColumnList& columns) {
  const Index before = length(members_), rows = length(correlated_), n = source_.rows();
  ColumnList added;
  for (const Index j : columns) {
    if (!holds(j)) added.push_back(j);
  }
  if (added.empty()) return;
  std::sort(added.begin(), added.end());
  for (const Index j : added) slot_[j] = length(members_), members_.push_back(j);
  const Index size = length(members_);
  if (whole_batches(size) > values_.cols()) {
    const Index ample = std::max(2 * size, (Index{1} << 18) / n);
    const Index room = padded_width(std::min(ample, source_.varying()));
    enlarge(values_, n, before, n, room);
    enlarge(correlations_, rows, before, correlations_.rows(), room);
  }
  const auto fresh = values_.middleCols(before, size - before);
  source_.read(added, fresh);
  correlations_.block(0, before, rows, whole_batches(size) - before).setZero();
  add_product(correlations_.block(0, before, rows, size - before), copy(correlated_).transpose(),
              fresh);
}

Matrix Pool::copy(const ColumnList& columns) const {
  Matrix result(values_.rows(), length(columns));
  for (Index i = 0; i < result.rows(); ++i) {
    for (Index c = 0; c < result.cols(); ++c) result(i, c) = values_(i, slot_[columns[c]]);
  }
  return result;
}

Matrix Pool::values(const ColumnList& columns) {
  add(columns);
  return copy(columns);
}

void Pool::correlate(const ColumnList& columns) {
  add(columns);
  const Index before = length(correlated_), size = length(members_);
  ColumnList added;
  for (const Index j : columns) {
    if (row_[j] < 0) row_[j] = length(correlated_), correlated_.push_back(j), added.push_back(j);
  }
  if (added.empty()) return;
  if (length(correlated_) > correlations_.rows()) {
    const Index room = std::min(std::max<Index>(2 * length(correlated_), 256), source_.varying());
    enlarge(correlations_, before, whole_batches(size), room, values_.cols());
  }
  correlations_.block(before, 0, length(added), whole_batches(size)).setZero();
  add_product(correlations_.block(before, 0, length(added), size), copy(added).transpose(),
              values_.leftCols(size));
}

Matrix Pool::correlations(const ColumnList& columns) {
  correlate(columns);
  Matrix result(length(columns), length(columns));
  for (Index a = 0; a < result.rows(); ++a) {
    const double* const row = &correlations_(row_[columns[a]], 0);
    for (Index b = 0; b < result.cols(); ++b) result(a, b) = row[slot_[columns[b]]];
  }
  return result;
}

// Correlations are exact to 1e-16, so a column that the others leave 1e-10 of its variance is still
// known to six digits. That is enough to select it, though inverse_cholesky() asks for more.
Matrix Pool::whitener(const ColumnList& columns) {
  const Matrix matrix = correlations(columns);
  const InverseCholesky factor = inverse_cholesky(matrix, Vector::Zero(matrix.rows()));
  Matrix map = factor.whitener;
  for (Index k = 0; k < factor.residuals.rows(); ++k) {
    Vector residual = factor.residuals.row(k);
    residual -= map * (map.transpose() * (matrix * residual));
    const double variance = residual.dot(matrix * residual);
    if (variance > 1e-10 * residual.squaredNorm()) {
      map = side_by_side(map, residual / std::sqrt(variance));
    }
  }
  return map;
}

Matrix Pool::covariances(const ColumnList& columns, const Matrix& coefficients) {
  correlate(columns);
  Matrix result = Matrix::Zero(coefficients.cols(), whole_batches(length(members_)));
  for (Index c = 0; c < length(columns); ++c) {
    for (Index k = 0; k < result.rows(); ++k) {
      if (coefficients(c, k) == 0) continue;
      SUFFICE_DISPATCH(add_rows)
      (&correlations_(row_[columns[c]], 0), result.cols(), 1, nullptr, &coefficients(c, k),
       &result(k, 0));
    }
  }
  return result;
}

}  // namespace suffice
