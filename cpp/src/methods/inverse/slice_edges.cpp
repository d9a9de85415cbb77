#include "methods/inverse/summary.hpp"

namespace suffice {

std::vector<double> slice_edges(const MomentOptions& options, const MatrixView& y,
                                const MatrixView& weights) {
  const Sample sample({y, y, weights});
  if (sample.responses != 1) fail("Slices need one response, but y has ", y.cols(), " columns.");
  const SlicePlan plan = plan_for(options, {});
  std::vector<double> edges;
  for (const Bin& bin : slice_rows(sample.y, sample.weights, sample.rows(), plan).bins)
    edges.push_back(bin.high);
  edges.pop_back();
  return edges;
}

}  // namespace suffice
