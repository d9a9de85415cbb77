#include "engines/chi_square.hpp"

#include <algorithm>
#include <cmath>

namespace suffice {
namespace {

struct GammaTail {
  double tail, density;
};

// Of half the statistic, which has the gamma law of shape freedom / 2. With f(a) the density at
// shape a, the tail is a finite sum: Q(a + 1) = Q(a) + f(a + 1), and f(a + 1) = f(a) half / a.
GammaTail gamma_tail(double half, Index freedom) {
  constexpr double log_root_pi = 0.5723649429247001;
  const bool odd = freedom % 2 == 1;
  double log_density = odd ? -half - std::log(half) / 2 - log_root_pi : -half;
  double tail = odd ? std::erfc(std::sqrt(half)) : std::exp(-half);
  for (double a = odd ? 0.5 : 1; a < static_cast<double>(freedom) / 2; ++a) {
    log_density += std::log(half / a);
    tail += std::exp(log_density);
  }
  return {tail, std::exp(log_density)};
}

}  // namespace

double chi_square_tail(double statistic, Index freedom) {
  if (freedom == 0 || statistic <= 0) return 1;
  return std::min(gamma_tail(statistic / 2, freedom).tail, 1.0);
}

// Newton's method on the log of the tail, from a bound that is too large.
double chi_square_quantile(double tail, Index freedom) {
  const double shape = static_cast<double>(freedom) / 2, log_tail = std::log(tail);
  double half = shape + std::sqrt(-2 * shape * log_tail) - log_tail;
  for (int step = 0; step < 50; ++step) {
    const GammaTail at = gamma_tail(half, freedom);
    const double move = (std::log(at.tail) - log_tail) * at.tail / at.density;
    half = std::max(half + move, half / 4);
    if (std::abs(move) < 1e-9 * half) break;
  }
  return 2 * half;
}

}  // namespace suffice
