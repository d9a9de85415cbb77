#include "suffice/model.hpp"

#include "base/finite.hpp"
#include "base/message.hpp"

namespace suffice {
namespace {

bool has_shape(const Array& array, Index rows, Index cols) {
  return array.rows == rows && array.cols == cols && length(array.values) / cols == rows &&
         length(array.values) % cols == 0;
}

void validate_reduction(const Reduction& reduction) {
  const Index p = length(reduction.mean), d = reduction.components.rows;
  if (p < 1 || d < 1 || !has_shape(reduction.components, d, p) ||
      !has_shape(reduction.reconstruction, d, p) || length(reduction.scale) != p) {
    fail("The mean, scale, components and reconstruction of a reduction do not match.");
  }
  if (reduction.dimension < 0 || reduction.dimension > d || reduction.rank < 0 ||
      reduction.rank > p) {
    fail("The dimension or the rank of a reduction is out of range.");
  }
  for (const auto* values : {&reduction.mean, &reduction.scale, &reduction.eigenvalues,
                             &reduction.components.values, &reduction.reconstruction.values}) {
    require_finite(*values, "The reduction");
  }
}

}  // namespace

void Model::validate() const {
  // A Python transformer that is not a reduction lives in `python` alone.
  if (!reduction.mean.empty() || !reduction.components.values.empty() || python.empty())
    validate_reduction(reduction);
  if (!feature_names.empty() && feature_names.size() != reduction.mean.size()) {
    fail("There are ", feature_names.size(), " feature names for ", reduction.mean.size(),
         " columns.");
  }
  if (regression && probabilities) fail("A model cannot both regress and classify.");
  if (regression) regression->validate();
  if (probabilities) probabilities->validate();
  const Surface* surface = regression      ? &regression->mean
                           : probabilities ? &*probabilities
                                           : nullptr;
  if (surface && surface->dimension() != reduction.components.rows) {
    fail("The predictor takes ", surface->dimension(), " scores, but the reduction gives ",
         reduction.components.rows, ".");
  }
  if (length(classes) != (probabilities ? probabilities->outputs() : 0)) {
    fail("A model needs one class for each probability, but has ", classes.size(), " classes.");
  }
}

}  // namespace suffice
