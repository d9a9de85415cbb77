// Choosing among the copies of a kernel from src/simd, one per instruction set.
#pragma once

namespace suffice::simd {

enum class Level { baseline, avx2, avx512 };

Level active_level();

}  // namespace suffice::simd

// The copy of the function template simd::kernel<Level> for this processor:
//   SUFFICE_DISPATCH(multiply_add)(arguments);
#if defined(__x86_64__) || defined(_M_X64)
#define SUFFICE_DISPATCH(kernel)                                                    \
  (simd::active_level() == simd::Level::avx512 ? &simd::kernel<simd::Level::avx512> \
   : simd::active_level() == simd::Level::avx2 ? &simd::kernel<simd::Level::avx2>   \
                                               : &simd::kernel<simd::Level::baseline>)
#else
#define SUFFICE_DISPATCH(kernel) (&simd::kernel<simd::Level::baseline>)
#endif
