#include "engines/extent.hpp"

#include <algorithm>
#include <functional>
#include <limits>

namespace suffice {

// If a tail falls exponentially, one new record in 200 exceeds the last by more than 3 times the
// gap between the first and the tenth values. At a floor or a ceiling with many ties that gap is 0.
Extent extent_of(Vector values) {
  const Index n = values.size(), k = std::min<Index>(10, n);
  double* const first = values.data();
  std::partial_sort(first, first + k, first + n);
  const double least = first[0], low = first[k - 1];
  std::partial_sort(first, first + k, first + n, std::greater<>());
  constexpr double most = std::numeric_limits<double>::max();
  return {least, first[0], std::max(least - 3 * (low - least), -most),
          std::min(first[0] + 3 * (first[0] - first[k - 1]), most)};
}

void add_output_range(FittedLink& link, const Extent& extent) {
  link.least.push_back(extent.least >= 0 ? std::max(extent.lower, 0.0) : extent.lower);
  link.greatest.push_back(extent.upper);
}

}  // namespace suffice
