// Everything that a moment method keeps of the rows it has seen.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/parallel.hpp"
#include "methods/inverse/kept_rows.hpp"

namespace suffice {

struct Summary {
  std::vector<std::string> classes;  // a bin's value is then a position in this list
  std::vector<Bin> bins;             // one for each slice of the moments; none if y is not sliced
  Moments moments;
  KeptRows kept = {};  // for an automatic dimension
};

// A sample whose mass has the size of its independent rows, by the rule of suffice::Units. Copies
// that count once are merged into one weighted row. Groups are left to whoever measures noise.
class CountedSample : public Sample {
 public:
  // If not `needed`, the sample stays as it is.
  explicit CountedSample(Sample sample, bool needed = true);

 private:
  std::shared_ptr<const std::vector<double>> merged_;
};

// Whether a fit with these options depends on the sample size.
bool needs_size(const MomentOptions& options);

// A summary, with what its making left at hand.
struct Summarized {
  Summary summary;
  SliceIds bin_of_row;
  std::optional<InverseCholesky> factor;
};

// Throws InvalidArgument unless y is of a kind that the method takes.
void require_response(const char* name, const Sample& sample, bool needs_numbers,
                      bool takes_vectors = false);

struct Variables {
  Index cols, responses;
  bool categorical;
};

// Throws InvalidArgument if a batch is unlike the rows so far.
void require_same_variables(Variables earlier, Variables later);

// The position in `known` of each label, after appending those that are new.
std::vector<double> adopt(std::vector<std::string>& known, const std::vector<std::string>& labels);

// Whether moments gathered under one set of options serve the other.
bool compatible(const MomentOptions& a, const MomentOptions& b);

SlicePlan plan_for(const MomentOptions& options, const std::vector<std::string>& classes);

double shrinkage_for(const MomentOptions& options);

// Throws InvalidArgument for an option out of range.
void validate(const MomentOptions& options);

// For a single fit: the bins are the slices themselves.
Summarized summarize(const MomentOptions& options, const Sample& sample);

// For a stream: the bins are finer than the slices. `earlier` may be null.
Summarized extend(const MomentOptions& options, const Summary* earlier, Sample batch);

Summary combine(const MomentOptions& options, Summary left, Summary right);

// Its last step, once both sides have the same slices. The bins are left alone.
void merge_moments(const MomentOptions& options, Summary& left, Summary right);

// Joins bin b to slice target[b] of `count`, each of which then has its number as its value of y.
void regroup_as_codes(Summary& summary, const std::vector<Index>& target, Index count);

// A summary as named lists of numbers, and back. Reading trusts nothing: it throws InvalidArgument,
// as require_intact does, naming the list at fault.
StreamState state_of(const Summary& summary, const Method& method);
Summary summary_from(const StreamState& state, const Method& method);
void require_intact(bool condition, std::string_view name);

}  // namespace suffice
