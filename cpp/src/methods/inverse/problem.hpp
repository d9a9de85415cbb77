// From a summary to an estimate: the final slices, the whitening, the kernel and the dimension.
#pragma once

#include "methods/inverse/summary.hpp"

namespace suffice {

// Gives a method's leading directions in z, as that many rows.
using Proposal = std::function<Matrix(Index)>;

inline Proposal eigenvectors_of(const Spectrum& spectrum) {
  return [&spectrum](Index count) { return spectrum.vectors(count); };
}

struct Choice {
  Matrix directions;
  Index dimension;
  bool forward = false;  // a forward fit has replaced the method's own directions
};

// The coordinates of z whose variance lies in a few rows, as that of a rare dummy does, if the
// directions lean on them. It reads a few dozen rows.
std::vector<Index> spiky_coordinates(const Sample& sample, const Whitening& whitening,
                                     const Matrix& directions);

class Problem {
 public:
  // Throws InsufficientData if the summary does not determine an estimate. `sample` and
  // `bin_of_row`, if given, are all the rows in the summary. The arguments must outlive the
  // problem.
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

  MomentResult solve() const;

  // n_components, or its estimate, and that many directions; at least one. They are the method's
  // own, from `propose`, unless those miss the evidence that earned the estimate, rest on the
  // noise of a few extreme cells, or fail checked_forward().
  Choice choose(const Proposal& propose) const;

 private:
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
