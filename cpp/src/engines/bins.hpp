// The rules that group ordered ranges of y into slices. They see weights, never rows.
#pragma once

#include <limits>
#include <vector>

#include "base/sample.hpp"
#include "suffice/slicing.hpp"

namespace suffice {

// The rows whose y lies in [low, high]. Lists of bins are ascending and disjoint.
struct Bin {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
  Mass mass;

  bool single_valued() const { return low == high; }
  Bin& operator+=(const Bin& other);
};

// A Slicing with a method's defaults filled in.
struct SlicePlan {
  SlicePlan(const Slicing& given, Index default_slices, bool is_categorical);

  Slicing slicing;
  bool categorical;
  bool few_values_apart;  // up to 20 well-filled values keep a slice each
};

// Consecutive bins as groups: group g ends before bin ends[g].
struct Cuts {
  std::vector<Index> ends;
  std::vector<Index> coarse;  // bins that the rule would rather have seen value by value
};

Cuts cut_into_slices(const std::vector<Bin>& bins, const SlicePlan& plan);

// Several groups for each slice, which a stream keeps so that later batches can move the slices.
Cuts cut_finely(const std::vector<Bin>& bins, const SlicePlan& plan);

// Joins the lightest group to its lighter neighbour until there are at most `most` groups, each
// of at least `least_rows` rows.
void join_small_groups(const std::vector<Bin>& bins, std::vector<Index>& ends, double least_rows,
                       Index most);

std::vector<Bin> grouped(const std::vector<Bin>& bins, const std::vector<Index>& ends);

// The group of each bin.
std::vector<Index> memberships(const std::vector<Index>& ends);

// Puts bins from separate streams in one ascending, disjoint list, and returns where each went.
// Overlapping ranges are trimmed, so their rows are then in order only approximately.
std::vector<Index> interleave(std::vector<Bin>& bins);

}  // namespace suffice
