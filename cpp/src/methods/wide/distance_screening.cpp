// The distance correlation of each column with y, in O(m log n) for its m values that are not 0.
//
// With weights w, and a and b the weighted row sums of the distances in x and in y, the squared
// distance covariance is sum_ij w_i w_j |x_i - x_j| d(y_i, y_j) - 2 sum w a b + sum w a sum w b.
// The first term is 2 sum_j w_j |x_j| (b_j - 2 o_j), where o_j sums w_i d(y_i, y_j) over the rows
// that lie beyond row j on its side of 0. So each side is sorted, and o comes from a tree of prefix
// sums over the ranks of y (compare Huo & Szekely 2016).
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>

#include "methods/wide/screening.hpp"

namespace suffice {
namespace {

// y with its rows in rising order.
struct Response {
  Response(const Columns& columns, const Sample& sample, const Outcome& outcome);

  bool labelled;
  std::vector<Index> order, rank_of, classes;
  std::vector<double> values, sums;  // y, and b
  std::vector<double> pairs;         // w and w y
  double mean = 0, variance = 0;     // of the distances, and the squared distance variance
};

Response::Response(const Columns& columns, const Sample& sample, const Outcome& outcome)
    : labelled(outcome.labelled()), order(columns.rows()), rank_of(columns.rows()) {
  const Vector& roots = columns.roots();
  Vector y = outcome.censored() ? outcome.ranks().values : standard_response(sample).values;
  for (Index i = 0; i < y.size(); ++i) y[i] = roots[i] > 0 ? y[i] / roots[i] : 0;
  const auto by_y = [&](Index a, Index b) { return y[a] < y[b]; };
  order = outcome.order();
  if (!std::is_sorted(order.begin(), order.end(), by_y))
    std::stable_sort(order.begin(), order.end(), by_y);
  poll();
  std::vector<double> shares(outcome.distinct());
  for (Index i = 0; i < y.size(); ++i) shares[outcome.value_of(i)] += roots[i] * roots[i];
  double weight = 0, total = 0, squares = 0;
  for (const Index i : order) {
    const double w = roots[i] * roots[i];
    rank_of[i] = length(values);
    classes.push_back(outcome.value_of(i));
    values.push_back(y[i]);
    pairs.insert(pairs.end(), {w, w * y[i]});
    sums.push_back(labelled ? 1 - shares[classes.back()] : 2 * (weight * y[i] - total) - y[i]);
    weight += w;
    total += w * y[i];
    mean += w * sums.back();
    squares += w * sums.back() * sums.back();
  }
  variance = (labelled ? mean : 2) - 2 * squares + mean * mean;
}

// The buffers of one thread.
class Correlator {
 public:
  explicit Correlator(const Response& y)
      : values(y.order.size()),
        ranks(y.order.size()),
        y_(y),
        sorted_(y.order.size()),
        keys_(y.order.size()),
        spare_(y.order.size()),
        visited_(y.order.size()),
        lower_(2 * y.order.size()),
        of_class_(y.labelled ? y.order.size() : 0) {
    std::vector<Index> starts{0};
    for (Index last = length(y.order) - 1; tree_.depth == 0 || last > 0; ++tree_.depth) {
      last >>= 3;
      starts.push_back(starts.back() + 16 * (last + 1));
    }
    nodes_.setZero(starts.back());
    for (int level = 0; level < tree_.depth; ++level) tree_.levels[level] = &nodes_[starts[level]];
  }

  // For a column of unit variance and this mean, which is 0 except for the first `count` values.
  double operator()(Index count, double mean) {
    sort(count);
    Index negative = 0;
    while (negative < count && values[sorted_[negative]] < 0) ++negative;
    std::reverse(sorted_.begin() + negative, sorted_.begin() + count);
    Sums sums;
    add_side({0, negative}, -1, mean, sums);
    add_side({negative, count}, 1, mean, sums);
    const double zeros = std::max(0.0, 1 - sums.weight);
    const double a = sums.a + zeros * sums.size, aa = sums.aa + zeros * sums.size * sums.size;
    const double ab = sums.ab + sums.size * (y_.mean - sums.b);
    const double covariance = 2 * sums.joint - 2 * ab + a * y_.mean;
    const double variances = (2 - 2 * aa + a * a) * y_.variance;
    return variances > 0 ? std::sqrt(std::clamp(covariance / std::sqrt(variances), 0.0, 1.0)) : 0;
  }

  std::vector<double> values;
  std::vector<Index> ranks;  // of the y of each value

 private:
  // Weighted, over the listed values. `size` is that of |x|, and so the row sum a of a zero.
  struct Sums {
    double weight = 0, size = 0, joint = 0, a = 0, b = 0, aa = 0, ab = 0;
  };

  // A radix sort on the values in 16 bits, and a comparison sort wherever those tie.
  void sort(Index count) {
    const auto by_value = [&](Index a, Index b) { return values[a] < values[b]; };
    const auto first = sorted_.begin();
    if (count < 32) {
      std::iota(first, first + count, 0);
      return std::sort(first, first + count, by_value);
    }
    std::array<Index, 257> low{}, high{};
    for (Index k = 0; k < count; ++k) {
      const double squashed = values[k] / (1 + std::abs(values[k]));
      keys_[k] = static_cast<std::uint16_t>(static_cast<int>(32767 * squashed + 32768));
    }
    for (Index k = 0; k < count; ++k) ++low[1 + (keys_[k] & 255)], ++high[1 + (keys_[k] >> 8)];
    for (int b = 1; b < 256; ++b) low[b] += low[b - 1], high[b] += high[b - 1];
    for (Index k = 0; k < count; ++k) spare_[low[keys_[k] & 255]++] = k;
    for (Index k = 0; k < count; ++k) sorted_[high[keys_[spare_[k]] >> 8]++] = spare_[k];
    for (Index k = 1; k < count; ++k) {
      if (!by_value(sorted_[k], sorted_[k - 1])) continue;
      const auto key = keys_[sorted_[k]];
      Index begin = k - 1;
      while (begin > 0 && keys_[sorted_[begin - 1]] == key) --begin;
      while (k + 1 < count && keys_[sorted_[k + 1]] == key) ++k;
      std::sort(first + begin, first + k + 1, by_value);
    }
  }

  // These sorted items have one sign, and come from the outside in.
  void add_side(Range side, double sign, double mean, Sums& total) {
    const Index* const items = sorted_.data() + side.begin;
    for (Index k = 0; k < side.size(); ++k) visited_[k] = ranks[items[k]];
    if (!y_.labelled) {
      SUFFICE_DISPATCH(sum_lower_ranks)
      (tree_, visited_.data(), side.size(), y_.pairs.data(), lower_.data());
    }
    Sums sums = total;
    double weight = 0, of_x = 0, of_y = 0;
    for (Index k = 0; k < side.size(); ++k) {
      const Index rank = visited_[k];
      const double w = y_.pairs[2 * rank], b = y_.sums[rank], size = sign * values[items[k]];
      double outer;
      if (y_.labelled) {
        outer = weight - of_class_[y_.classes[rank]];
        of_class_[y_.classes[rank]] += w;
      } else {
        outer = y_.values[rank] * (2 * lower_[2 * k] - weight) + of_y - 2 * lower_[2 * k + 1];
      }
      const double a = size - sign * mean + 2 * (of_x - weight * size);
      sums.joint += w * size * (b - 2 * outer);
      sums.a += w * a;
      sums.b += w * b;
      sums.aa += w * a * a;
      sums.ab += w * a * b;
      weight += w;
      of_x += w * size;
      of_y += y_.pairs[2 * rank + 1];
    }
    for (Index k = 0; y_.labelled && k < side.size(); ++k) of_class_[y_.classes[visited_[k]]] = 0;
    sums.weight += weight;
    sums.size += of_x;
    total = sums;
  }

  const Response& y_;
  std::vector<Index> sorted_;
  std::vector<std::uint16_t> keys_;
  std::vector<Index> spare_, visited_;
  std::vector<double> lower_, of_class_;
  Vector nodes_;
  simd::PrefixTree tree_{};
};

}  // namespace

Vector distance_correlations(const Columns& columns, const Sample& sample, const Outcome& outcome) {
  const Response y(columns, sample, outcome);
  const Vector& factors = columns.factors();
  const Index n = columns.rows();
  Vector result = Vector::Zero(columns.cols());
  if (const SparseView* x = columns.sparse()) {
    const Partition parts(x->cols, 64);
    parallel_for(parts.size(), [&](Index task) {
      Correlator correlate(y);
      for (Index j = parts[task].begin; j < parts[task].end; ++j) {
        poll();
        if (factors[j] == 0) continue;
        const double mean = columns.mean()[j];
        const double origin = x->starts[j + 1] - x->starts[j] == n ? mean : 0;
        Index count = 0;
        for (Index k = x->starts[j]; k < x->starts[j + 1]; ++k) {
          correlate.values[count] = (x->values[k] - origin) * factors[j];
          correlate.ranks[count] = y.rank_of[x->row_of[k]];
          count += sample.weight(x->row_of[k]) > 0;
        }
        result[j] = correlate(count, (mean - origin) * factors[j]);
      }
    });
    return result;
  }
  std::vector<Index> weighed;
  for (Index r = 0; r < n; ++r) {
    if (sample.weight(y.order[r]) > 0) weighed.push_back(r);
  }
  columns.for_each_tile({y.order.data(), true, false}, [&] {
    const auto correlate = std::make_shared<Correlator>(y);
    std::copy(weighed.begin(), weighed.end(), correlate->ranks.begin());
    return [&, correlate](const Tile& tile) {
      for (Index c = 0, j = tile.cols.begin; j < tile.cols.end; ++c, ++j) {
        poll();
        if (factors[j] == 0) continue;
        const double factor = factors[j];
        for (Index k = 0; k < length(weighed); ++k) {
          correlate->values[k] = tile.panel.values[weighed[k] * tile.panel.stride + c] * factor;
        }
        result[j] = (*correlate)(length(weighed), 0);
      }
    };
  });
  return result;
}

}  // namespace suffice
