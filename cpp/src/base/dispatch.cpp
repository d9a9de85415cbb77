#include "base/dispatch.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <xsimd/xsimd.hpp>

#include "base/message.hpp"
#include "suffice/context.hpp"

namespace suffice {
namespace {

constexpr const char* level_names[] = {"baseline", "avx2", "avx512"};

simd::Level best_level() {
  const auto cpu = xsimd::available_architectures();
  if (!cpu.fma3_avx2) return simd::Level::baseline;
  return cpu.avx512f && cpu.avx512cd && cpu.avx512dq ? simd::Level::avx512 : simd::Level::avx2;
}

simd::Level allowed_level() {
  const char* cap = std::getenv("SUFFICE_SIMD");
  if (!cap || !*cap) return simd::Level::avx512;
  for (int level = 0; level < 3; ++level) {
    if (std::string_view(cap) == level_names[level]) return static_cast<simd::Level>(level);
  }
  fail("SUFFICE_SIMD must be baseline, avx2 or avx512, but is '", cap, "'.");
}

}  // namespace

simd::Level simd::active_level() {
  static const Level level = std::min(best_level(), allowed_level());
  return level;
}

const char* instruction_set() { return level_names[static_cast<int>(simd::active_level())]; }

}  // namespace suffice
