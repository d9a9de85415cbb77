// Taking a bounded part of many rows or values.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engines/row_blocks.hpp"

namespace suffice {

// At most `most` of these row numbers, by spread_rows().
inline std::vector<Index> spread_among(std::vector<Index> rows, Index most, std::uint64_t seed) {
  if (length(rows) <= most) return rows;
  std::vector<Index> chosen = spread_rows(length(rows), most, seed);
  for (Index& place : chosen) place = rows[place];
  return chosen;
}

// The same for a table that has size() and take().
template <class Table>
Table spread_part(const Table& table, Index most, std::uint64_t seed) {
  if (table.size() <= most) return table;
  return table.take(spread_rows(table.size(), most, seed));
}

// The value at or just below this share of the way through their order. It reorders them.
template <class Values>
double select_quantile(Values&& values, double share) {
  const auto at =
      values.begin() + static_cast<Index>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

}  // namespace suffice
