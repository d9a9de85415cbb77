// Exact copies among rows, and whether chance could have made them.
#pragma once

#include <cstdint>
#include <vector>

#include "base/sample.hpp"
#include "suffice/validation.hpp"

namespace suffice {

// For each key, the position of the first one that equals it.
std::vector<Index> first_equal(const std::vector<std::uint64_t>& keys);

// Equal numbers have equal keys, and 0 has the key 0.
std::uint64_t key_of(double value, Index column = 0);

struct Copies {
  // For each row, the first one that it copies, or itself. Empty if all rows count separately.
  std::vector<Index> originals;
  bool by_chance = false;  // copies and whole weights are separate observations
};

Copies find_copies(const Sample& sample, const SparseView* sparse);

// Makes sample.mass.size() the effective size of its independent units. Without groups it first
// looks at 20 sqrt(n) rows, and so may overlook copies that change the size by under 2%.
void count_units(Sample& sample, const SparseView* sparse = nullptr);

// Checks the shapes, y, the weights and the structure of a sparse X. The sample's x has only the
// shape of a sparse X.
Sample sample_of(const WideData& data);

// Throws InvalidArgument if the columns are malformed, or hold a value that is not finite.
void check_structure(const SparseView& x);

}  // namespace suffice
