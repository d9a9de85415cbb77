// Counter-based random streams: the same numbers on every platform and in any schedule of tasks.
#pragma once

#include <cmath>
#include <cstdint>
#include <utility>

#include "suffice/view.hpp"

namespace suffice {

// SplitMix64 (Steele, Lea & Flood 2014), started at a point hashed from a seed and a stream number.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : counter_(mix(mix(seed + step) + stream)) {}

  std::uint64_t bits() { return mix(counter_ += step); }

  // In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

  // In [0, bound), with a bias below bound / 2^53.
  Index below(Index bound) { return static_cast<Index>(uniform() * static_cast<double>(bound)); }

  // Box-Muller.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(6.283185307179586 * uniform());
  }

  template <class T>
  void shuffle(T* items, Index count) {
    for (Index i = count - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
  }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  std::uint64_t counter_;
};

}  // namespace suffice
