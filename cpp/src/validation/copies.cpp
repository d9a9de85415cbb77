#include "validation/copies.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "base/message.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "suffice/wide.hpp"

namespace suffice {
namespace {

using Keys = std::vector<std::uint64_t>;
using Positions = std::vector<Index>;

bool has_ties(const Keys& keys) {
  const Positions first = first_equal(keys);
  for (Index k = 0; k < length(first); ++k) {
    if (first[k] != k) return true;
  }
  return false;
}

// 20 sqrt(n) of n rising rows. If there are n / 100 pairs of some kind, these hold 4 on average.
Positions birthday_sample(Index count) {
  const auto size = static_cast<Index>(20 * std::sqrt(static_cast<double>(count)));
  Random random(0);
  Positions chosen;
  // Geometric gaps: the rows are drawn independently, so neighbours are as likely as any pair.
  const double rate = 1 / std::log1p(-std::min(static_cast<double>(size) / count, 1.0));
  for (Index i = -1; (i += 1 + static_cast<Index>(rate * std::log1p(-random.uniform()))) < count;) {
    chosen.push_back(i);
  }
  return chosen;
}

// The columns of y and then those of X. A row's key is the sum of its values' keys, so that zeros
// cost nothing and one column can be taken out. Two rows share 64 bits by accident too rarely to
// be worth comparing.
class KeyedTable {
 public:
  KeyedTable(const Sample& sample, const SparseView* sparse) : sample_(sample), sparse_(sparse) {}

  // Those of y, and at most this many of X, evenly spaced.
  Positions columns(Index most) const {
    const Index r = sample_.responses, p = sample_.cols(), count = std::min(most, p);
    Positions chosen(r + count);
    for (Index k = 0; k < r + count; ++k) chosen[k] = k < r ? k : r + (k - r) * p / count;
    return chosen;
  }

  // For rising rows.
  Keys keys(const Positions& rows, const Positions& columns) const {
    const Index r = sample_.responses;
    Keys sums(rows.size()), scattered(sparse_ ? sample_.rows() : 0);
    std::vector<std::pair<Index, Column>> dense;
    for (const Index j : columns) {
      if (j < r) {
        dense.emplace_back(j, Column{sample_.y + j, Scalar::float64, r});
      } else if (!sparse_) {
        dense.emplace_back(j, sample_.x.column(j - r));
      } else {
        for (Index k = sparse_->starts[j - r]; k < sparse_->starts[j - r + 1]; ++k) {
          scattered[sparse_->row_of[k]] += key_of(sparse_->values[k], j);
        }
      }
    }
    for_each_block({0, length(rows)}, 64, [&](Range block) {
      for (const auto& [j, column] : dense) {
        for (Index k = block.begin; k < block.end; ++k) sums[k] += key_of(column[rows[k]], j);
      }
    });
    for (Index k = 0; sparse_ && k < length(rows); ++k) sums[k] += scattered[rows[k]];
    return sums;
  }

  Keys keys(const Positions& rows) const { return keys(rows, columns(sample_.cols())); }

  // A few columns usually tell all rows apart, and the others are then not read.
  bool may_have_copies(const Positions& rows) const { return has_ties(keys(rows, columns(3))); }

  bool has_continuous_column(const Positions& rows) const {
    const Positions some = columns(probed_columns);
    return rows.size() > 2 && std::any_of(some.begin(), some.end(),
                                          [&](Index j) { return !has_ties(keys(rows, {j})); });
  }

  // Whether these distinct rows are at least half of all that their columns' values could form.
  bool fills_its_grid(const Positions& rows) const {
    Index cells = 1;
    for (const Index j : columns(sample_.cols())) {
      const Positions first = first_equal(keys(rows, {j}));
      Index values = 0;
      for (Index k = 0; k < length(first); ++k) values += first[k] == k;
      if ((cells *= values) > 2 * length(rows)) return false;
    }
    return true;
  }

  static constexpr Index probed_columns = 16;

 private:
  const Sample& sample_;
  const SparseView* sparse_;
};

// Give one observation another's value in some column, where they differ. Returns the probability
// that the row so made is in the data. A value that only one row has cannot recur, and is a miss.
double near_miss_rate(const Keys& of_rows, const Keys& of_values,
                      const std::vector<double>& shares) {
  const Index m = length(shares);
  Keys of_rest(m);
  for (Index k = 0; k < m; ++k) of_rest[k] = of_rows[k] - of_values[k];
  const Positions value = first_equal(of_values), rest = first_equal(of_rest);
  std::vector<double> value_shares(m), reached(m);
  Positions holders(m);
  for (Index k = 0; k < m; ++k) value_shares[value[k]] += shares[k], ++holders[value[k]];
  const auto recurring = [&](Index k) {
    return holders[value[k]] > 1 ? value_shares[value[k]] : 0;
  };
  for (Index k = 0; k < m; ++k) reached[rest[k]] += recurring(k);
  double hits = 0, trials = 0;
  for (Index k = 0; k < m; ++k) {
    hits += shares[k] * (reached[rest[k]] - recurring(k));
    trials += shares[k] * (1 - value_shares[value[k]]);
  }
  // Only rows without the commonest value say anything. One imagined miss keeps a few from ruling.
  const auto informative =
      static_cast<double>(m - *std::max_element(holders.begin(), holders.end()));
  return trials > 0 ? hits / trials * informative / (informative + 1) : 0;
}

// If rows are drawn independently, the share of observations that have a copy estimates the
// probability that one more draw is already in the data (Good 1953). A near miss of an observation
// is about as likely a draw as any, so it is in the data about as often. Copying adds copies and
// no near misses. So chance is the likelier cause if near misses account for half of the copies.
// A column that the others determine has no near misses, so the most favourable one decides.
// Where that is true of every column, as for a parity, it is enough that half of all rows occur.
bool arise_by_chance(const KeyedTable& table, const Positions& rows, std::vector<double> counts) {
  Positions some = birthday_sample(length(rows));
  for (Index& k : some) k = rows[k];
  if (table.has_continuous_column(some)) return false;
  if (table.fills_its_grid(rows)) return true;
  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  double copied = 0;
  for (double& count : counts) copied += count > 1 ? count / total : 0, count /= total;
  const Keys keys = table.keys(rows);
  const Positions columns = table.columns(KeyedTable::probed_columns);
  return std::any_of(columns.begin(), columns.end(), [&](Index j) {
    return near_miss_rate(keys, table.keys(rows, {j}), counts) >= copied / 2;
  });
}

// Where most rows are single, and one is listed so often as to outweigh all others together, it is
// a point mass of the distribution, such as the empty row. No copying singles out one row.
Index point_mass(const std::vector<double>& listings) {
  const auto most = std::max_element(listings.begin(), listings.end());
  const double squares =
      std::inner_product(listings.begin(), listings.end(), listings.begin(), 0.0);
  const Index single = std::count(listings.begin(), listings.end(), 1.0);
  return 2 * *most * *most > squares && 2 * single > length(listings) ? most - listings.begin()
                                                                      : -1;
}

bool has_counts(const Sample& sample) {
  return sample.mass.whole && sample.mass.weight > static_cast<double>(sample.mass.count);
}

}  // namespace

std::uint64_t key_of(double value, Index column) {
  std::uint64_t bits;
  std::memcpy(&bits, &value, sizeof bits);
  bits = (bits ^ (bits >> 32)) * 0xbf58476d1ce4e5b9 + static_cast<std::uint64_t>(column);
  bits = (bits ^ (bits >> 29)) * 0x94d049bb133111eb;
  bits = (bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15;
  return value == 0 ? 0 : bits ^ (bits >> 29);
}

std::vector<Index> first_equal(const std::vector<std::uint64_t>& keys) {
  int shift = 63;
  while (std::uint64_t{1} << (64 - shift) < 2 * keys.size()) --shift;
  std::vector<Index> first(keys.size()), slots(std::size_t{1} << (64 - shift), -1);
  for (Index k = 0; k < length(keys); ++k) {
    std::size_t slot = keys[k] * 0x9e3779b97f4a7c15 >> shift;
    while (slots[slot] >= 0 && keys[slots[slot]] != keys[k]) slot = (slot + 1) & (slots.size() - 1);
    if (slots[slot] < 0) slots[slot] = k;
    first[k] = slots[slot];
  }
  return first;
}

Copies find_copies(const Sample& sample, const SparseView* sparse) {
  const KeyedTable table(sample, sparse);
  Positions rows;
  rows.reserve(sample.mass.count);
  for (Index i = 0; i < sample.rows(); ++i) {
    if (sample.weight(i) > 0) rows.push_back(i);
  }
  const Positions first = table.may_have_copies(rows) ? first_equal(table.keys(rows)) : Positions();
  if (first.empty() && !has_counts(sample)) return {};

  Positions distinct, kind(rows.size());
  std::vector<double> counts, listings;
  for (Index k = 0; k < length(rows); ++k) {
    const bool is_new = first.empty() || first[k] == k;
    kind[k] = is_new ? length(distinct) : kind[first[k]];
    if (is_new) distinct.push_back(rows[k]), counts.push_back(0), listings.push_back(0);
    counts[kind[k]] += sample.mass.whole ? sample.weight(rows[k]) : 1;
    ++listings[kind[k]];
  }
  const bool repeated = distinct.size() < rows.size();
  if (!repeated && !has_counts(sample)) return {};
  if (arise_by_chance(table, distinct, std::move(counts))) return {{}, true};
  if (!repeated) return {};
  Copies copies{Positions(sample.rows())};
  std::iota(copies.originals.begin(), copies.originals.end(), 0);
  const Index exempt = point_mass(listings);
  for (Index k = 0; k < length(rows); ++k) {
    if (kind[k] != exempt) copies.originals[rows[k]] = distinct[kind[k]];
  }
  return copies;
}

void count_units(Sample& sample, const SparseView* sparse) {
  if (!sample.groups) {
    const KeyedTable table(sample, sparse);
    const Positions some = birthday_sample(sample.rows());
    const bool plain = has_counts(sample)
                           ? table.has_continuous_column(some)
                           : !table.may_have_copies(some) || !has_ties(table.keys(some));
    if (plain) return;
  }
  const Units units(sample, sparse);
  const std::vector<double>& totals = units.totals();
  sample.mass.squares = units.frequencies()
                            ? sample.mass.weight
                            : std::inner_product(totals.begin(), totals.end(), totals.begin(), 0.0);
}

Sample sample_of(const WideData& data) {
  static const double zero = 0;
  const auto* sparse = std::get_if<SparseView>(&data.x);
  if (sparse) check_structure(*sparse);
  const MatrixView x =
      sparse ? MatrixView(&zero, sparse->rows, sparse->cols, 0, 0) : std::get<MatrixView>(data.x);
  return Sample({x, data.y, data.weights, data.classes, data.groups});
}

void check_structure(const SparseView& x) {
  if (x.rows < 0 || x.cols < 0 || !x.starts || x.starts[0] != 0) {
    fail("The sparse X is malformed: its first column must start at 0.");
  }
  for (Index j = 0; j < x.cols; ++j) {
    if (x.starts[j + 1] < x.starts[j]) fail("The sparse X is malformed at column ", j, ".");
  }
  Index row = x.rows, place = 0, col = 0;
  for (Index j = 0; j < x.cols; ++j) {
    for (Index k = x.starts[j], before = -1; k < x.starts[j + 1]; before = x.row_of[k++]) {
      if (x.row_of[k] <= before || x.row_of[k] >= x.rows) {
        fail("The sparse X is malformed: the rows of column ", j, " must rise and be in range.");
      }
      if (!std::isfinite(x.values[k]) && x.row_of[k] < row) row = x.row_of[k], place = k, col = j;
    }
  }
  if (row == x.rows) return;
  fail("X contains ", std::isnan(x.values[place]) ? "NaN (a missing value)" : "infinity",
       " in column ", col, ", first in row ", row, ". Drop or impute such rows.");
}

}  // namespace suffice
