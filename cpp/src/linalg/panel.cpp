#include "linalg/panel.hpp"

#include "simd/rows.hpp"

namespace suffice {

Index padded_width(Index cols) {
  const Index width = (cols + 7) / 8 * 8;
  return width % 64 == 0 ? width + 8 : width;
}

Index panel_rows(Index width) { return width <= 16 ? 256 : 128; }

RowReader::RowReader(const MatrixView& x, Vector origin)
    : columns_(x.cols()),
      rows_(x.rows()),
      contiguous_rows_(x.has_contiguous_rows()),
      origin_(std::move(origin)) {
  for (Index j = 0; j < x.cols(); ++j) columns_[j] = x.column(j);
}

void RowReader::read(Range rows, MatrixRef panel, const Index* index, const double* scale,
                     const std::int32_t* position) const {
  SUFFICE_DISPATCH(gather_rows)
  ({columns_.data(), cols(), contiguous_rows_, rows.begin, rows.size(),
    index ? index + rows.begin : nullptr, origin_.data(), scale, position, panel.data(),
    panel.outerStride()});
}

Lines RowReader::lines(Range rows, std::vector<const void*>& storage) const {
  const Index count = std::min(rows.end, rows_) - rows.begin;
  if (count <= 0) return {};
  Index listed = 0;
  const auto list = [&](const Column& column, Index values_per_row) {
    if (column.stride != values_per_row) return;  // scattered values are left to the hardware
    const Index row_bytes = values_per_row * (column.scalar == Scalar::float32 ? 4 : 8);
    const char* const first = static_cast<const char*>(column.data) + rows.begin * row_bytes;
    const Index added = count * row_bytes / 64;
    if (length(storage) < listed + added) storage.resize(listed + added);
    const void** const out = storage.data() + listed;
    for (Index k = 0; k < added; ++k) out[k] = first + 64 * k;
    listed += added;
  };
  if (contiguous_rows_) list(columns_[0], cols());
  for (Index j = 0; !contiguous_rows_ && j < cols(); ++j) list(columns_[j], 1);
  return {storage.data(), listed};
}

Matrix RowReader::mapped(Range rows, const ConstMatrixRef& map, const Index* index,
                         Index b_band) const {
  Matrix result(rows.size(), map.cols());
  const Index width = padded_width(cols()), height = std::min(panel_rows(width), rows.size());
  const Partition tasks(rows.size(), std::max(height, (Index{1} << 16) / width));
  parallel_for(tasks.size(), [&](Index task) {
    Matrix panel(height, width);
    for_each_block(tasks[task], height, [&](Range block) {
      read({rows.begin + block.begin, rows.begin + block.end}, panel, index);
      auto target = result.middleRows(block.begin, block.size());
      target.setZero();
      add_product(target, panel.topLeftCorner(block.size(), cols()), map, 1, {false, b_band});
    });
  });
  return result;
}

}  // namespace suffice
