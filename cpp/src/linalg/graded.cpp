#include "linalg/graded.hpp"

#include <cmath>
#include <limits>

#include "base/parallel.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"

namespace suffice {
namespace {

constexpr int most_sweeps = 30;
constexpr int most_rounds = 20;  // each resolves another 14 powers of ten in the eigenvalues

void rotate_rows(Matrix& matrix, Index i, Index j, double cosine, double sine) {
  double *const first = &matrix(i, 0), *const second = &matrix(j, 0);
  for (Index k = 0, count = matrix.cols(); k < count; ++k) {
    const double a = first[k], b = second[k];
    first[k] = cosine * a - sine * b;
    second[k] = sine * a + cosine * b;
  }
}

bool sweep(Matrix& symmetric, Matrix& rows, double tolerance) {
  bool turned = false;
  for (Index i = 0; i < symmetric.rows(); ++i) {
    for (Index j = i + 1; j < symmetric.rows(); ++j) {
      const double a = symmetric(i, i), b = symmetric(j, j), between = symmetric(i, j);
      if (!(between * between > tolerance * tolerance * std::abs(a * b))) continue;
      const double half = (b - a) / 2;
      const double tangent =
          between / (half + std::copysign(std::sqrt(half * half + between * between), half));
      const double cosine = 1 / std::sqrt(1 + tangent * tangent);
      rotate_rows(symmetric, i, j, cosine, cosine * tangent);
      rotate_rows(rows, i, j, cosine, cosine * tangent);
      symmetric(i, i) = a - tangent * between;
      symmetric(j, j) = b + tangent * between;
      symmetric(i, j) = symmetric(j, i) = 0;
      symmetric.col(i) = symmetric.row(i).transpose();
      symmetric.col(j) = symmetric.row(j).transpose();
      turned = true;
    }
    if (i % 64 == 63) poll();
  }
  return turned;
}

}  // namespace

RowFactor::RowFactor(Matrix rows)
    : lower(Matrix::Zero(rows.rows(), rows.rows())), orthonormal(std::move(rows)) {
  for (Index i = 0; i < lower.rows(); ++i) {
    auto row = orthonormal.row(i);
    const double before = row.norm();
    double norm = before;
    // A second pass is needed only after cancellation.
    for (int pass = 0; pass < 2 && (pass == 0 || norm < 0.1 * before); ++pass) {
      for (Index k = 0; k < i; ++k) {
        const double along = orthonormal.row(k).dot(row);
        row -= along * orthonormal.row(k);
        lower(i, k) += along;
      }
      norm = row.norm();
    }
    if (norm > 1e-14 * before) lower(i, i) = norm;
    if (norm > 0) row *= 1 / norm;
    if (i % 64 == 63) poll();
  }
}

double RowFactor::log_determinant() const {
  double sum = 0;
  for (Index i = 0; i < lower.rows(); ++i) sum += 2 * std::log(lower(i, i));
  return std::isfinite(sum) ? sum : std::numeric_limits<double>::infinity();
}

Matrix RowFactor::inverse_lower() const { return invert_lower(lower); }

Matrix invert_lower(const Matrix& lower) {
  Matrix inverse = Matrix::Identity(lower.rows(), lower.rows());
  for (Index i = 0; i < lower.rows(); ++i) {
    for (Index k = 0; k < i; ++k) {
      inverse.row(i).head(k + 1) -= lower(i, k) * inverse.row(k).head(k + 1);
    }
    inverse.row(i).head(i + 1) /= lower(i, i);
  }
  return inverse;
}

Matrix row_gram(const Matrix& rows) { return gram(Matrix(rows.transpose())); }

bool diagonalise(Matrix& symmetric, Matrix& rows, double tolerance) {
  int sweeps = 0;
  while (sweeps < most_sweeps && sweep(symmetric, rows, tolerance)) ++sweeps;
  return sweeps > 0;
}

// The tridiagonal solver does most of the work, to absolute accuracy. Each round then takes a fresh
// Gram matrix, in which the small eigenvalues have come clear of the large ones.
Matrix turn_orthogonal(Matrix& rows) {
  const Index count = rows.rows(), cols = rows.cols();
  const Matrix first = Spectrum(row_gram(rows)).vectors(count);
  Matrix both = side_by_side(product(first, rows), first);
  for (int round = 0; round < most_rounds; ++round) {
    Matrix products = row_gram(both.leftCols(cols));
    if (!diagonalise(products, both, 1e-13)) break;
  }
  rows = both.leftCols(cols);
  return both.rightCols(count);
}

}  // namespace suffice
