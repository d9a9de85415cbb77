#include "methods/prediction/link_problem.hpp"

#include <algorithm>
#include <cmath>

#include "base/sample.hpp"
#include "engines/extent.hpp"
#include "engines/link_member.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/scaling.hpp"
#include "methods/prediction/risk_sets.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

using Eigen::placeholders::all;

LinkTarget outcome_of(const Data& data, const LinkOptions& options) {
  const bool classes = !data.classes.empty(), counts = options.offsets.cols() > 0;
  if (classes + counts + options.censored > 1)
    fail("Offsets need a count as y, and a censored y needs numbers and no offsets.");
  if ((classes || counts) && data.y.cols() != 1)
    fail("Labels or counts must be one column of y, but it has ", data.y.cols(), ".");
  if (classes) return LinkTarget::classes;
  return counts             ? LinkTarget::counts
         : options.censored ? LinkTarget::survival
                            : LinkTarget::numbers;
}

Matrix with_offsets(const Matrix& counts, const MatrixView& offsets) {
  if (offsets.rows() != counts.rows() || offsets.cols() != 1) {
    fail("offset needs one value for each of X's ", counts.rows(), " rows, but has the shape ",
         offsets.rows(), " x ", offsets.cols(), ".");
  }
  require_finite(offsets, "offset");
  Matrix both(counts.rows(), 2);
  both << counts, to_matrix(offsets);
  for (Index i = 0; i < both.rows(); ++i) {
    if (both(i, 0) < 0)
      fail("With an offset y is a count, but it is ", both(i, 0), " in row ", i, ".");
    if (std::abs(both(i, 1)) > 200)
      fail("offset is the log of an exposure, but is ", both(i, 1), " in row ", i, ".");
  }
  return both;
}

Matrix checked_y(const Data& data, const LinkOptions& options) {
  const Sample sample(data);
  require_memory(4.0 * static_cast<double>(sample.rows() * sample.cols()), "Fitting a link");
  require_finite(data.x, "The scores");
  const Matrix y = Eigen::Map<const Matrix>(sample.y, sample.rows(), sample.responses);
  if (options.censored) require_times_and_events(y);
  return options.offsets.cols() > 0 ? with_offsets(y, options.offsets) : y;
}

}  // namespace

LinkProblem::LinkProblem(const Data& data, const LinkOptions& options)
    : outcome(outcome_of(data, options)),
      x(to_matrix(data.x)),
      y(checked_y(data, options)),
      outputs(outcome == LinkTarget::numbers ? y.cols() : std::max<Index>(length(data.classes), 1)),
      units(Data{x, y, data.weights, data.classes, data.groups}) {
  describe();
}

LinkProblem::LinkProblem(Matrix inputs, Matrix responses, Units of_rows)
    : x(std::move(inputs)), y(std::move(responses)), outputs(y.cols()), units(std::move(of_rows)) {
  describe();
}

void LinkProblem::describe() {
  const std::vector<double> merged = units.merged_weights();
  const Eigen::Map<const Vector> weights(merged.data(), length(merged));
  if (outcome == LinkTarget::numbers) scale = Scaling(y, weights).scale;
  if (outcome == LinkTarget::counts && !(weights.dot(y.col(0)) > 0))
    fail<InsufficientData>("Every count is 0, so there is no rate to model.");
  if (outcome == LinkTarget::survival && !(weights.dot(y.col(1)) > 0))
    fail<InsufficientData>("Every time is censored, so there is no hazard to model.");
  if (outcome != LinkTarget::classes) return;
  std::vector<Mass> masses(outputs);
  for (Index i = 0; i < y.rows(); ++i) masses[static_cast<Index>(y(i, 0))].add(weights[i]);
  shares.resize(outputs);
  const auto q = static_cast<double>(outputs), total = weights.sum();
  for (Index c = 0; c < outputs; ++c) {
    const Mass& mass = masses[c];
    const double rows = units.frequencies() || mass.count == 0
                            ? mass.weight
                            : mass.weight * mass.weight / mass.squares;
    shares[c] = mass.weight / total;
    // Laplace's rule: a class seen in m rows has a probability of at most (m + 1) / (m + 2).
    doubt.push_back(outputs > 1 ? q / (q - 1) / (rows + 2) : 0);
  }
}

LinkRows LinkProblem::rows(const Matrix& inputs, const std::vector<double>& weights) const {
  const std::vector<double> merged =
      units.clustered() ? units.reweighted(weights).merged_weights() : weights;
  LinkRows rows;
  std::vector<Index>& kept = rows.positions;
  for (Index i = 0; i < length(merged); ++i) {
    if (merged[i] <= 0) continue;
    kept.push_back(i);
    rows.units.push_back(units.labels()[i]);
  }
  rows.x = inputs(kept, all);
  rows.y = y(kept, all);
  rows.weights = Eigen::Map<const Vector>(merged.data(), length(merged))(kept);
  return rows;
}

LinkRows LinkProblem::listed(const std::vector<Index>& chosen,
                             const std::vector<double>& weights) const {
  LinkRows rows{Matrix(length(chosen), 0),
                y(chosen, all),
                Eigen::Map<const Vector>(weights.data(), length(weights)),
                {}};
  for (const Index row : chosen) rows.units.push_back(units.labels()[row]);
  return rows;
}

LinkRows LinkProblem::as_numbers(LinkRows rows) const {
  if (outcome == LinkTarget::numbers) return rows;
  require_memory(4.0 * static_cast<double>(rows.size() * outputs),
                 "A kernel or a surface for so many classes");
  Matrix numbers = Matrix::Zero(rows.size(), outputs);
  for (Index i = 0; outcome == LinkTarget::classes && i < rows.size(); ++i)
    numbers(i, static_cast<Index>(rows.y(i, 0))) = 1;
  if (outcome == LinkTarget::counts)
    numbers = rows.y.col(0).array() * (-rows.y.col(1).array()).exp();
  if (outcome == LinkTarget::survival)
    numbers = RiskSets(rows.y, rows.weights).residuals(Vector::Zero(rows.size()));
  rows.y = std::move(numbers);
  return rows;
}

Vector LinkProblem::losses(const LinkRows& rows, const Matrix& values) const {
  Vector losses(rows.size());
  if (outcome == LinkTarget::numbers) {
    losses =
        ((rows.y - values).array().rowwise() / scale.transpose().array()).square().rowwise().mean();
  } else if (outcome == LinkTarget::classes) {
    for (Index i = 0; i < rows.size(); ++i)
      losses[i] = values.row(i).squaredNorm() - 2 * values(i, static_cast<Index>(rows.y(i, 0))) + 1;
  } else if (outcome == LinkTarget::counts) {
    const auto count = rows.y.col(0).array();
    const Eigen::ArrayXd log_mean = values.col(0) + rows.y.col(1);
    losses = 2 * (count * (count.max(1e-300).log() - log_mean - 1) + log_mean.exp());
  } else {
    losses = RiskSets(rows.y, rows.weights).deviances(values.col(0));
  }
  return losses;
}

double LinkProblem::loss(const LinkRows& rows, const Matrix& values) const {
  return rows.weights.dot(losses(rows, values)) / rows.weights.sum();
}

double LinkProblem::constant_loss(const LinkRows& rows) const {
  Vector level = Vector::Zero(outputs);
  if (outcome == LinkTarget::numbers) level = Scaling(rows.y, rows.weights).centre;
  if (outcome == LinkTarget::classes) level = shares;
  if (outcome == LinkTarget::counts) {
    level[0] = std::log(std::max(rows.weights.dot(rows.y.col(0)), 1e-300) /
                        rows.weights.dot(rows.y.col(1).array().exp().matrix()));
  }
  return loss(rows, level.transpose().replicate(rows.size(), 1));
}

FittedLink LinkProblem::link(std::vector<LinkMember> members, const LinkRows& rows) const {
  FittedLink link;
  link.members = std::move(members);
  for (Index a = 0; a < rows.x.cols(); ++a) {
    const Extent extent = extent_of(rows.x.col(a));
    link.lower.push_back(extent.lower);
    link.upper.push_back(extent.upper);
    link.seen_lower.push_back(extent.least);
    link.seen_upper.push_back(extent.greatest);
  }
  link.exponential = outcome == LinkTarget::counts;
  link.doubt = doubt;
  for (Index j = 0; j < outputs; ++j) {
    Extent extent{0, 1, 0, 1};
    if (outcome == LinkTarget::numbers) extent = extent_of(rows.y.col(j));
    if (outcome == LinkTarget::counts) extent = extent_of(as_numbers(rows).y);
    if (outcome == LinkTarget::survival) extent = {-1, 1, -most_log_hazard, most_log_hazard};
    add_output_range(link, extent);
  }
  link.validate();
  return link;
}

Matrix function_values(const LinkMember& member, const Matrix& scores, Index outputs) {
  Matrix values(scores.rows(), outputs);
  for_row_blocks(scores.rows(), 2000 + outputs * scores.cols(), [&](Index begin, Index end) {
    std::vector<double> room((end - begin) * member.projection.rows);
    evaluate_function(member, scores.row(begin).data(), scores.cols(), end - begin, outputs,
                      &values(begin, 0), room.data());
  });
  return values;
}

}  // namespace suffice
