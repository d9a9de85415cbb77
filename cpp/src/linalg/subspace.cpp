#include "suffice/subspace.hpp"

#include <algorithm>
#include <cmath>

#include "base/sample.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"

namespace suffice {
namespace {

Matrix orthonormal_basis(const MatrixView& rows) {
  require_finite(rows, "A basis");
  Matrix basis = to_matrix(rows);
  if (basis.rows() > basis.cols() || orthonormalize_rows(basis) > 0) {
    fail("The ", basis.rows(), " rows of a ", basis.rows(), " x ", basis.cols(),
         " basis are linearly dependent. Give one direction per row, as in components_.");
  }
  return basis;
}

}  // namespace

// Sines come from the residual and cosines from the overlap, so that small and right angles are
// both accurate.
std::vector<double> principal_angles(const MatrixView& a, const MatrixView& b) {
  if (a.cols() != b.cols()) {
    fail("The bases have ", a.cols(), " and ", b.cols(),
         " columns, so they lie in different spaces. Give one direction per row.");
  }
  Matrix smaller = orthonormal_basis(a), larger = orthonormal_basis(b);
  if (smaller.rows() > larger.rows()) smaller.swap(larger);
  const Index count = smaller.rows();
  const Matrix overlap = product(larger, Matrix(smaller.transpose()));
  add_product(smaller, overlap.transpose(), larger, -1);
  const Vector cosines = Spectrum(gram(overlap)).values().cwiseAbs().cwiseSqrt();
  const Vector sines = Spectrum(gram(Matrix(smaller.transpose()))).values().cwiseAbs().cwiseSqrt();
  std::vector<double> angles(count);
  for (Index i = 0; i < count; ++i) angles[i] = std::atan2(sines(count - 1 - i), cosines(i));
  return angles;
}

double subspace_distance(const MatrixView& a, const MatrixView& b, Distance distance) {
  std::vector<double> angles = principal_angles(a, b);
  const double unmatched = static_cast<double>(std::abs(a.rows() - b.rows()));
  angles.resize(std::max(a.rows(), b.rows()), std::acos(0.0));
  if (angles.empty()) return 0;
  double squared_sines = 0, cosines = 1;
  for (const double angle : angles) {
    squared_sines += std::sin(angle) * std::sin(angle);
    cosines *= std::cos(angle);
  }
  switch (distance) {
    case Distance::frobenius:
      return std::sqrt(2 * squared_sines - unmatched);
    case Distance::spectral:
      return std::sin(angles.back());
    case Distance::trace:
      return 1 - std::sqrt(1 - squared_sines / static_cast<double>(angles.size()));
    case Distance::vector:
      return 1 - cosines;
    case Distance::angle:
      return angles.back();
  }
  fail("Unknown distance.");
}

}  // namespace suffice
