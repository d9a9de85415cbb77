#include "suffice/model.hpp"

#include <algorithm>

#include "base/finite.hpp"
#include "base/message.hpp"
#include "scoring/shape.hpp"

namespace suffice {
namespace {

void validate_reduction(const Reduction& reduction) {
  const Index p = length(reduction.mean), d = reduction.components.rows;
  if (p < 1 || d < 1 || !has_shape(reduction.components, d, p) ||
      !has_shape(reduction.reconstruction, d, p) || length(reduction.scale) != p) {
    fail("The mean, scale, components and reconstruction of a reduction do not match.");
  }
  const std::vector<double>& deviations = reduction.score_scale;
  if (!deviations.empty() &&
      (length(deviations) != d || *std::min_element(deviations.begin(), deviations.end()) <= 0)) {
    fail("The score_scale of a reduction needs a positive number for each component.");
  }
  if (reduction.dimension < 0 || reduction.dimension > d || reduction.rank < 0 ||
      reduction.rank > p) {
    fail("The dimension or the rank of a reduction is out of range.");
  }
  for (const auto* values : {&reduction.mean, &reduction.scale, &reduction.eigenvalues, &deviations,
                             &reduction.components.values, &reduction.reconstruction.values}) {
    require_finite(*values, "The reduction");
  }
}

bool is_empty(const Reduction& reduction) {
  const auto blank = [](const Array& a) { return a.rows == 0 && a.cols == 0 && a.values.empty(); };
  return reduction.mean.empty() && blank(reduction.components) && blank(reduction.reconstruction);
}

}  // namespace

Array Reduction::score_map() const {
  Array map = components;
  for (Index k = 0; k < std::min(length(score_scale), map.rows); ++k) {
    for (Index j = 0; j < map.cols; ++j) map.values[k * map.cols + j] /= score_scale[k];
  }
  return map;
}

Index Model::n_features() const { return length(linear ? linear->centre : reduction.mean); }

const FittedLink* Model::link() const {
  if (regression) return &regression->mean;
  return probabilities ? &*probabilities : survival ? &survival->risk : nullptr;
}

void Model::validate() const {
  // A Python transformer that is not a reduction lives in `python` alone.
  if (!is_empty(reduction) || (python.empty() && !linear)) validate_reduction(reduction);
  if (linear) linear->validate();
  if (!reduction.mean.empty() && length(reduction.mean) != n_features()) {
    fail("The predictor takes ", n_features(), " columns, but the reduction takes ",
         reduction.mean.size(), ".");
  }
  if (!feature_names.empty() && length(feature_names) != n_features()) {
    fail("There are ", feature_names.size(), " feature names for ", n_features(), " columns.");
  }
  if (encoding) encoding->validate();
  if (encoding && n_features() > 0 && length(encoding->outputs) != n_features()) {
    fail("The encoding gives ", encoding->outputs.size(), " columns, but the model takes ",
         n_features(), ".");
  }
  if ((linear && link()) || (survival && (regression || probabilities)))
    fail("A model cannot have two predictors.");
  if (regression && probabilities) fail("A model cannot both regress and classify.");
  if (regression) regression->validate();
  if (probabilities) probabilities->validate();
  if (survival) survival->validate();
  if (region) region->validate();
  if (link() && !reduction.mean.empty() && link()->dimension() != reduction.components.rows) {
    fail("The predictor takes ", link()->dimension(), " scores, but the reduction gives ",
         reduction.components.rows, ".");
  }
  if (region && n_features() > 0 && length(region->mean) != n_features())
    fail("The training region has ", region->mean.size(), " columns, not ", n_features(), ".");
  const bool binary = linear && linear->link == Link::logistic;
  if (length(classes) != (probabilities ? probabilities->outputs() : binary ? 2 : 0)) {
    fail("A model needs one class for each probability, but has ", classes.size(), " classes.");
  }
}

}  // namespace suffice
