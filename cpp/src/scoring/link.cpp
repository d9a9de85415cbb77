#include "suffice/link.hpp"

#include <cmath>
#include <limits>

#include "base/message.hpp"
#include "engines/link_member.hpp"
#include "scoring/shape.hpp"

namespace suffice {
namespace {

// Linear between the tabled quantiles; `position` counts them from 0.
double quantile(const Array& table, double position, Index output) {
  const Index below = std::clamp<Index>(static_cast<Index>(position), 0, table.rows - 1);
  const Index above = std::min(below + 1, table.rows - 1);
  const double share = position - static_cast<double>(below);
  return (1 - share) * table(below, output) + share * table(above, output);
}

}  // namespace

FittedLink::FittedLink(Surface surface)
    : lower(surface.lower),
      upper(surface.upper),
      seen_lower(lower),
      seen_upper(upper),
      least(surface.least),
      greatest(surface.greatest) {
  if (surface.probabilities) least.assign(least.size(), 0);  // it scales them after clamping
  members.push_back({std::move(surface)});
}

FittedLink::FittedLink(Network network)
    : lower(network.lower),
      upper(network.upper),
      seen_lower(lower),
      seen_upper(upper),
      least(network.centre.size(), std::numeric_limits<double>::lowest()),
      greatest(network.centre.size(), std::numeric_limits<double>::max()) {
  members.push_back({std::move(network)});
}

Index FittedLink::room() const {
  Index inputs = 0;
  for (const LinkMember& member : members) inputs = std::max(inputs, member.projection.rows);
  return dimension() + outputs() + inputs;
}

void FittedLink::evaluate(const double* scores, Index rows, double* out,
                          double* room) const noexcept {
  const Index d = dimension(), q = outputs();
  double *const held = room, *const values = held + rows * d;
  for (Index r = 0; r < rows; ++r) {
    for (Index a = 0; a < d; ++a)
      held[r * d + a] = std::clamp(scores[r * d + a], lower[a], upper[a]);
  }
  std::fill(out, out + rows * q, 0.0);
  for (const LinkMember& member : members) {
    const bool clamps = std::holds_alternative<Network>(member.function);
    evaluate_function(member, clamps ? scores : held, d, rows, q, values, values + rows * q);
    for (Index r = 0; r < rows; ++r) apply_transform(member, values + r * q, q);
    for (Index i = 0; i < rows * q; ++i) out[i] += member.weight * values[i];
  }
  for (double* row = out; row < out + rows * q; row += q) {
    for (Index j = 0; exponential && j < q; ++j) row[j] = std::exp(row[j]);
    apply_doubt(doubt, row);
    for (Index j = 0; j < q; ++j) row[j] = std::clamp(row[j], least[j], greatest[j]);
  }
}

void FittedLink::validate() const {
  const auto is_share = [](double share) { return share >= 0 && share <= 1; };
  if (dimension() < 1 || outputs() < 1 || members.empty() || !is_range(lower, seen_lower) ||
      !is_range(seen_lower, seen_upper) || !is_range(seen_upper, upper) ||
      !is_range(least, greatest) || (!doubt.empty() && length(doubt) != outputs()) ||
      !std::all_of(doubt.begin(), doubt.end(), is_share)) {
    fail("The ranges of a link are inconsistent, or it has no members.");
  }
  for (const LinkMember& member : members) validate_member(member, dimension(), outputs());
}

Index Regression::room() const {
  return mean.dimension() + mean.outputs() + std::max(mean.room(), log_spread.room());
}

void Regression::interval(const double* scores, double level, double* lower, double* upper,
                          double* room, double exposure) const {
  if (!(level > 0 && level < 1)) fail("level must be between 0 and 1, but is ", level, ".");
  const auto count = static_cast<double>(quantiles.rows);
  const double position = (1 - level) / 2 * (count + 1) - 1;
  if (position < -1e-9) {
    fail("An interval at level ", level, " needs the errors of at least ",
         std::ceil(2 / (1 - level) - 1 - 1e-6), " held-out rows, but the model has ",
         quantiles.rows, ". Lower the level, or fit with cross-fitting on more rows.");
  }
  const Index q = mean.outputs();
  double* const means = std::copy_n(scores, mean.dimension(), room);
  mean.evaluate(scores, 1, means, means + q);
  log_spread.evaluate(room, 1, upper, means + q);
  for (Index j = 0; j < q; ++j) {
    const double centre = exposure * means[j], spread = std::sqrt(exposure) * std::exp(upper[j]);
    lower[j] = centre + spread * quantile(quantiles, position, j);
    upper[j] = centre + spread * quantile(quantiles, count - 1 - position, j);
  }
  for (const Index j : nonnegative) {
    lower[j] = std::max(lower[j], 0.0);
    upper[j] = std::max(upper[j], 0.0);
  }
}

void Regression::validate() const {
  mean.validate();
  log_spread.validate();
  const Index q = mean.outputs(), further = log_spread.dimension() - mean.dimension();
  const auto is_output = [&](Index j) { return j >= 0 && j < q; };
  if ((further != 0 && further != q) || log_spread.outputs() != q ||
      !has_shape(quantiles, quantiles.rows, q) || !all_finite(quantiles.values) ||
      !std::all_of(nonnegative.begin(), nonnegative.end(), is_output)) {
    fail("The mean, spread and quantiles of a regression do not match.");
  }
}

void Survival::curve(double log_hazard, const double* times, Index count,
                     double* out) const noexcept {
  std::fill(out, out + count, 0.0);
  for (const Period& period : periods) {
    const double relative = std::exp(std::min(period.effect(log_hazard), 700.0));
    for (Index t = 0; t < count; ++t) {
      const auto passed = std::upper_bound(period.times.begin(), period.times.end(), times[t]) -
                          period.times.begin();
      if (passed > 0) out[t] += relative * period.hazards[passed - 1];
    }
  }
  for (Index t = 0; t < count; ++t) out[t] = std::exp(-out[t]);
}

void Survival::validate() const {
  risk.validate();
  const auto rises = [](const std::vector<double>& values) {
    return !values.empty() && all_finite(values) && std::is_sorted(values.begin(), values.end());
  };
  const auto is_whole = [&](const Period& period) {
    return std::isfinite(period.knot + period.slope_below + period.slope_above) &&
           rises(period.times) && rises(period.hazards) &&
           period.times.size() == period.hazards.size() && period.hazards[0] >= 0;
  };
  if (risk.outputs() != 1 || !std::all_of(periods.begin(), periods.end(), is_whole))
    fail("The risk and the baseline hazard of a survival model do not match.");
}

}  // namespace suffice
