// The kernel machine as a link on given scores.
#include <algorithm>
#include <cmath>

#include "engines/row_blocks.hpp"
#include "engines/subsets.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "linalg/spectrum.hpp"
#include "methods/prediction/strategies.hpp"

namespace suffice {
namespace {

// Up to here, a fold can afford to learn its own lengths.
constexpr Index most_rows_for_own_lengths = 300;

LinkRows with_centred_scores(LinkRows rows) {
  rows.x.rowwise() -= Scaling(rows.x, rows.weights).centre.transpose();
  return rows;
}

// With a smoothness, only the lengths and the ridge are learned.
KernelMetric learn(const LinkRows& given, std::uint64_t seed, const Smoothness* known) {
  LinkRows rows = comparable_responses(given);
  const Scaling of_x(rows.x, rows.weights);
  rows.x = of_x.apply(rows.x);
  const KernelTuner tuner(rows, seed);
  const Index d = rows.x.cols();
  KernelMetric best;
  double least = HUGE_VAL, deviance = 0;
  for (const Smoothness smoothness :
       {Smoothness::smooth, Smoothness::rough, Smoothness::analytic}) {
    if (known && smoothness != *known) continue;
    double own = 0;
    KernelMetric metric = KernelMetric::even(rows.x, {}, smoothness);
    // With many rows, lengths cost too much to learn for each smoothness.
    if (rows.size() <= most_rows_for_own_lengths) own = tuner.tune_lengths(metric);
    if (rows.size() > most_rows_for_own_lengths) tuner.tune(metric, Freedom::size, 8);
    const double loss = known ? 0 : tuner.leave_out_loss(metric);
    if (best.scale.size() > 0 && !(loss < least)) continue;
    best = std::move(metric);
    least = loss;
    deviance = own;
  }
  if (rows.size() > most_rows_for_own_lengths) deviance = tuner.tune_lengths(best);
  // Lengths along other axes, if they earn their number by Schwarz's criterion.
  const auto angles = static_cast<double>(d * (d - 1) / 2);
  const auto n = static_cast<double>(tuner.rows());
  if (d > 1 && d <= 8 && 4 * angles <= n) {
    KernelMetric turned = best;
    const double value =
        tuner.tune(turned, Freedom::map, rows.size() <= most_rows_for_own_lengths ? 40 : 15);
    if (value + angles * std::log(n) < deviance) best = std::move(turned);
  }
  tuner.refine(best);
  best.map = of_x.scale.cwiseInverse().asDiagonal() * best.matrix();
  best.scale.setOnes();
  return best;
}

}  // namespace

LinkRows comparable_responses(LinkRows rows) {
  if (is_indicator(rows.y)) return rows;
  rows.y = standardised(rows.y, rows.weights);
  return rows;
}

KernelMetric tuned_metric(const LinkRows& rows, std::uint64_t seed) {
  return learn(rows, seed, nullptr);
}

// A centre costs a row one multiplication for each input and output, and about 16 for the kernel.
// A fit on some of the rows as centres costs rows x centres^2.
Index affordable_centres(Index rows, Index inputs, Index outputs) {
  const Index served = std::max<Index>(60'000 / (inputs + outputs + 16), 400);
  if (rows <= served) return rows;
  return std::clamp<Index>(static_cast<Index>(std::sqrt(1e10 / static_cast<double>(rows))), 400,
                           served);
}

LinkMember kernel_member(const LinkRows& rows, const KernelMetric& metric) {
  LinkRows z = metric.apply(rows);
  const Vector origin = Scaling(z.x, z.weights).centre;
  const Scaling of_y(z.y, z.weights);
  z.x.rowwise() -= origin.transpose();
  z.y = of_y.apply(z.y);
  const KernelRidge fit(z, metric.smoothness, metric.ridge,
                        affordable_centres(z.size(), z.x.cols(), z.y.cols()));
  return {KernelLink{metric.smoothness, to_array(fit.centres().transpose().colwise() + origin),
                     to_array(of_y.scale.asDiagonal() * fit.coefficients().transpose()),
                     to_std(of_y.centre + of_y.scale.cwiseProduct(fit.intercepts()))},
          to_array(metric.matrix().transpose())};
}

LinkStrategy kernel_strategy(std::uint64_t seed) {
  return [seed, metric = KernelMetric()](const LinkRows& rows, bool tune) mutable {
    if (tune) metric = tuned_metric(rows, seed);
    // Many lengths, learned on few rows, would flatter the held-out ones.
    const bool again = !tune && rows.size() <= most_rows_for_own_lengths && rows.x.cols() > 2;
    return kernel_member(rows, again ? learn(rows, seed, &metric.smoothness) : metric);
  };
}

Matrix leading_projection(const LinkRows& given, Index count, std::uint64_t seed) {
  constexpr Index enough = 1500;
  const LinkRows rows = comparable_responses(with_centred_scores(spread_part(given, enough, seed)));
  const KernelMetric metric = tuned_metric(rows, seed);
  const LinkRows z = metric.apply(rows);
  const Matrix products =
      KernelRidge(z, metric.smoothness, metric.ridge, enough).gradient_products(z);
  return metric.within(Spectrum(products).vectors(count).transpose()).matrix().transpose();
}

}  // namespace suffice
