#include "methods/wide/complexity.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"

namespace suffice {
namespace {

// Newton's method on the log of the tail, a finite sum for whole degrees of freedom.
double chi_square_quantile(double tail, Index freedom) {
  const double shape = static_cast<double>(freedom) / 2, log_tail = std::log(tail);
  const double first = freedom % 2 == 1 ? 0.5 : 1, log_root_pi = 0.5723649429247001;
  double half = shape + std::sqrt(-2 * shape * log_tail) - log_tail;  // of the quantile; too large
  for (int step = 0; step < 50; ++step) {
    double log_density = freedom % 2 == 1 ? -half - std::log(half) / 2 - log_root_pi : -half;
    double sum = freedom % 2 == 1 ? std::erfc(std::sqrt(half)) : std::exp(-half);
    for (double a = first; a < shape; ++a) sum += std::exp(log_density += std::log(half / a));
    const double move = (std::log(sum) - log_tail) * sum / std::exp(log_density);
    half = std::max(half + move, half / 4);
    if (std::abs(move) < 1e-9 * half) break;
  }
  return 2 * half;
}

}  // namespace

ComplexityPenalty::ComplexityPenalty(double size, Index columns, Index forced, double level)
    : size_(size), level_(level), columns_(columns), forced_(forced) {}

double ComplexityPenalty::total(Index count, Index coefficients) const {
  std::vector<double>& totals = totals_[coefficients];
  if (totals.empty()) totals.push_back(0);
  for (Index k = length(totals); k <= count; ++k) {
    double tail = std::erfc(std::sqrt(std::log(std::max(size_, 3.0)) / 2));
    if (k > forced_) {
      const auto share = static_cast<double>(k - forced_) /
                         static_cast<double>(std::max<Index>(1, columns_ - forced_));
      tail = std::min(tail, level_ * share / 2);
    }
    const double left = size_ - static_cast<double>(2 * k + coefficients + 1) / 2;
    totals.push_back(totals.back() +
                     chi_square_quantile(tail, coefficients) * size_ / std::max(left, 0.5));
  }
  return totals[count];
}

// The first d columns are free to fit any of the responses; later ones only move the directions.
double ComplexityPenalty::operator()(Index count, Index responses, Index d) const {
  const Index leading = std::min(count, d);
  return total(leading, responses) + total(count, d) - total(leading, d) +
         std::log(size_) * static_cast<double>(d - 1);
}

}  // namespace suffice
