// What a network reads in training: standardised columns in single precision, and each row's place
// on the curves of some columns.
#pragma once

#include <functional>
#include <vector>

#include "base/parallel.hpp"
#include "linalg/matrix.hpp"
#include "simd/layers.hpp"

namespace suffice {

// Gives a few adjacent columns, each as a row of the result. Any thread may call it.
using ColumnSource = std::function<Matrix(Range columns)>;

// The columns of `values`, which must outlive the source.
ColumnSource columns_of_matrix(const Matrix& values);

// z = (x - centre) / scale, after wild values of x have been clamped to [least, greatest].
struct InputTable {
  InputTable(const ColumnSource& source, Index rows, Index cols);

  Index cols() const { return z.cols(); }

  FloatMatrix z;
  Vector centre, scale;
  Vector least, greatest;     // a little wider than the range of the tame values
  std::vector<Index> levels;  // of each column: 1, 2, or 3 for more
};

// Piecewise-linear curves with knots at the quantiles of their columns.
struct CurveTable {
  struct Curve {
    Index column = 0;  // of the InputTable
    double scale = 1;  // of that column
    std::vector<double> knots = {};
    std::vector<float> shares = {};             // of the rows, at each knot
    std::vector<simd::CurvePlace> places = {};  // of each row, counting this curve's knots alone
  };

  CurveTable() = default;
  CurveTable(const ColumnSource& source, const InputTable& table,
             const std::vector<Index>& columns);

  std::vector<Curve> curves;
};

}  // namespace suffice
