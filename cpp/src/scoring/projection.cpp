#include "scoring/projection.hpp"

#include <algorithm>
#include <cstdint>

#include "base/finite.hpp"
#include "base/message.hpp"
#include "simd/rows.hpp"

namespace suffice {
namespace {

double* aligned(std::vector<double>& storage, Index size) {
  storage.resize(std::max(length(storage), size + 8));
  return storage.data() + (64 - reinterpret_cast<std::uintptr_t>(storage.data()) % 64) / 8;
}

// Copies rows [first, first + count) of x to a row-major panel.
void copy_rows(const MatrixView& x, Index first, Index count, double* panel, Index width) {
  constexpr Index group = 64;  // columns at a time
  static constexpr double origin[group] = {};
  Column columns[group];
  for (Index j = 0; j < x.cols(); j += group) {
    const Index cols = std::min(group, x.cols() - j);
    for (Index k = 0; k < cols; ++k) columns[k] = x.column(j + k);
    SUFFICE_DISPATCH(gather_rows)
    ({columns, cols, false, first, count, nullptr, origin, nullptr, nullptr, panel + j, width});
  }
}

// Those of x, if each is contiguous, all have one type, and enough rows are to be read.
std::vector<Column> contiguous_columns(const MatrixView& x, Index rows) {
  if (x.has_contiguous_rows() || rows < 64) return {};
  std::vector<Column> columns(x.cols());
  for (Index j = 0; j < x.cols(); ++j) {
    columns[j] = x.column(j);
    if (columns[j].stride != 1 || columns[j].scalar != columns[0].scalar) return {};
  }
  return columns;
}

}  // namespace

Projection::Projection(const MatrixView& mean, const MatrixView& components)
    : of_doubles_(SUFFICE_DISPATCH(project_doubles)), of_floats_(SUFFICE_DISPATCH(project_floats)) {
  const Index p = components.cols(), d = components.rows();
  if (p < 1 || d < 1 || mean.rows() != p || mean.cols() != 1) {
    fail("A mean of ", mean.rows() * mean.cols(), " values and ", d, " x ", p,
         " components make no reduction.");
  }
  directions_ = simd::lay_out(
      aligned(storage_, simd::directions_size(p, d)), p, d, [&](Index j) { return mean(j, 0); },
      [&](Index k, Index j) { return components(k, j); });
}

void Projection::require_columns(const MatrixView& x) const {
  if (x.cols() != cols()) fail("X has ", x.cols(), " columns, but the model needs ", cols(), ".");
}

void Projection::apply(const MatrixView& x, Index begin, Index end, double* scores,
                       std::vector<double>& panel) const {
  const Column first = x.column(0);
  const Index width = directions_.width;
  if (const std::vector<Column> columns = contiguous_columns(x, end - begin); !columns.empty()) {
    for (Index rows; (rows = std::min<Index>(4096, (end - begin) / 8 * 8)) > 0; begin += rows) {
      double* const work = aligned(panel, rows * simd::column_work);
      if (!SUFFICE_DISPATCH(project_columns)(directions_, columns.data(), begin, rows, work,
                                             scores)) {
        fail_on_values(x, "X");
      }
      scores += rows * count();
    }
  }
  // Blocks stay in cache from one group of directions to the next.
  const Index height =
      std::clamp<Index>((x.has_contiguous_rows() ? 4096 : 32'768) / width / 8 * 8, 8, 512);
  for (Index row = begin; row < end; row += height) {
    const Index rows = std::min(height, end - row), offset = row * first.stride;
    double* const out = scores + (row - begin) * count();
    bool finite = false;
    if (!x.has_contiguous_rows()) {
      double* const copy = aligned(panel, rows * width);
      copy_rows(x, row, rows, copy, width);
      finite = apply(copy, width, rows, out);
    } else if (first.scalar == Scalar::float32) {
      finite = apply(static_cast<const float*>(first.data) + offset, first.stride, rows, out);
    } else {
      finite = apply(static_cast<const double*>(first.data) + offset, first.stride, rows, out);
    }
    if (!finite) fail_on_values(x, "X");
  }
}

void Projection::transform(const MatrixView& x, Output scores, const Executor& executor) const {
  if (!scores.data && x.rows() > 0) fail("The pointer to the output is null.");
  for_ranges(x, 0, executor, [&](Index begin, Index end) {
    thread_local std::vector<double> panel;  // which is too large to clear for every range
    if (scores.scalar == Scalar::float64) {
      return apply(x, begin, end, static_cast<double*>(scores.data) + begin * count(), panel);
    }
    RowBuffer buffer(count());
    for (Index row = begin; row < end; row += buffer.rows) {
      const Index rows = std::min(buffer.rows, end - row);
      apply(x, row, row + rows, buffer.data(), panel);
      write(scores, row * count(), buffer.data(), rows * count());
    }
  });
}

void write(Output out, Index first, const double* values, Index count) {
  if (!out.data) fail("The pointer to the output is null.");
  if (out.scalar == Scalar::float64) {
    std::copy_n(values, count, static_cast<double*>(out.data) + first);
    return;
  }
  float* const floats = static_cast<float*>(out.data) + first;
  for (Index i = 0; i < count; ++i) floats[i] = static_cast<float>(values[i]);
}

}  // namespace suffice
