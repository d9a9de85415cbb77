// Harrell's concordance, in O(n log n): among pairs in which one row is known to fail first, the
// share in which it has the higher risk. Equal risks count half.
#include <algorithm>
#include <numeric>

#include "base/message.hpp"
#include "engines/white_rows.hpp"
#include "methods/envelopes/likelihood.hpp"

namespace suffice {

double concordance(const Data& data) {
  const Sample sample(data);
  check_response(sample, {EnvelopeModel::cox});
  if (sample.cols() != 1) fail("The risks must be one column, but are ", sample.cols(), ".");
  require_finite(sample.x, "The risk");
  const Column risk = sample.x.column(0);
  std::vector<Index> rows = counted_rows(sample);
  std::vector<double> levels;
  for (const Index row : rows) levels.push_back(risk[row]);
  std::sort(levels.begin(), levels.end());
  // By falling time, and a censored row before the events at its time, which it outlived.
  const auto key = [&](Index row) {
    return std::make_pair(-sample.y[2 * row], sample.y[2 * row + 1]);
  };
  std::stable_sort(rows.begin(), rows.end(), [&](Index a, Index b) { return key(a) < key(b); });

  // A Fenwick tree of the weight, by rank of risk, of the rows that lived longer.
  std::vector<double> tree(levels.size() + 1);
  const auto rank = [&](Index row) -> Index {
    return std::lower_bound(levels.begin(), levels.end(), risk[row]) - levels.begin();
  };
  const auto below = [&](Index end) {
    double sum = 0;
    for (; end > 0; end &= end - 1) sum += tree[end];
    return sum;
  };
  double concordant = 0, pairs = 0;
  for (Index begin = 0, end = 0; begin < length(rows); begin = end) {
    for (; end < length(rows) && key(rows[end]) == key(rows[begin]); ++end) {
      const double weight = sample.weight(rows[end]) * sample.y[2 * rows[end] + 1];
      const Index at = rank(rows[end]);
      concordant += weight * (below(at) + below(at + 1)) / 2;
      pairs += weight * below(length(levels));
    }
    for (Index i = begin; i < end; ++i) {
      for (Index at = rank(rows[i]) + 1; at < length(tree); at += at & -at) {
        tree[at] += sample.weight(rows[i]);
      }
    }
  }
  if (pairs == 0) fail<InsufficientData>("No row is known to have failed before another.");
  return concordant / pairs;
}

}  // namespace suffice
