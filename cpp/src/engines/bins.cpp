#include "engines/bins.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

#include "base/message.hpp"

namespace suffice {
namespace {

constexpr Index most_slices = 10'000;
constexpr Index few_values = 20;
// Weights this close are equal, so that the rounding of their sums decides nothing.
constexpr double tolerance = 1e-10;

Mass total_mass(const std::vector<Bin>& bins) {
  Mass mass;
  for (const Bin& bin : bins) mass += bin.mass;
  return mass;
}

Cuts cut_at_every_value(const std::vector<Bin>& bins) {
  Cuts cuts;
  for (Index i = 0; i < length(bins); ++i) {
    cuts.ends.push_back(i + 1);
    if (!bins[i].single_valued()) cuts.coarse.push_back(i);
  }
  return cuts;
}

Cuts cut_at_edges(const std::vector<Bin>& bins, const std::vector<double>& edges) {
  const auto slice_of = [&](double y) { return std::lower_bound(edges.begin(), edges.end(), y); };
  Cuts cuts;
  for (Index i = 0; i < length(bins); ++i) {
    const auto slice = slice_of(bins[i].high);
    if (slice != slice_of(bins[i].low)) cuts.coarse.push_back(i);
    if (i + 1 == length(bins) || slice != slice_of(bins[i + 1].high)) cuts.ends.push_back(i + 1);
  }
  return cuts;
}

// Each cut comes at least floor(n / H) rows after the last, and no slice starts in the last two.
Cuts cut_as_dr(const std::vector<Bin>& bins, Index slices) {
  Cuts cuts{{}, cut_at_every_value(bins).coarse};
  const Mass total = total_mass(bins);
  const double rows = total.rows(), slack = tolerance * rows;
  const double step = std::max(1.0, std::floor(rows / static_cast<double>(slices)));
  double seen = 0, last_cut = 0;
  for (Index i = 0; i < length(bins); ++i) {
    seen += bins[i].mass.weight * rows / total.weight;
    if (seen + slack < last_cut + step) continue;
    if (seen + slack >= rows - 2) break;
    cuts.ends.push_back(i + 1);
    last_cut = seen;
  }
  cuts.ends.push_back(length(bins));
  return cuts;
}

// A stretch of bins and the number of slices it is to fill.
struct Run {
  Index begin, end;
  double weight;
  bool heavy;
  Index slices;
};

// A value heavier than an equal share of what remains is a slice of its own. The runs between such
// values divide the other slices in proportion to their weight (Sainte-Lague's rule). Bins that
// might hide such a value are added to `coarse`.
std::vector<Run> apportion(const std::vector<Bin>& bins, Index slices, std::vector<Index>& coarse) {
  double share = total_mass(bins).weight / static_cast<double>(slices) * (1 + tolerance);
  const auto is_heavy = [&](const Bin& bin) {
    return bin.single_valued() && bin.mass.weight > share;
  };
  Index left = slices;
  for (;;) {
    Index heavy = 0;
    double light = 0;
    for (const Bin& bin : bins) {
      heavy += is_heavy(bin);
      if (!is_heavy(bin)) light += bin.mass.weight;
    }
    if (slices - heavy == left) break;
    left = slices - heavy;
    share = std::min(share, light / static_cast<double>(left) * (1 + tolerance));
  }
  std::vector<Run> runs;
  for (Index i = 0; i < length(bins); ++i) {
    const bool heavy = is_heavy(bins[i]);
    if (!heavy && bins[i].mass.weight > share) coarse.push_back(i);
    if (heavy || runs.empty() || runs.back().heavy) runs.push_back({i, i, 0, heavy, heavy});
    ++runs.back().end;
    runs.back().weight += bins[i].mass.weight;
  }
  std::priority_queue<std::pair<float, Index>> claims;  // floats, for the same tolerance
  const auto claim = [&](Index r) {
    claims.emplace(static_cast<float>(runs[r].weight / share / (runs[r].slices + 0.5)), r);
  };
  for (Index r = 0; r < length(runs); ++r) {
    if (!runs[r].heavy) claim(r);
  }
  for (; left > 0; --left) {
    const Index r = claims.top().second;
    claims.pop();
    ++runs[r].slices;
    claim(r);
  }
  return runs;
}

// Cuts inside a run at the boundaries nearest to its quantiles.
void cut_run(const std::vector<Bin>& bins, const Run& run, Cuts& cuts) {
  Index i = run.begin;
  double seen = 0;
  for (Index s = 1; s < run.slices; ++s) {
    const double target = run.weight * static_cast<double>(s) / static_cast<double>(run.slices);
    for (; i + 1 < run.end && seen + bins[i].mass.weight < target; ++i) seen += bins[i].mass.weight;
    if (!bins[i].single_valued()) cuts.coarse.push_back(i);
    const Index end = target > seen + bins[i].mass.weight / 2 + tolerance * run.weight ? i + 1 : i;
    if (end > run.begin && end < run.end) cuts.ends.push_back(end);
  }
}

void sort_and_drop_repeats(std::vector<Index>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

Cuts cut_evenly(const std::vector<Bin>& bins, Index slices) {
  if (length(bins) <= slices) return cut_at_every_value(bins);
  Cuts cuts;
  const std::vector<Run> runs = apportion(bins, slices, cuts.coarse);
  for (Index r = 0; r < length(runs); ++r) {
    const Run& run = runs[r];
    cut_run(bins, run, cuts);
    if (run.slices == 0) {  // too light for a slice: it joins its lighter neighbour
      if (r == 0 || (r + 1 < length(runs) && runs[r + 1].weight < runs[r - 1].weight)) continue;
      cuts.ends.pop_back();
    }
    cuts.ends.push_back(run.end);
  }
  sort_and_drop_repeats(cuts.ends);
  return cuts;
}

}  // namespace

Bin& Bin::operator+=(const Bin& other) {
  low = std::min(low, other.low);
  high = std::max(high, other.high);
  mass += other.mass;
  return *this;
}

SlicePlan::SlicePlan(const Slicing& given, Index default_slices, bool is_categorical)
    : slicing(given), categorical(is_categorical), few_values_apart(given.n_slices == automatic) {
  if (given.n_slices == automatic) slicing.n_slices = default_slices;
  if (slicing.n_slices < 2 || slicing.n_slices > most_slices) {
    fail("n_slices must be between 2 and ", most_slices, ", but is ", slicing.n_slices, ".");
  }
  const std::vector<double>& edges = slicing.edges;
  if (length(edges) >= most_slices) fail("There can be at most ", most_slices, " slices.");
  for (Index i = 0; i < length(edges); ++i) {
    if (!std::isfinite(edges[i]) || (i > 0 && edges[i] <= edges[i - 1])) {
      fail("Slice edges must be finite and increasing, but edge ", i, " is ", edges[i], ".");
    }
  }
  if (categorical && !edges.empty()) fail("Slice edges need a numeric y, but y holds labels.");
}

Cuts cut_into_slices(const std::vector<Bin>& bins, const SlicePlan& plan) {
  if (!plan.slicing.edges.empty()) return cut_at_edges(bins, plan.slicing.edges);
  const Index count = length(bins);
  if (plan.categorical || count <= plan.slicing.n_slices) return cut_at_every_value(bins);
  Cuts cuts = plan.slicing.rule == SlicingRule::dr ? cut_as_dr(bins, plan.slicing.n_slices)
                                                   : cut_evenly(bins, plan.slicing.n_slices);
  if (plan.few_values_apart && count <= few_values && total_mass(bins).rows() >= 5.0 * count) {
    Cuts each = cut_at_every_value(bins);
    if (each.coarse.empty()) return each;
    cuts.coarse = each.coarse;
  }
  return cuts;
}

Cuts cut_finely(const std::vector<Bin>& bins, const SlicePlan& plan) {
  Cuts cuts = cut_into_slices(bins, plan);
  if (plan.categorical || !plan.slicing.edges.empty()) return cuts;
  const Index slices = plan.slicing.n_slices;
  const Cuts fine = cut_evenly(bins, slices * std::max<Index>(4, few_values / slices + 1));
  cuts.ends.insert(cuts.ends.end(), fine.ends.begin(), fine.ends.end());
  cuts.coarse.insert(cuts.coarse.end(), fine.coarse.begin(), fine.coarse.end());
  sort_and_drop_repeats(cuts.ends);
  return cuts;
}

void join_small_groups(const std::vector<Bin>& bins, std::vector<Index>& ends, double least_rows,
                       Index most) {
  const bool whole = total_mass(bins).whole;
  std::vector<double> rows;
  for (const Bin& group : grouped(bins, ends)) {
    rows.push_back(whole ? group.mass.weight : static_cast<double>(group.mass.count));
  }
  while (rows.size() > 1) {
    Index g = std::min_element(rows.begin(), rows.end()) - rows.begin();
    if (rows[g] >= least_rows && length(rows) <= most) return;
    if (g + 1 == length(rows) || (g > 0 && rows[g - 1] <= rows[g + 1])) --g;
    rows[g + 1] += rows[g];
    rows.erase(rows.begin() + g);
    ends.erase(ends.begin() + g);
  }
}

std::vector<Bin> grouped(const std::vector<Bin>& bins, const std::vector<Index>& ends) {
  std::vector<Bin> groups(ends.size());
  for (Index g = 0, i = 0; g < length(ends); ++g) {
    for (; i < ends[g]; ++i) groups[g] += bins[i];
  }
  return groups;
}

std::vector<Index> memberships(const std::vector<Index>& ends) {
  std::vector<Index> group_of;
  for (Index g = 0; g < length(ends); ++g) group_of.resize(ends[g], g);
  return group_of;
}

std::vector<Index> interleave(std::vector<Bin>& bins) {
  std::vector<double> middle;
  for (const Bin& bin : bins)
    middle.push_back(std::clamp(bin.low / 2 + bin.high / 2, bin.low, bin.high));
  std::vector<Index> order(bins.size()), place(bins.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return middle[a] < middle[b]; });
  std::vector<Bin> merged;
  std::vector<double> middles;
  for (const Index i : order) {
    if (middles.empty() || middle[i] != middles.back()) {
      merged.emplace_back();
      middles.push_back(middle[i]);
    }
    merged.back() += bins[i];
    place[i] = length(merged) - 1;
  }
  // Widening first makes the trimmed ranges cover all that the given ones did.
  for (Index i = 1, k = length(merged) - 2; i < length(merged); ++i, --k) {
    merged[i].high = std::max(merged[i].high, merged[i - 1].high);
    merged[k].low = std::min(merged[k].low, merged[k + 1].low);
  }
  for (Index i = 1; i < length(merged); ++i) {
    Bin &left = merged[i - 1], &right = merged[i];
    if (left.high < right.low) continue;
    const double edge = std::clamp(left.high / 2 + right.low / 2, middles[i - 1],
                                   std::nextafter(middles[i], middles[i - 1]));
    left.high = std::min(left.high, edge);
    right.low = std::max(right.low, std::nextafter(edge, middles[i]));
  }
  bins = std::move(merged);
  return place;
}

}  // namespace suffice
