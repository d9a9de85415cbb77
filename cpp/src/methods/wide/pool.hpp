// The few columns of Z that penalised paths work on, and such of their correlations as are needed.
#pragma once

#include <vector>

#include "methods/wide/columns.hpp"

namespace suffice {

// Positions among X's columns.
using ColumnList = std::vector<Index>;

class Pool {
 public:
  explicit Pool(const Columns& columns);

  const Columns& source() const { return source_; }
  const ColumnList& members() const { return members_; }
  bool holds(Index column) const { return slot_[column] >= 0; }
  bool complete() const { return length(members_) == source_.varying(); }

  // They must vary. Those that it holds already are skipped.
  void add(const ColumnList& columns);

  // Each adds these columns, if need be.
  Matrix correlations(const ColumnList& columns);
  // Z_columns times this is orthonormal. A column that earlier ones explain has a row of zeros.
  Matrix whitener(const ColumnList& columns);
  Matrix values(const ColumnList& columns);
  // (Z_members' Z_columns coefficients)'. Rows may be longer than the list of members.
  Matrix covariances(const ColumnList& columns, const Matrix& coefficients);

 private:
  // Finds their correlations with every member.
  void correlate(const ColumnList& columns);
  Matrix copy(const ColumnList& columns) const;

  const Columns& source_;
  ColumnList members_, correlated_;
  std::vector<Index> slot_, row_;  // each column's place in those lists, or -1
  Matrix values_;                  // n x members, with room for more
  Matrix correlations_;            // correlated x members, likewise
};

}  // namespace suffice
