// Rows times a matrix of a few columns, by the scoring kernel. A general product would leave most
// of each vector register idle.
#pragma once

#include <vector>

#include "linalg/matrix.hpp"
#include "simd/project.hpp"

namespace suffice {

class ThinMap {
 public:
  explicit ThinMap(const Matrix& map)
      : storage_(simd::directions_size(map.rows(), map.cols())),
        directions_(simd::lay_out(
            storage_.data(), map.rows(), map.cols(), [](Index) { return 0.0; },
            [&](Index k, Index j) { return map(j, k); })) {}
  ThinMap(const ThinMap&) = delete;

  // Writes the results of `count` rows, row-major.
  void apply(const double* rows, Index stride, Index count, double* out) const {
    SUFFICE_DISPATCH(project_doubles)(directions_, rows, stride, count, out);
  }
  void apply(const float* rows, Index stride, Index count, double* out) const {
    SUFFICE_DISPATCH(project_floats)(directions_, rows, stride, count, out);
  }

 private:
  std::vector<double> storage_;
  simd::Directions directions_;
};

}  // namespace suffice
