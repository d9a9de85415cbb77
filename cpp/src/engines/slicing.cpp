#include "engines/slicing.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/parallel.hpp"

namespace suffice {
namespace {

// A non-decreasing map from values to buckets: the sign, exponent and leading bits of the distance
// from a typical value. Buckets then hold similar weights for skewed and offset values alike.
class BucketMap {
 public:
  BucketMap(const double* y, Index rows) {
    int bits = 1;
    while (bits < 6 && rows >> (bits + 7) > 0) ++bits;
    shift_ = 52 - bits;
    half_ = Index{16} << bits;
    std::vector<double> sample(std::min<Index>(rows, 48));
    for (Index i = 0; i < length(sample); ++i) sample[i] = y[rows * i / length(sample)];
    std::sort(sample.begin(), sample.end());
    centre_ = sample[sample.size() / 2];
    const Index tail = length(sample) / 16;
    const double spread = sample[length(sample) - 1 - tail] - sample[tail];
    base_ = magnitude(spread > 0 ? spread : 1.0) - (Index{12} << bits);
  }

  Index size() const { return 2 * half_; }

  std::int32_t operator()(double y) const {
    const Index step = std::clamp<Index>(magnitude(y - centre_) - base_, 0, half_ - 1);
    return static_cast<std::int32_t>(half_ + (step ^ -Index{y < centre_}));
  }

 private:
  Index magnitude(double value) const {
    Index bits;
    std::memcpy(&bits, &value, sizeof bits);
    return (bits & 0x7fffffffffffffff) >> shift_;
  }

  double centre_;
  int shift_;
  Index half_, base_;
};

// Calls body(i) for the rows that pass a test. They are listed first, without a branch, which
// would be mispredicted at every one of them.
template <class Test, class Body>
void for_rows_where(Range rows, Test test, Body body) {
  constexpr Index most = 1024;
  Index passed[most];
  for (Index first = rows.begin; first < rows.end; first += most) {
    Index count = 0;
    for (Index i = first, end = std::min(first + most, rows.end); i < end; ++i) {
      passed[count] = i;
      count += test(i);
    }
    for (Index k = 0; k < count; ++k) body(passed[k]);
  }
}

// The values as ascending cells: whole buckets at first, single values where refined.
class Histogram {
 public:
  Histogram(const double* y, const double* weights, Index rows)
      : y_(y), weights_(weights), map_(y, rows), tasks_(rows, 20'000, 16), bucket_of_(rows) {
    std::vector<Bin> buckets(map_.size());
    parallel_reduce(
        tasks_.size(), [] { return std::vector<Bin>(); },
        [&](std::vector<Bin>& part, Index task) { tally(tasks_[task], part); },
        [&](const std::vector<Bin>& part) {
          for (Index b = 0; b < map_.size(); ++b) buckets[b] += part[b];
        });
    for (Bin& bucket : buckets) {
      if (!weights)
        bucket.mass.weight = bucket.mass.squares = static_cast<double>(bucket.mass.count);
      if (bucket.mass.count > 0) cells_.push_back(bucket);
    }
  }

  const std::vector<Bin>& cells() const { return cells_; }

  // Replaces these cells by one for each of their distinct values.
  void refine(const std::vector<Index>& coarse) {
    std::vector<char> wanted(map_.size());
    for (const Index cell : coarse) wanted[map_(cells_[cell].low)] = true;
    const std::vector<Entry> entries = sorted_entries(wanted);
    std::vector<Bin> refined;
    refined.reserve(cells_.size() + entries.size());
    auto entry = entries.begin();
    for (const Bin& cell : cells_) {
      if (!wanted[map_(cell.low)]) refined.push_back(cell);
      for (; entry != entries.end() && entry->first <= cell.high; ++entry) {
        if (refined.empty() || refined.back().high != entry->first) {
          refined.push_back({entry->first, entry->first, {}});
        }
        refined.back().mass.add(entry->second);
      }
    }
    cells_ = std::move(refined);
  }

  // The slice of each row, for slices that split no cell. Uses up the histogram.
  SliceIds assign(const std::vector<Bin>& slices) {
    const auto search = [&](double y) {
      const auto below = [y](const Bin& slice) { return slice.high < y; };
      return static_cast<std::int32_t>(
          std::partition_point(slices.begin(), slices.end() - 1, below) - slices.begin());
    };
    std::vector<std::int32_t> slice_of(map_.size());  // -1 for a bucket that an edge splits
    for (Index s = 1; s < length(slices); ++s) {
      const std::int32_t first = map_(slices[s].low);
      std::fill(slice_of.begin() + first, slice_of.begin() + map_(slices[s].high) + 1,
                static_cast<std::int32_t>(s));
      if (map_(slices[s - 1].high) == first) slice_of[first] = -1;
    }
    parallel_for(tasks_.size(), [&](Index task) {
      std::int32_t* const ids = bucket_of_.data();
      for_rows_where(
          tasks_[task], [&, of = slice_of.data()](Index i) { return (ids[i] = of[ids[i]]) < 0; },
          [&](Index i) { ids[i] = search(y_[i]); });
    });
    return std::move(bucket_of_);
  }

 private:
  using Entry = std::pair<double, double>;  // a value and its weight

  void tally(Range rows, std::vector<Bin>& buckets) {
    buckets.assign(map_.size(), Bin());
    const BucketMap map = map_;
    for (Index i = rows.begin; i < rows.end; ++i) {
      const double y = y_[i];
      Bin& bucket = buckets[bucket_of_(i) = map(y)];
      if (!weights_) {
        ++bucket.mass.count;
      } else if (weights_[i] > 0) {
        bucket.mass.add(weights_[i]);
      } else {
        continue;
      }
      bucket.low = std::min(bucket.low, y);
      bucket.high = std::max(bucket.high, y);
    }
  }

  std::vector<Entry> sorted_entries(const std::vector<char>& wanted) const {
    const auto by_value = [](const Entry& a, const Entry& b) { return a.first < b.first; };
    std::vector<Entry> entries;
    parallel_reduce(
        tasks_.size(), [] { return std::vector<Entry>(); },
        [&](std::vector<Entry>& part, Index task) {
          part.clear();
          for_rows_where(
              tasks_[task],
              [is = wanted.data(), ids = bucket_of_.data()](Index i) { return is[ids[i]]; },
              [&](Index i) {
                if (!weights_ || weights_[i] > 0)
                  part.emplace_back(y_[i], weights_ ? weights_[i] : 1.0);
              });
          std::sort(part.begin(), part.end(), by_value);
        },
        [&](const std::vector<Entry>& part) {
          const auto added = entries.insert(entries.end(), part.begin(), part.end());
          std::inplace_merge(entries.begin(), added, entries.end(), by_value);
        });
    return entries;
  }

  const double *y_, *weights_;
  const BucketMap map_;
  const Partition tasks_;
  SliceIds bucket_of_;
  std::vector<Bin> cells_;
};

// The earlier bins, with the cells that they contain, among the cells that they do not.
struct Overlay {
  std::vector<Bin> bins;
  std::vector<Index> of_cell, of_earlier;
  std::vector<Index> cell_of;     // for each bin: the cell that it is, or -1 for an earlier bin
  std::vector<Index> straddling;  // cells partly inside an earlier bin

  Overlay(const std::vector<Bin>& cells, const std::vector<Bin>& earlier) {
    bins.reserve(cells.size() + earlier.size());
    const auto take_earlier_up_to = [&](double y) {
      while (of_earlier.size() < earlier.size() && earlier[of_earlier.size()].low <= y) {
        bins.push_back(earlier[of_earlier.size()]);
        of_earlier.push_back(length(bins) - 1);
        cell_of.push_back(-1);
      }
    };
    for (Index c = 0; c < length(cells); ++c) {
      const Bin& cell = cells[c];
      take_earlier_up_to(cell.high);
      if (bins.empty() || bins.back().high < cell.low) {
        bins.push_back(cell);
        cell_of.push_back(c);
      } else if (bins.back().low <= cell.low && cell.high <= bins.back().high) {
        bins.back().mass += cell.mass;
      } else {
        straddling.push_back(c);
      }
      of_cell.push_back(length(bins) - 1);
    }
    take_earlier_up_to(std::numeric_limits<double>::infinity());
  }
};

}  // namespace

Slices slice_rows(const double* y, const double* weights, Index rows, const CutRule& rule,
                  const std::vector<Bin>& earlier) {
  Histogram histogram(y, weights, rows);
  for (;;) {
    const Overlay overlay(histogram.cells(), earlier);
    std::vector<Index> coarse = overlay.straddling;
    const Cuts cuts = coarse.empty() ? rule(overlay.bins) : Cuts();
    for (const Index bin : cuts.coarse) {
      if (overlay.cell_of[bin] >= 0) coarse.push_back(overlay.cell_of[bin]);
    }
    if (!coarse.empty()) {
      histogram.refine(coarse);
      continue;
    }
    Slices slices{grouped(overlay.bins, cuts.ends), std::vector<double>(cuts.ends.size()), {}, {}};
    const std::vector<Index> slice_of = memberships(cuts.ends);
    for (const Index bin : overlay.of_earlier) slices.of_earlier.push_back(slice_of[bin]);
    for (Index c = 0; c < length(overlay.of_cell); ++c) {
      slices.weights[slice_of[overlay.of_cell[c]]] += histogram.cells()[c].mass.weight;
    }
    slices.of_row = histogram.assign(slices.bins);
    return slices;
  }
}

}  // namespace suffice
