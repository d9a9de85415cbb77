// Everything that a moment method keeps of the rows it has seen.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "methods/inverse/dimension_rule.hpp"

namespace suffice {

// The Inflation of each batch, averaged by weight.
struct InflationRecord {
  double weight = 0, mean = 0, variance = 0, error = 0;

  void add(const Inflation& inflation, double batch_weight);
  InflationRecord& operator+=(const InflationRecord& other);
  Inflation average() const;
};

struct Summary {
  std::vector<std::string> classes;  // a bin's value is then a position in this list
  std::vector<Bin> bins;             // one for each slice of the moments; none if y is not sliced
  Moments moments;
  InflationRecord inflation;
};

// A summary, with what its making left at hand.
struct Summarized {
  Summary summary;
  SliceIds bin_of_row;
  std::optional<InverseCholesky> factor;
};

// Throws InvalidArgument unless y is of a kind that the method takes.
void require_response(const char* name, const Sample& sample, bool needs_numbers,
                      bool takes_vectors = false);

SlicePlan plan_for(const MomentOptions& options, const std::vector<std::string>& classes);

double shrinkage_for(const MomentOptions& options);

// Throws InvalidArgument for an option out of range.
void validate(const MomentOptions& options);

// For a single fit: the bins are the slices themselves.
Summarized summarize(const MomentOptions& options, const Sample& sample);

// For a stream: the bins are finer than the slices. `earlier` may be null.
Summarized extend(const MomentOptions& options, const Summary* earlier, Sample batch);

Summary combine(const MomentOptions& options, Summary left, Summary right);

}  // namespace suffice
