// A centre and directions, laid out for the scoring kernel.
#pragma once

#include <vector>

#include "simd/project.hpp"
#include "suffice/scorer.hpp"

namespace suffice {

class Projection {
 public:
  Projection(const MatrixView& mean, const MatrixView& components);
  Projection(const Projection&) = delete;
  Projection& operator=(const Projection&) = delete;

  Index cols() const { return directions_.cols; }
  Index count() const { return directions_.count; }

  // Whether the scores are finite.
  bool apply(const double* x, Index stride, Index rows, double* scores) const {
    return of_doubles_(directions_, x, stride, rows, scores);
  }
  bool apply(const float* x, Index stride, Index rows, double* scores) const {
    return of_floats_(directions_, x, stride, rows, scores);
  }

  // The scores of rows [begin, end), from scores[0] on. `panel` is space to reuse between calls.
  void apply(const MatrixView& x, Index begin, Index end, double* scores,
             std::vector<double>& panel) const;

  // Checks the shape of x, then calls work(begin, end) on ranges of its rows, each of which costs
  // `extra` multiplications beyond its scores.
  template <class Work>
  void for_ranges(const MatrixView& x, Index extra, const Executor& executor, Work work) const {
    require_columns(x);
    const Index grain = 1 + 250'000 / (directions_.width * count() + extra + 32);
    if (executor && x.rows() >= 2 * grain) return executor(x.rows(), grain, work);
    work(0, x.rows());
  }

  void transform(const MatrixView& x, Output scores, const Executor& executor) const;

 private:
  void require_columns(const MatrixView& x) const;

  std::vector<double> storage_;
  simd::Directions directions_;
  decltype(&simd::project_doubles<simd::Level::baseline>) of_doubles_;
  decltype(&simd::project_floats<simd::Level::baseline>) of_floats_;
};

// Room for some rows of `width` doubles: on the stack, unless a single row is too wide for that.
class RowBuffer {
 public:
  explicit RowBuffer(Index width)
      : rows(width > size ? 1 : size / width), spill_(width > size ? width : 0) {}
  double* data() { return spill_.empty() ? stack_ : spill_.data(); }

  const Index rows;

 private:
  static constexpr Index size = 4096;
  double stack_[size];
  std::vector<double> spill_;
};

// Copies `count` values to out[first...].
void write(Output out, Index first, const double* values, Index count);

}  // namespace suffice
