#include "linalg/product.hpp"

#include "base/parallel.hpp"

namespace suffice {

void add_product(MatrixRef c, const MatrixView& a, const ConstMatrixRef& b, double scale,
                 ProductShape shape) {
  if (c.size() == 0 || a.cols() == 0) return;
  const Column first = a.column(0);
  const double* const left = static_cast<const double*>(first.data);
  const Index a_depth = a.cols() > 1 ? static_cast<const double*>(a.column(1).data) - left : 1;
  const auto multiply_rows = [&](Range rows) {
    Vector scratch(c.cols() > simd::wide_product ? simd::product_scratch : 0);
    SUFFICE_DISPATCH(multiply_add)
    ({rows.size(), c.cols(), a.cols(), left + rows.begin * first.stride, first.stride, a_depth,
      b.data(), b.outerStride(), c.data() + rows.begin * c.outerStride(), c.outerStride(), scale,
      shape.upper ? -rows.begin : simd::unbounded, shape.b_band, shape.upcoming.data,
      rows.begin == 0 ? shape.upcoming.size : 0},
     scratch.data());
  };
  // A task is worth some 50 microseconds when threads share the work, and up to 20 milliseconds,
  // between polls, when they do not. The cut has no effect on the bits.
  const Index task_work = Index{1} << (worker_count(2) > 1 ? 21 : 29);
  const Index task_rows = std::max<Index>(96, task_work / b.size() / 8 * 8);
  if (c.rows() <= task_rows) return multiply_rows({0, c.rows()});
  parallel_for((c.rows() + task_rows - 1) / task_rows, [&](Index task) {
    multiply_rows({task * task_rows, std::min<Index>(c.rows(), (task + 1) * task_rows)});
  });
}

Matrix product(const MatrixView& a, const ConstMatrixRef& b, ProductShape shape) {
  Matrix c = Matrix::Zero(a.rows(), b.cols());
  add_product(c, a, b, 1, shape);
  if (shape.upper) mirror_upper(c);
  return c;
}

}  // namespace suffice
