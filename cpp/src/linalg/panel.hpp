// Reading the caller's rows, whatever their type and layout, into cache-sized panels of doubles.
#pragma once

#include <cstdint>
#include <vector>

#include "base/parallel.hpp"
#include "linalg/product.hpp"

namespace suffice {

// A panel's width for `cols` columns: whole cache lines, and not a multiple of 512 bytes, at which
// the rows of a panel would compete for the same cache sets.
Index padded_width(Index cols);

// A number of rows for which a panel of that width stays in the nearest caches.
Index panel_rows(Index width);

// Reads rows of x less an origin. Safe to share between threads.
class RowReader {
 public:
  RowReader(const MatrixView& x, Vector origin);

  // The r-th row read is row rows.begin + r of x, or row index[rows.begin + r] if there is an
  // index. It is multiplied by scale[r], if given, and written to the first columns of panel row
  // position[r], or r.
  void read(Range rows, MatrixRef panel, const Index* index = nullptr,
            const double* scale = nullptr, const std::int32_t* position = nullptr) const;

  // (x - origin) map, for the rows that read() would take; b_band is as in ProductShape.
  Matrix mapped(Range rows, const ConstMatrixRef& map, const Index* index, Index b_band) const;

  // Lists in `storage` the cache lines that reading these rows will touch, for prefetching. The
  // rows may run past the end of x.
  Lines lines(Range rows, std::vector<const void*>& storage) const;

  Index cols() const { return origin_.size(); }

 private:
  std::vector<Column> columns_;
  Index rows_;
  bool contiguous_rows_;
  Vector origin_;
};

}  // namespace suffice
