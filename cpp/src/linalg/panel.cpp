#include "linalg/panel.hpp"

#include "linalg/product.hpp"
#include "simd/rows.hpp"

namespace suffice {

Index padded_width(Index cols) {
  const Index width = (cols + 7) / 8 * 8;
  return width % 64 == 0 ? width + 8 : width;
}

Index panel_rows(Index width) { return width <= 16 ? 256 : 128; }

RowReader::RowReader(const MatrixView& x, Vector origin)
    : columns_(x.cols()), contiguous_rows_(x.has_contiguous_rows()), origin_(std::move(origin)) {
  for (Index j = 0; j < x.cols(); ++j) columns_[j] = x.column(j);
}

void RowReader::read(Range rows, MatrixRef panel, const Index* index, const double* scale,
                     const std::int32_t* position) const {
  SUFFICE_DISPATCH(gather_rows)
  ({columns_.data(), cols(), contiguous_rows_, rows.begin, rows.size(),
    index ? index + rows.begin : nullptr, origin_.data(), scale, position, panel.data(),
    panel.outerStride()});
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
