#include "methods/forward/rows.hpp"

#include <cstring>
#include <optional>
#include <vector>

#include "engines/smoother.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

Rows rows_at(const Rows& whole, const std::vector<Index>& chosen, const Vector& weights) {
  const auto all = Eigen::placeholders::all;
  return {whole.z(chosen, all), in_effective_rows(weights), whole.responses(chosen, all),
          whole.location.size() > 0 ? Matrix(whole.location(chosen, all)) : Matrix(),
          whole.local_covariance};
}

// For each row, the first one with the same predictors.
std::vector<Index> first_occurrences(const FloatMatrix& z) {
  const Index n = z.rows();
  std::vector<Index> first(n), slots(2 * n, -1);
  for (Index i = 0; i < n; ++i) {
    std::uint64_t hash = 0;
    for (Index j = 0; j < z.cols(); ++j) {
      std::uint32_t bits;
      std::memcpy(&bits, &z(i, j), sizeof bits);
      hash = (hash + bits) * 0x9e3779b97f4a7c15;
    }
    auto slot = static_cast<Index>((hash >> 20) % slots.size());
    while (slots[slot] >= 0 && z.row(slots[slot]) != z.row(i)) slot = (slot + 1) % (2 * n);
    if (slots[slot] < 0) slots[slot] = i;
    first[i] = slots[slot];
  }
  return first;
}

// A row that is left out would still be predicted by its copy, so copies become a weight. Rows that
// agree by chance, as those of discrete columns do, are few in kind or differ in their responses.
std::optional<Rows> without_copies(const Rows& rows) {
  constexpr Index least_distinct = 50;
  const std::vector<Index> first = first_occurrences(rows.z);
  std::vector<Index> kept;
  Vector weights = rows.weights;
  Index clashes = 0;
  for (Index i = 0; i < rows.size(); ++i) {
    if (first[i] < i && rows.responses.row(i).isApprox(rows.responses.row(first[i]))) {
      weights[first[i]] += weights[i];
    } else {
      kept.push_back(i);
      clashes += first[i] < i;
    }
  }
  const Index copies = rows.size() - length(kept);
  if (100 * copies < rows.size() || 10 * clashes > copies || length(kept) < least_distinct)
    return {};
  return rows_at(rows, kept, weights(kept));
}

}  // namespace

Matrix Rows::index(const Matrix& basis) const {
  const Index p = features(), d = basis.cols();
  Matrix result(size(), d);
  for_row_blocks(size(), p * (d + 4) / 4, [&](Index begin, Index end) {
    auto target = result.middleRows(begin, end - begin);
    target.setZero();
    add_product(target, block(begin, end), basis);
  });
  return result;
}

Rows Rows::projected(const Matrix& basis) const {
  return {index(basis).cast<float>(), weights, responses, location, local_covariance};
}

Subsample::Subsample(const Rows& whole, Index count, std::uint64_t seed) : whole_(whole) {
  if (count < whole.size()) {
    const std::vector<Index> chosen = spread_rows(whole.size(), count, seed);
    part_ = rows_at(whole, chosen, whole.weights(chosen));
  }
  if (std::optional<Rows> merged = without_copies(**this)) part_ = std::move(*merged);
}

}  // namespace suffice
