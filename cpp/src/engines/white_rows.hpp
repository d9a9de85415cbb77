// The whitened rows themselves, for methods that need more of them than moments.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "engines/whitening.hpp"
#include "linalg/panel.hpp"

namespace suffice {

// Rows of weight 0 are left out.
struct WhiteRows {
  // With a seed the rows are shuffled, and at most `most` of them are kept.
  WhiteRows(const Sample& source, const Whitening& whitening,
            std::optional<std::uint64_t> seed = {}, Index most = std::numeric_limits<Index>::max());
  // These rows, in this order.
  WhiteRows(const Sample& source, const Whitening& whitening, std::vector<Index> chosen);

  Index size() const { return z.rows(); }

  // With z as its X. It refers to these rows.
  Sample sample() const;

  std::vector<Index> index;  // in the source
  Matrix z, y;
  Vector weights;  // as given
  Vector groups;   // empty if there are none
  Vector shares;   // scaled to sum to 1
  std::vector<std::string> classes;
};

// The rows of positive weight.
std::vector<Index> counted_rows(const Sample& sample);

// These rows of the reader, each times the root of its share of the sample's weight.
Matrix weighted_rows(const Sample& sample, const RowReader& reader, Range range);

}  // namespace suffice
