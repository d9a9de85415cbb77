// How a call runs: its threads, its cancellation and progress, and the instruction set.
#pragma once

#include <functional>

#include "suffice/view.hpp"

namespace suffice {

struct Progress {
  Index done = 0;
  Index total = 0;  // 0 when the method does not count its steps
};

struct Context {
  // 0 takes OpenMP's setting. Results have the same bits for every count.
  int threads = 0;
  // Called on the calling thread, about every 50 ms. Returning false makes the call throw
  // Cancelled; an exception of its own propagates.
  std::function<bool(Progress)> monitor = {};
};

// "baseline", "avx2" or "avx512": the best that the processor has, capped by the environment
// variable SUFFICE_SIMD at first use.
const char* instruction_set();

}  // namespace suffice
