#include "validation/design_effect.hpp"

#include <algorithm>

#include "linalg/scaling.hpp"
#include "validation/copies.hpp"

namespace suffice {

bool has_groups(const Units& units) {
  if (!units.clustered()) return false;
  const std::vector<double> merged = units.merged_weights();
  return std::count(merged.begin(), merged.end(), 0.0) + units.count() < units.rows();
}

double effective_size(const Units& units, const Matrix& values) {
  if (!has_groups(units) || units.count() < 2) return units.size();
  const Vector merged = to_matrix(units.merged_weights());
  const Matrix centred = standardised(values, merged), sums = to_matrix(units.sums(centred));
  double effect = 1;
  for (Index j = 0; j < values.cols(); ++j) {
    const double separate = merged.cwiseProduct(centred.col(j)).squaredNorm();
    // Centring takes one degree of freedom from the units.
    const double joint = sums.col(j).squaredNorm() / (1 - 1 / units.size());
    if (separate > 0) effect = std::max(effect, joint / separate);
  }
  return std::max(units.size(), merged.sum() * merged.sum() / merged.squaredNorm() / effect);
}

void count_evidence(Sample& sample, const SparseView* sparse) {
  if (!sample.groups) return count_units(sample, sparse);
  const Units units(sample, sparse);
  const MatrixView y(sample.y, sample.rows(), sample.responses);
  const Array responses = loss_responses(y, units.weights(), !sample.classes.empty(), true);
  // The leading functions, which are the smoothest, agree most within a group.
  const Index leading = std::min(responses.cols, 2 * sample.responses);
  const double size = effective_size(units, to_matrix(responses).leftCols(leading));
  sample.mass.squares = sample.mass.weight * sample.mass.weight / size;
}

}  // namespace suffice
