#include "methods/wide/screening.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "validation/copies.hpp"

namespace suffice {
namespace {

// sum_k f_k (sum_{i in class k} w_i z_i)^2 for each column z, where f_k is a power of the class's
// share. The rows are read class by class, so nothing is kept for each class and column.
Vector class_contrasts(Columns& columns, const Outcome& outcome, double power) {
  const Index n = columns.rows(), p = columns.cols();
  const std::vector<Index>& order = outcome.order();
  const Vector& roots = columns.roots();
  Vector running = Vector::Zero(p), totals = running, squares = running, products = running;
  Vector factors(outcome.distinct());
  double of_shares = 0;
  for (Index k = 0; k < factors.size(); ++k) {
    factors[k] = std::pow(outcome.share(k), power);
    of_shares += factors[k] * outcome.share(k) * outcome.share(k);
  }
  const auto close = [&](Index k, Index j, double sum) {
    totals[j] += sum;
    squares[j] += factors[k] * sum * sum;
    products[j] += factors[k] * outcome.share(k) * sum;
  };
  columns.measure(order.data(), [&](const Tile& tile) {
    auto sums = running.segment(tile.cols.begin, tile.cols.size());
    for (Index r = tile.rows.begin; r < tile.rows.end && roots[order[r]] > 0; ++r) {
      const double* const row = tile.panel.values + (r - tile.rows.begin) * tile.panel.stride;
      sums += roots[order[r]] * Eigen::Map<const Vector>(row, sums.size());
      const Index k = outcome.value_of(order[r]);
      if (r + 1 < n && roots[order[r + 1]] > 0 && outcome.value_of(order[r + 1]) == k) continue;
      for (Index j = tile.cols.begin; j < tile.cols.end; ++j)
        close(k, j, std::exchange(running[j], 0));
    }
  });
  if (const SparseView* x = columns.sparse()) {
    std::vector<double> sums(outcome.distinct());
    for (Index j = 0; j < p; ++j, poll()) {
      const Index begin = x->starts[j], end = x->starts[j + 1];
      const double origin = end - begin == n ? columns.mean()[j] : 0;
      for (Index e = begin; e < end; ++e) {
        const Index i = x->row_of[e];
        sums[outcome.value_of(i)] += roots[i] * roots[i] * (x->values[e] - origin);
      }
      for (Index e = begin; e < end; ++e) {
        const Index k = outcome.value_of(x->row_of[e]);
        close(k, j, std::exchange(sums[k], 0));
      }
    }
  }
  // The sums were taken about an origin, and `totals` is the mean's offset from it.
  const Eigen::ArrayXd offset = totals;
  const Eigen::ArrayXd centred =
      squares.array() - 2 * offset * products.array() + offset.square() * of_shares;
  return centred.max(0) * columns.factors().array().square();
}

// For labels, the root of the share of a column's variance that lies between the classes.
Vector correlations(Columns& columns, const Sample& sample, const Outcome& outcome) {
  if (outcome.labelled()) {
    const Scores scores = outcome.slices({});
    if (scores.sketched) return class_contrasts(columns, outcome, -1).cwiseSqrt();
    return columns.measure(scores.values).rowwise().norm();
  }
  const Matrix scores =
      outcome.censored() ? outcome.ranks().values : standard_response(sample).values;
  return columns.measure(scores).rowwise().norm();
}

// With c_r the weighted sum of x - origin up to the r-th row by y, and W_r the weight up to it, the
// statistic is sum_r g_r (c_r - offset W_r)^2, where g_r is the weight of a tie at its last row.
Vector running_contrasts(Columns& columns, const Outcome& outcome) {
  const Index n = columns.rows(), p = columns.cols();
  const Vector ranks = outcome.mid_ranks();
  std::vector<Index> order = outcome.order();
  const auto by_rank = [&](Index a, Index b) { return ranks[a] < ranks[b]; };
  if (!std::is_sorted(order.begin(), order.end(), by_rank)) {
    std::stable_sort(order.begin(), order.end(), by_rank);
  }
  Vector roots(n), first = Vector::Zero(n), second = first;
  double below = 0, tie = 0, third = 0;
  for (Index r = 0; r < n; ++r) {
    roots[r] = columns.roots()[order[r]];
    tie += roots[r] * roots[r];
    if (r + 1 < n && ranks[order[r + 1]] == ranks[order[r]]) continue;
    below += first[r] = std::exchange(tie, 0);
    second[r] = first[r] * below;
    third += second[r] * below;
  }
  Vector running = Vector::Zero(p), squares = running, products = running;
  columns.measure(order.data(), [&](const Tile& tile) {
    const Index r = tile.rows.begin, j = tile.cols.begin;
    SUFFICE_DISPATCH(add_running_sums)
    (tile.panel, &roots[r], &first[r], &second[r], &running[j], &squares[j], &products[j]);
  });
  if (const SparseView* x = columns.sparse()) {
    // The running sum changes only at the stored values, so each adds to all later terms at once.
    std::vector<Index> position(n);
    for (Index r = 0; r < n; ++r) position[order[r]] = r;
    for (Index r = n - 2; r >= 0; --r) first[r] += first[r + 1], second[r] += second[r + 1];
    std::vector<std::pair<Index, double>> entries;
    for (Index j = 0; j < p; ++j) {
      poll();
      entries.clear();
      for (Index k = x->starts[j]; k < x->starts[j + 1]; ++k) {
        entries.emplace_back(position[x->row_of[k]], x->values[k]);
      }
      std::sort(entries.begin(), entries.end());
      const double origin = length(entries) == n ? columns.mean()[j] : 0;
      for (const auto& [r, value] : entries) {
        const double step = roots[r] * roots[r] * (value - origin);
        squares[j] += first[r] * step * (2 * running[j] + step);
        products[j] += second[r] * step;
        running[j] += step;
      }
    }
  }
  Vector scores(p);
  for (Index j = 0; j < p; ++j) {
    const double offset = running[j], factor = columns.factors()[j];
    const double sum = squares[j] - 2 * offset * products[j] + offset * offset * third;
    scores[j] = std::max(0.0, sum) * factor * factor;
  }
  return scores;
}

}  // namespace

Screened screen(const WideData& data, Screening method, const Context& context) {
  const ContextScope scope(context);
  const std::string name = method == Screening::sis    ? "SIS"
                           : method == Screening::sirs ? "SIRS"
                                                       : "DCSIS";
  Sample sample = wide_sample(data, name);
  count_units(sample, std::get_if<SparseView>(&data.x));
  const Outcome outcome(sample, data.censored, name);
  Columns columns(data, sample);
  Vector scores;
  if (method == Screening::sis) {
    scores = correlations(columns, sample, outcome);
  } else if (method == Screening::sirs) {
    // Labels have no order, so the event y <= t becomes y = t.
    scores = outcome.labelled() ? class_contrasts(columns, outcome, 1)
                                : running_contrasts(columns, outcome);
  } else {
    columns.measure(nullptr, {});
    scores = distance_correlations(columns, sample, outcome);
  }
  return {to_std(scores), sample.mass.size()};
}

}  // namespace suffice
