#include "base/finite.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "base/message.hpp"

namespace suffice {

// Integer arithmetic, which vectorises: adding 1 to an exponent of all ones sets the sign bit.
bool all_finite(const double* values, Index count) {
  std::uint64_t seen = 0;
  for (Index i = 0; i < count; ++i) {
    std::uint64_t bits;
    std::memcpy(&bits, values + i, sizeof bits);
    seen |= (bits & 0x7ff0000000000000) + 0x0010000000000000;
  }
  return seen >> 63 == 0;
}

void require_finite(const MatrixView& values, std::string_view name) {
  for (Index begin = 0; begin < values.rows(); begin += 256) {
    const Index end = std::min(begin + 256, values.rows());
    Index row = end, col = 0;
    for (Index j = 0; j < values.cols(); ++j) {
      const Column column = values.column(j);
      for (Index i = begin; i < row; ++i) {
        if (!std::isfinite(column[i])) row = i, col = j;
      }
    }
    if (row == end) continue;
    const bool name_column = values.cols() > 1 || name == "X";
    fail(name, " contains ", std::isnan(values(row, col)) ? "NaN (a missing value)" : "infinity",
         name_column ? " in " + values.describe_column(col) + "," : ",", " first in row ", row,
         name == "X"
             ? ". Drop such rows, or put suffice.Encoder() first in a pipeline to fill them."
             : ". Drop or impute such rows.");
  }
}

void fail_on_values(const MatrixView& values, std::string_view name) {
  require_finite(values, name);
  double largest = 0;
  Index col = 0;
  for (Index j = 0; j < values.cols(); ++j) {
    const Column column = values.column(j);
    for (Index i = 0; i < values.rows(); ++i) {
      if (std::abs(column[i]) > largest) largest = std::abs(column[i]), col = j;
    }
  }
  fail(name, " overflows double precision: ", values.describe_column(col), " reaches ", largest,
       ". Rescale it.");
}

}  // namespace suffice
