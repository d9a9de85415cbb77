#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/message.hpp"
#include "suffice/wide.hpp"
#include "validation/copies.hpp"

namespace suffice {
namespace {

std::vector<Index> first_with_label(const std::vector<Index>& labels) {
  return first_equal({labels.begin(), labels.end()});
}

// Labels that are shared by rows which are joined, through any chain, in either of two ways.
std::vector<Index> joined(std::vector<Index> parents, const std::vector<Index>& others) {
  const auto root = [&](Index i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  for (Index i = 0; i < length(others); ++i) {
    const Index a = root(i), b = root(others[i]);
    parents[std::max(a, b)] = std::min(a, b);
  }
  for (Index i = 0; i < length(parents); ++i) parents[i] = root(i);
  return parents;
}

void require_rows(Index given, Index rows, const char* name) {
  if (given != rows)
    fail(name, " needs one value for each of ", rows, " rows, but has ", given, ".");
}

}  // namespace

Units::Units(const Data& data) : Units(Sample(data)) {}

Units::Units(const WideData& data) : Units(sample_of(data), std::get_if<SparseView>(&data.x)) {}

Units::Units(const Sample& sample, const SparseView* sparse) : weights_(sample.rows(), 1.0) {
  if (sample.weights) weights_.assign(sample.weights, sample.weights + sample.rows());
  Copies copies = find_copies(sample, sparse);
  originals_ = std::move(copies.originals);
  frequencies_ = copies.by_chance && sample.mass.whole && !sample.groups;
  if (!sample.groups) {
    number(originals_);
    return;
  }
  std::vector<std::uint64_t> groups(sample.rows());
  for (Index i = 0; i < sample.rows(); ++i) groups[i] = key_of(sample.groups[i]);
  number(joined(first_equal(groups), originals_));
}

Units::Units(std::vector<double> weights, const std::vector<Index>& labels, bool frequencies)
    : weights_(std::move(weights)), frequencies_(frequencies && labels.empty()) {
  if (weights_.empty()) weights_.assign(labels.size(), 1.0);
  if (!labels.empty()) require_rows(length(labels), rows(), "groups");
  for (const double weight : weights_) {
    if (!(weight >= 0 && std::isfinite(weight))) fail("sample_weight holds ", weight, ".");
  }
  number(first_with_label(labels));
}

// `leaders` holds one row of each row's unit, or is empty.
void Units::number(const std::vector<Index>& leaders) {
  std::vector<Index> unit_of_leader(leaders.size(), -1);
  labels_.assign(rows(), -1);
  totals_.reserve(leaders.empty() ? rows() : 0);
  Mass mass;
  for (Index i = 0; i < rows(); ++i) {
    if (weights_[i] == 0) continue;
    mass.add(weights_[i]);
    Index& unit = leaders.empty() ? labels_[i] : unit_of_leader[leaders[i]];
    if (unit < 0) unit = count(), totals_.push_back(0);
    totals_[labels_[i] = unit] += weights_[i];
  }
  clustered_ = count() < mass.count;
  frequencies_ &= mass.whole && mass.weight > static_cast<double>(mass.count);
  const double squares = std::inner_product(totals_.begin(), totals_.end(), totals_.begin(), 0.0);
  size_ = frequencies_ || mass.count == 0 ? mass.weight : mass.weight * mass.weight / squares;
}

std::vector<double> Units::merged_weights() const {
  if (originals_.empty()) return weights_;
  std::vector<double> merged(rows());
  for (Index i = 0; i < rows(); ++i) merged[originals_[i]] += weights_[i];
  return merged;
}

Units Units::take(const std::vector<Index>& chosen) const {
  std::vector<double> weights;
  std::vector<Index> labels, originals;
  for (const Index i : chosen) {
    require_between("A row", i, 0, rows() - 1);
    weights.push_back(weights_[i]);
    if (!frequencies_) labels.push_back(labels_[i]);
    if (!originals_.empty()) originals.push_back(originals_[i]);
  }
  Units result(std::move(weights), labels, frequencies_);
  result.adopt_copies(originals);
  return result;
}

Units Units::reweighted(std::vector<double> weights) const {
  require_rows(length(weights), rows(), "sample_weight");
  Units result(std::move(weights), clustered_ ? labels_ : std::vector<Index>(), frequencies_);
  result.adopt_copies(originals_);
  return result;
}

// Rows of positive weight with the same kind are copies.
void Units::adopt_copies(std::vector<Index> kinds) {
  for (Index i = 0; i < length(kinds); ++i) {
    if (weights_[i] == 0) kinds[i] = -1;
  }
  originals_ = first_with_label(kinds);
}

Array Units::sums(const MatrixView& values) const {
  require_rows(values.rows(), rows(), "The array to sum");
  const Index width = values.cols();
  Array result{count(), width, std::vector<double>(count() * width)};
  std::vector<Column> columns;
  for (Index j = 0; j < width; ++j) columns.push_back(values.column(j));
  for (Index i = 0; i < rows(); ++i) {
    // w independent observations add w times a square, not the square of w times the value.
    const double factor = frequencies_ ? std::sqrt(weights_[i]) : weights_[i];
    for (Index j = 0; labels_[i] >= 0 && j < width; ++j) {
      result.values[labels_[i] * width + j] += factor * columns[j][i];
    }
  }
  return result;
}

}  // namespace suffice
