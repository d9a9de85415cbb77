#include "methods/forward/rows.hpp"

#include <algorithm>
#include <cmath>

#include "engines/smoother.hpp"
#include "engines/white_rows.hpp"
#include "linalg/product.hpp"
#include "linalg/thin_map.hpp"
#include "validation/copies.hpp"

namespace suffice {
namespace {

constexpr double most_repeats = 100000;  // beyond these, a repeat stands for several observations

std::vector<Index> labels_at(const std::vector<Index>& labels, const std::vector<Index>& chosen) {
  std::vector<Index> result(labels.empty() ? 0 : chosen.size());
  for (Index k = 0; k < length(result); ++k) result[k] = labels[chosen[k]];
  return result;
}

}  // namespace

Listing::Listing(const Sample& sample) {
  if (!sample.weights && !sample.groups) {
    Sample counted = sample;
    count_units(counted);
    if (counted.mass.frequencies()) {
      weights.setOnes(sample.rows());
      return;
    }
  }
  const Units found(sample);
  const std::vector<double> merged = found.merged_weights();
  frequencies = found.frequencies();
  const double each = std::ceil(sample.mass.weight / most_repeats);
  std::vector<double> listed;
  for (Index i = 0; i < sample.rows(); ++i) {
    if (merged[i] == 0) continue;
    const double repeats = frequencies ? std::ceil(merged[i] / each) : 1;
    source.insert(source.end(), static_cast<std::size_t>(repeats), i);
    listed.resize(source.size(), merged[i] / repeats);
  }
  weights = to_matrix(listed);
  if (!frequencies && found.count() < length(source)) units = labels_at(found.labels(), source);
}

Listing Listing::as_given(const Sample& sample) {
  Listing result;
  if (sample.mass.count < sample.rows()) result.source = counted_rows(sample);
  result.weights.resize(sample.mass.count);
  for (Index k = 0; k < sample.mass.count; ++k) {
    result.weights[k] = sample.weight(result.source.empty() ? k : result.source[k]);
  }
  return result;
}

Listing Listing::spread(Index count, std::uint64_t seed) const {
  if (count >= weights.size()) return *this;
  const std::vector<Index> chosen = spread_rows(weights.size(), count, seed);
  Listing result;
  result.source = source.empty() ? chosen : labels_at(source, chosen);
  result.weights = weights(chosen);
  result.units = labels_at(units, chosen);
  result.frequencies = frequencies;
  return result;
}

Matrix Rows::index(const Matrix& basis) const {
  const Index p = features(), d = basis.cols();
  Matrix result(size(), d);
  if (d > 0 && d <= 4) {
    const ThinMap map(basis);
    for_row_blocks(size(), p * d / 4 + 4, [&](Index begin, Index end) {
      map.apply(&z(begin, 0), p, end - begin, &result(begin, 0));
    });
    return result;
  }
  for_row_blocks(size(), p * (d + 4) / 4, [&](Index begin, Index end) {
    auto target = result.middleRows(begin, end - begin);
    target.setZero();
    add_product(target, block(begin, end), basis);
  });
  return result;
}

Rows Rows::projected(const Matrix& basis) const {
  return {index(basis).cast<float>(), weights, responses, location,
          local_covariance,           units,   classes};
}

Rows Rows::leading(Index count) const {
  return {z.leftCols(count), weights, responses, location, local_covariance, units, classes};
}

Rows Rows::take(const std::vector<Index>& chosen) const {
  const auto all = Eigen::placeholders::all;
  return {z(chosen, all),
          in_effective_rows(weights(chosen)),
          responses(chosen, all),
          location.size() > 0 ? Matrix(location(chosen, all)) : Matrix(),
          local_covariance,
          labels_at(units, chosen),
          labels_at(classes, chosen)};
}

Subsample::Subsample(const Rows& whole, Index count, std::uint64_t seed) : whole_(whole) {
  if (count >= whole.size()) return;
  chosen_ = spread_rows(whole.size(), count, seed);
  part_ = whole.take(chosen_);
}

CrossValidation restricted(CrossValidation cv, const std::vector<Index>& chosen, Index total) {
  for (Split& split : cv.splits) {
    for (std::vector<Index>* rows : {&split.train, &split.test}) {
      std::vector<Index> positions;
      for (const Index row : *rows) {
        require_between("A row in cv", row, 0, total - 1);
        const auto [first, last] = std::equal_range(chosen.begin(), chosen.end(), row);
        for (auto at = first; at != last; ++at) positions.push_back(at - chosen.begin());
      }
      *rows = std::move(positions);
    }
  }
  const auto whole = std::stable_partition(
      cv.splits.begin(), cv.splits.end(),
      [](const Split& split) { return !split.train.empty() && !split.test.empty(); });
  if (whole != cv.splits.begin()) cv.splits.erase(whole, cv.splits.end());
  return cv;
}

}  // namespace suffice
