// The local linear smoother: as a link, and on its own.
#include "base/sample.hpp"
#include "linalg/product.hpp"
#include "methods/prediction/score_fit.hpp"
#include "methods/prediction/strategies.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

constexpr Index projected_scores = 4;  // beyond which local fits fade

void require_room(Index rows, Index scores, Index outputs) {
  require_memory(static_cast<double>(rows) * static_cast<double>((4 + scores) * (outputs + 2)),
                 "Smoothing");
}

// All of them, whatever their weight.
LinkRows rows_to_smooth(const Data& data) {
  if (!data.classes.empty()) fail("A regression needs a numeric y, but y holds labels.");
  const Sample sample(data);
  if (sample.cols() > most_surface_scores) {
    fail("Local fits work on at most ", most_surface_scores, " scores, but there are ",
         sample.cols(), ". Reduce X to fewer components.");
  }
  require_room(sample.rows(), sample.cols(), sample.responses);
  require_finite(data.x, "The scores");
  return {to_matrix(data.x), Eigen::Map<const Matrix>(sample.y, sample.rows(), sample.responses),
          Vector::NullaryExpr(sample.rows(), [&](Index i) { return sample.weight(i); }),
          sample.groups ? Units(sample).labels() : std::vector<Index>()};
}

}  // namespace

LinkStrategy surface_strategy(double bandwidth, std::uint64_t seed) {
  return [=, widths = Vector(), projection = Matrix()](const LinkRows& rows, bool tune) mutable {
    if (tune && rows.x.cols() > most_surface_scores)
      projection = leading_projection(rows, projected_scores, seed);
    LinkRows projected;
    if (projection.size() > 0)
      projected = {product(rows.x, Matrix(projection.transpose())), rows.y, rows.weights,
                   rows.units};
    const LinkRows& inputs = projection.size() > 0 ? projected : rows;
    require_room(inputs.size(), inputs.x.cols(), inputs.y.cols());
    const ScoreFit fit(inputs, {bandwidth, seed}, tune ? Vector() : widths);
    widths = fit.widths();
    return LinkMember{fit.surface(), to_array(projection)};
  };
}

Smoothed smooth(const Data& data, const SmootherOptions& options, const Context& context) {
  const ContextScope scope(context);
  const LinkRows rows = rows_to_smooth(data);
  const ScoreFit fit(rows, options);
  return {to_array(rows.y - fit.residuals()), to_array(rows.y - fit.leave_one_out_residuals()),
          to_array(fit.gradients()), to_std(fit.bandwidth()), fit.surface()};
}

Surface fit_surface(const Data& data, const SmootherOptions& options, const Context& context) {
  const ContextScope scope(context);
  const LinkRows rows = rows_to_smooth(data);
  return ScoreFit(rows, options).surface();
}

}  // namespace suffice
