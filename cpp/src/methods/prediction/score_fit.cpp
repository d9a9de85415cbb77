#include "methods/prediction/score_fit.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engines/bandwidth.hpp"
#include "engines/subsets.hpp"

namespace suffice {
namespace {

constexpr double adaptivity = 0.5;
constexpr double resolution = 2;  // a prediction has no later step to absorb the error of its cell

// The least and the greatest value in each column, among rows of positive weight.
std::pair<std::vector<double>, std::vector<double>> ranges(const Matrix& values,
                                                           const Vector& weights) {
  std::vector<double> low(values.cols()), high(values.cols());
  for (Index j = 0; j < values.cols(); ++j) {
    low[j] = (weights.array() > 0).select(values.col(j), HUGE_VAL).minCoeff();
    high[j] = (weights.array() > 0).select(values.col(j), -HUGE_VAL).maxCoeff();
  }
  return {low, high};
}

}  // namespace

ScoreFit::ScoreFit(const LinkRows& rows, const SmootherOptions& options, const Vector& widths)
    : rows_(rows),
      weights_(in_effective_rows(rows.weights)),
      of_scores_(rows.x, weights_),
      of_y_(response_scaling(rows.y, weights_)),
      index_(of_scores_.apply(rows.x)),
      responses_(of_y_.apply(rows.y)),
      width_(widths.size() > 0 ? widths : choose(options)),
      tree_(cell_tree_for(index_, weights_, width_, resolution)),
      cells_(tree_.assign(index_)),
      smoother_(index_, weights_, cells_, width_, options.bandwidth > 0 ? 0 : adaptivity),
      fits_(smoother_.fit(responses_)) {}

Vector ScoreFit::choose(const SmootherOptions& options) const {
  require_valid_bandwidth(options.bandwidth);
  if (options.tuning_rows < 2) fail("tuning_rows must be at least 2.");
  if (options.bandwidth > 0) return Vector::Constant(index_.cols(), options.bandwidth);
  std::vector<Index> chosen;
  for (Index i = 0; i < weights_.size(); ++i) {
    if (weights_[i] > 0) chosen.push_back(i);
  }
  chosen = spread_among(std::move(chosen), options.tuning_rows, options.seed);
  const auto all = Eigen::placeholders::all;
  const Matrix index = index_(chosen, all), responses = responses_(chosen, all);
  const Vector weights = in_effective_rows(weights_(chosen));
  // Leaving out one row says little if its replicates stay.
  std::vector<Index> units;
  if (!rows_.units.empty() && first_of_each_unit(rows_.units, chosen).size() < chosen.size()) {
    for (const Index row : chosen) units.push_back(rows_.units[row]);
  }
  Vector best = reference_bandwidth(index, weights);
  for (int sweep = 0; sweep < 3; ++sweep) {
    const Vector start = best;
    best = choose_bandwidth(index, responses, weights, start, adaptivity, units);
    if (best == start) break;
  }
  const auto d = static_cast<double>(index.cols());
  return best * std::pow(weights.sum() / weights_.sum(), 1 / (d + 4));
}

Surface ScoreFit::surface() const {
  const Index d = index_.cols(), q = responses_.cols();
  Surface surface;
  std::tie(surface.lower, surface.upper) = ranges(rows_.x, weights_);
  std::tie(surface.least, surface.greatest) = ranges(rows_.y, weights_);
  surface.origin = to_std(of_scores_.centre);
  for (const CellTree::Node& node : tree_.nodes()) {
    if (node.cell >= 0) {
      surface.nodes.push_back({-1, node.cell, 0, 0});
      continue;
    }
    const double scale = of_scores_.scale[node.axis];
    const double blend = std::min(0.5 * node.spread, 0.3 * width_[node.axis]);
    surface.nodes.push_back({node.axis, node.next,
                             of_scores_.centre[node.axis] + scale * node.threshold, scale * blend});
  }
  for (Index cell = 0; cell < fits_.anchors(); ++cell) {
    for (Index j = 0; j < q; ++j) {
      surface.planes.push_back(of_y_.centre[j] + of_y_.scale[j] * fits_.coefficients(cell)[j]);
      for (Index a = 0; a < d; ++a) {
        surface.planes.push_back(of_y_.scale[j] / of_scores_.scale[a] * fits_.slopes(cell)(a, j));
      }
    }
  }
  surface.validate();
  return surface;
}

Matrix ScoreFit::residuals() const {
  return smoother_.residuals(fits_, responses_) * of_y_.scale.asDiagonal();
}

Matrix ScoreFit::leave_one_out_residuals() const {
  return smoother_.outside_shares(fits_).cwiseInverse().asDiagonal() * residuals();
}

Matrix ScoreFit::gradients() const {
  const Index d = index_.cols(), q = responses_.cols();
  Matrix by_cell(fits_.anchors(), q * d);
  for (Index cell = 0; cell < fits_.anchors(); ++cell) {
    Eigen::Map<Matrix>(&by_cell(cell, 0), q, d) = of_y_.scale.asDiagonal() *
                                                  fits_.slopes(cell).transpose() *
                                                  of_scores_.scale.cwiseInverse().asDiagonal();
  }
  return by_cell(cells_.of_row, Eigen::placeholders::all);
}

}  // namespace suffice
