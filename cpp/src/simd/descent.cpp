#include "simd/descent.hpp"

#include <math.h>

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

constexpr double scad_knee = 3.7;  // Fan & Li (2001)

// The share of a row's least squares update that the penalty leaves.
double kept_share(double squares, double threshold, bool scad) {
  if (squares <= threshold * threshold) return 0;
  const double ratio = threshold / ::sqrt(squares);
  if (!scad || ratio >= 0.5) return 1 - ratio;
  return ratio * scad_knee <= 1 ? 1 : (scad_knee - 1 - scad_knee * ratio) / (scad_knee - 2);
}

// Returns the largest squared move.
template <bool Single>
double sweep(const Descent& d) {
  const Index responses = Single ? 1 : d.responses, stride = d.stride;
  double largest = 0;
  for (Index j = 0; j < d.size; ++j) {
    double squares = 0, moved = 0;
    for (Index k = 0; k < responses; ++k) {
      const double free = d.coefficients[k * stride + j] + d.gradient[k * stride + j];
      squares += free * free;
    }
    const double share = kept_share(squares, d.thresholds[j], d.scad);
    const double* const row = d.gram + j * stride;
    for (Index k = 0; k < responses; ++k) {
      double& coefficient = d.coefficients[k * stride + j];
      double* const gradient = d.gradient + k * stride;
      const double next = share * (coefficient + gradient[j]), step = next - coefficient;
      if (step == 0) continue;
      coefficient = next;
      moved += step * step;
      for (Index i = 0; i < stride; i += lanes) {
        xsimd::fnma(Batch(step), load(row + i), load(gradient + i)).store_unaligned(gradient + i);
      }
    }
    largest = moved > largest ? moved : largest;
  }
  return largest;
}

}  // namespace

template <Level>
bool descend(const Descent& problem, double tolerance, Index most_sweeps) {
  for (Index count = 0; count < most_sweeps; ++count) {
    const double moved = problem.responses == 1 ? sweep<true>(problem) : sweep<false>(problem);
    if (moved <= tolerance * tolerance) return true;
  }
  return false;
}

template bool descend<compiled_level>(const Descent&, double, Index);

}  // namespace suffice::simd
