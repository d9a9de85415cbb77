#include "methods/wide/complexity.hpp"

#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "engines/chi_square.hpp"

namespace suffice {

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
