// A bounded sample of the rows, on which the automatic dimension measures noise. One fit and a
// stream of batches in any order keep the same kind of sample, and so choose alike.
#pragma once

#include "methods/inverse/method.hpp"

namespace suffice {

struct Summary;

// A row is kept with a chance that grows with its part in the noise, and then stands for
// 1 / chance rows (Horvitz & Thompson 1952).
struct KeptRows {
  Matrix x, y;
  Vector weights, chances;
  // Of all the rows that were offered: their weight, and the squared weights of their independent
  // units.
  double weight = 0, squares = 0;

  Index size() const { return x.rows(); }
  void append(const KeptRows& other);
};

// Offers a batch to summary.kept. The summary's bins and moments must already include it.
void keep_rows(const MomentOptions& options, const Sample& batch, Summary& summary);

// Brings summary.kept back within its bound.
void thin_kept_rows(const MomentOptions& options, Summary& summary);

// The bin that holds this value of y, or the nearest above it.
Index bin_of(const std::vector<Bin>& bins, double y);

// Standardised moments with the kept rows as their sample. It has none if the moments were gathered
// without keeping rows, and too few have come since. The arguments must outlive it.
class KeptView {
 public:
  KeptView(const Standardized& all, const KeptRows& kept);
  KeptView(const KeptView&) = delete;
  KeptView& operator=(const KeptView&) = delete;

  Standardized z;

 private:
  std::optional<Sample> sample_;
  SliceIds slice_of_;
  Vector chances_;
};

}  // namespace suffice
