// From a summary to an estimate: the final slices, the whitening, the kernel and the dimension.
#pragma once

#include "methods/inverse/summary.hpp"

namespace suffice {

class Problem {
 public:
  // Throws InsufficientData if the summary does not determine an estimate. `sample` and
  // `bin_of_row`, if given, are the rows last added. The arguments must outlive the problem.
  Problem(const MomentOptions& options, const Summary& summary, const Sample* sample = nullptr,
          SliceIds bin_of_row = {}, std::optional<InverseCholesky> factor = {});
  // The same from rows just summarised, whose bins and factor it takes over.
  Problem(const MomentOptions& options, Summarized& rows, const Sample& sample)
      : Problem(options, rows.summary, &sample, std::move(rows.bin_of_row),
                std::move(rows.factor)) {}
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;

  const Method& method() const { return method_; }
  const Standardized& standardized() const { return z_; }

  const Summary& summary() const { return summary_; }

  // The most directions that the method can find here.
  Index most_directions() const;

  // With a sample, that must be all the rows in the summary; the inflation of their noise, if
  // the dimension rule measures it, is then added to `record`.
  MomentResult solve(InflationRecord* record = nullptr) const;

  // For the dimension rule of a stream: the inflation of the noise in the sample.
  Inflation inflation() const;

 private:
  MomentResult solve_kernel(InflationRecord* record) const;
  const Moments& choose_slices();
  double least_slice_rows() const;
  void require_class_sizes() const;
  void require_directions(Index wanted) const;

  const MomentOptions& options_;
  const Summary& summary_;
  const Method method_;
  const Whitening whitening_;
  SliceIds slice_of_;
  std::vector<Bin> slices_;
  std::optional<Moments> regrouped_;  // if the slices are not the summary's bins
  const Standardized z_;
};

}  // namespace suffice
