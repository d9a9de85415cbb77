// The dimension of a fit, and the check of its directions against the evidence.
#include "engines/row_blocks.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/dimension_rule.hpp"
#include "methods/inverse/forward_check.hpp"

namespace suffice {
namespace {

// Directions lean on coordinates that hold a tenth of one of them.
constexpr double leaning = 0.1;

double share_in(Matrix directions, const std::vector<Index>& coordinates) {
  orthonormalize_rows(directions);
  return directions(Eigen::placeholders::all, coordinates).squaredNorm();
}

// As many directions as `own`: those that the rule found, then its own without the spiky
// coordinates, where half of one is left, and then the strongest of the rest.
Matrix without_spikes(Matrix own, const std::vector<Index>& spiky, const SequentialRule& rule) {
  Matrix chosen = rule.directions().topRows(std::min<Index>(rule.dimension(), own.rows()));
  const auto append = [&](const Matrix& rows) {
    chosen.conservativeResize(chosen.rows() + rows.rows(), Eigen::NoChange);
    chosen.bottomRows(rows.rows()) = rows;
  };
  orthonormalize_rows(own);
  own(Eigen::placeholders::all, spiky).setZero();
  for (Index k = 0; k < own.rows() && chosen.rows() < own.rows(); ++k) {
    const Matrix rest = own.row(k) - product(own.row(k), gram(chosen));
    if (rest.squaredNorm() > 0.5) append(rest.normalized());
  }
  if (chosen.rows() < own.rows()) append(rule.next_directions(chosen, own.rows() - chosen.rows()));
  return chosen;
}

}  // namespace

// A dummy that is 1 in under 6% of the rows is within a quarter of a standard deviation of its mean
// in the others. A normal coordinate is so in half of 64 rows once in ten million samples.
std::vector<Index> spiky_coordinates(const Sample& sample, const Whitening& whitening,
                                     const Matrix& directions) {
  constexpr Index probed = 64;
  if (sample.rows() <= probed) return {};
  const std::vector<Index> rows = spread_rows(sample.rows(), probed, 0);
  const Matrix z = RowReader(sample.x, whitening.mean())
                       .mapped({0, probed}, whitening.map(), rows.data(), whitening.band());
  std::vector<Index> spiky;
  for (Index j = 0; j < z.cols(); ++j) {
    const double limit = std::sqrt(whitening.covariance()(j, j)) / 4;
    if (2 * (z.col(j).array().abs() < limit).count() > probed) spiky.push_back(j);
  }
  if (!spiky.empty() && share_in(directions, spiky) < leaning) spiky.clear();
  return spiky;
}

Choice Problem::choose(const Proposal& propose) const {
  const Index given = options_.n_components;
  Matrix own;
  std::vector<Index> spiky;
  if (given != automatic) {
    own = propose(given);
    const bool comparable = z_.sample && own.cols() == whitening_.rank() && given < own.cols();
    if (comparable && method_.evidence != Evidence::first)
      spiky = spiky_coordinates(*z_.sample, whitening_, own);
    if (spiky.empty()) return {std::move(own), given};
  }
  if (method_.classical) {
    const MomentOptions options{method_.classical, given, {}, options_.shrinkage};
    const Summary summary{summary_.classes, slices_, z_.moments, summary_.kept};
    return Problem(options, summary, z_.sample, slice_of_).choose([&](Index count) {
      return given == automatic ? propose(count) : own;
    });
  }
  if (given == automatic) {
    const SequentialRule rule(z_, summary_.kept);
    own = propose(std::max<Index>(rule.dimension(), 1));
    if (own.cols() != whitening_.rank()) return {own, rule.dimension()};
    return checked_forward(z_, summary_.kept,
                           {rule.is_missed_by(own) ? rule.directions() : own, rule.dimension()});
  }
  Summary with_rows = summary_;
  keep_rows(options_, *z_.sample, with_rows);
  const SequentialRule rule(z_, with_rows.kept);
  const bool earned = share_in(own, spiky) - share_in(rule.directions(), spiky) < leaning;
  return {earned ? own : without_spikes(own, spiky, rule), given};
}

}  // namespace suffice
