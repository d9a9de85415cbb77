// Scores of an X that may be dense or sparse.
#pragma once

#include <variant>

#include "suffice/wide.hpp"

namespace suffice {

// (x - mean) directions'.
inline Array projected(const WideData& data, const MatrixView& mean, const MatrixView& directions) {
  if (const auto* sparse = std::get_if<SparseView>(&data.x))
    return transform(*sparse, mean, directions);
  const MatrixView& x = std::get<MatrixView>(data.x);
  Array scores{x.rows(), directions.rows(), std::vector<double>(x.rows() * directions.rows())};
  transform(x, mean, directions, scores.values.data());
  return scores;
}

}  // namespace suffice
