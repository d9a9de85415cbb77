#pragma once

#include <algorithm>
#include <chrono>

// The least time of so many calls, or of fewer once they have taken `budget` seconds.
template <class Function>
double best_seconds(int repeats, Function function, double budget = 1e9) {
  double best = 1e9;
  for (int repeat = 0; repeat < repeats && budget > 0; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    function();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    best = std::min(best, taken.count());
    budget -= taken.count();
  }
  return best;
}
