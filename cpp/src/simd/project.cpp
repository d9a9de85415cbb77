#include "simd/project.hpp"

#include "simd/batch.hpp"

namespace suffice::simd {
namespace {

// Directions [first, first + Count). Returns 0, or NaN if a score is not finite.
template <int Count, class T>
double project_group(const Directions d, Index first, const T* x, Index stride, Index rows,
                     double* scores) {
  const double* const weights = d.weights + first * d.width;
  const Index last = d.width - 8, overlap = d.width - d.cols;
  double check = 0;
  for (Index r = 0; r < rows; ++r) {
    const T* const row = x + r * stride;
    double totals[Count] = {};
    if (d.cols < 8) {
      for (Index j = 0; j < d.cols; ++j) {
        for (int k = 0; k < Count; ++k) totals[k] += (row[j] - d.centre[j]) * weights[8 * k + j];
      }
    } else {
      Batch sums[Count];
      for (Batch& sum : sums) sum = Batch(0.0);
      const auto add = [&](const T* values, Index j) {
        const Batch centred = load(values) - load(d.centre + j);
        for (int k = 0; k < Count; ++k)
          sums[k] = xsimd::fma(centred, load(weights + k * d.width + j), sums[k]);
      };
      for (Index j = 0; j < last; j += lanes) add(row + j, j);
      for (Index j = 0; j < 8; j += lanes) add(row + last + j - overlap, last + j);
      for (int k = 0; k < Count; ++k) totals[k] = xsimd::reduce_add(sums[k]);
    }
    double zero = 0;
    for (int k = 0; k < Count; ++k) zero += 0 * (scores[r * d.count + first + k] = totals[k]);
    check += zero;
  }
  return check;
}

template <class T>
bool project(const Directions& d, const T* x, Index stride, Index rows, double* scores) {
  double check = 0;
  Index k = 0;
  for (; k + 4 <= d.count; k += 4) check += project_group<4>(d, k, x, stride, rows, scores);
  if (d.count - k == 3) check += project_group<3>(d, k, x, stride, rows, scores);
  if (d.count - k == 2) check += project_group<2>(d, k, x, stride, rows, scores);
  if (d.count - k == 1) check += project_group<1>(d, k, x, stride, rows, scores);
  return check == 0;
}

}  // namespace

template <Level>
bool project_doubles(const Directions& directions, const double* x, Index stride, Index rows,
                     double* scores) {
  return project(directions, x, stride, rows, scores);
}

template <Level>
bool project_floats(const Directions& directions, const float* x, Index stride, Index rows,
                    double* scores) {
  return project(directions, x, stride, rows, scores);
}

template bool project_doubles<compiled_level>(const Directions&, const double*, Index, Index,
                                              double*);
template bool project_floats<compiled_level>(const Directions&, const float*, Index, Index,
                                             double*);

}  // namespace suffice::simd
