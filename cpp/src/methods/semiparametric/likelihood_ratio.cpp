#include "methods/semiparametric/likelihood_ratio.hpp"

#include <cmath>

#include "base/parallel.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"

namespace suffice {

// Newton's method on the dual, 2 max_t sum log(1 + t'row). Below 1/n, where no solution lies, the
// logarithm continues as a parabola, so that every step is defined.
double likelihood_ratio(const Matrix& rows, const Vector& counts) {
  const Index n = rows.rows(), size = rows.cols();
  const auto count = [&](Index i) { return counts.size() > 0 ? counts[i] : 1.0; };
  const double least = 1 / (counts.size() > 0 ? counts.sum() : static_cast<double>(n));
  Matrix slopes(n, 1), scaled(n, size);
  const auto value_at = [&](const Matrix& multiplier) {
    const Matrix tilts = product(rows, multiplier);
    double total = 0;
    for (Index i = 0; i < n; ++i) {
      const double at = 1 + tilts(i, 0), held = std::fmax(at, least), below = (at - held) / held;
      total += count(i) * (std::log(held) + below - below * below / 2);
      slopes(i, 0) = count(i) * (1 - below) / held;
      scaled.row(i) = std::sqrt(count(i)) / held * rows.row(i);
    }
    return total;
  };
  Matrix multiplier = Matrix::Zero(size, 1);
  double value = value_at(multiplier), bartlett = 1;
  for (int iteration = 0; iteration < 50; ++iteration) {
    poll();
    const Matrix whitener = inverse_cholesky(gram(scaled), Vector::Zero(size)).whitener;
    if (whitener.size() == 0) break;
    if (iteration == 0) {
      // Bartlett's factor (DiCiccio, Hall & Romano 1991), by its term in the fourth moments. That
      // in the third moments only lowers it.
      const Vector leverages = product(rows, whitener).rowwise().squaredNorm();
      for (Index i = 0; i < n; ++i) {
        bartlett += 0.5 * count(i) * leverages[i] * leverages[i] / static_cast<double>(size);
      }
    }
    const Matrix gradient = product(whitener.transpose(), product(rows.transpose(), slopes));
    if (!(gradient.squaredNorm() > 1e-10)) break;
    Matrix step = product(whitener, gradient);
    double next = value_at(multiplier + step);
    for (int halvings = 0; halvings < 30 && !(next >= value); ++halvings) {
      step /= 2;
      next = value_at(multiplier + step);
    }
    multiplier += step;
    value = next;
  }
  return 2 * value / bartlett;
}

}  // namespace suffice
