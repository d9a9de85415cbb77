#include "methods/inverse/kept_rows.hpp"

#include <numeric>

#include "engines/proportional_draw.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/panel.hpp"
#include "methods/inverse/summary.hpp"
#include "validation/copies.hpp"

namespace suffice {
namespace {

using RowValues = Eigen::ArrayXd;

// These bound the cost, not the level: the error of sampling is added to the null variance.
constexpr Index most_kept = 1024, least_useful = 64;
// In standard errors: normal X fails a check once in a million.
constexpr double unusual = 5;

// A row's part in the noise is about the squared length of its features of y, times |z|^4 for
// second moments. For first moments z does not matter, as the sum of |z|^2 is known.
class Importance {
 public:
  Importance(const MomentOptions& options, const Summary& summary) : summary_(summary) {
    const Method method = method_for(options);
    if (method.evidence == Evidence::first) return;
    try {
      whitening_.emplace(summary.moments, shrinkage_for(options), method.name);
    } catch (const InsufficientData&) {
      // Until the rows can be whitened they are alike.
    }
  }

  RowValues of(const Sample& sample, const std::vector<Index>& rows) const {
    RowValues values = of_features(sample, rows);
    const RowReader reader(sample.x, whitening_ ? whitening_->mean() : Vector::Zero(sample.cols()));
    for_row_blocks(whitening_ ? length(rows) : 0, sample.cols() * sample.cols() / 8,
                   [&](Index begin, Index end) {
                     const Matrix z = reader.mapped({begin, end}, whitening_->map(), rows.data(),
                                                    whitening_->band());
                     values.segment(begin, end - begin) *=
                         z.rowwise().squaredNorm().array().square();
                   });
    return values;
  }

  // Whether these rows, drawn evenly, are enough: they have the mean squares that all rows are
  // known to have, so no rare class or value was missed, and their tails are normal.
  bool is_typical(const Sample& sample, const std::vector<Index>& rows,
                  const RowValues& weights) const {
    const RowValues shares = weights / weights.sum(), features = of_features(sample, rows);
    const double error = shares.matrix().norm(), mean = (shares * features).sum();
    const double spread = std::sqrt((shares * (features - mean).square()).sum());
    if (!(error * error * most_kept < 2 && spread < 4 * mean &&
          std::abs(mean - 1) <= unusual * error * spread + 1e-9)) {
      return false;
    }
    if (!whitening_) return true;
    const Matrix& covariance = whitening_->covariance();
    const Matrix squares =
        RowReader(sample.x, whitening_->mean())
            .mapped({0, length(rows)}, whitening_->map(), rows.data(), whitening_->band())
            .cwiseAbs2();
    const RowValues ratios =
        (squares.transpose() * shares.matrix()).array() / covariance.diagonal().array();
    // For normal z, |z|^2 has the variance 2 tr(S^2), and the kurtosis of a chi-square.
    const double variance = 2 * covariance.squaredNorm(), trace = covariance.trace();
    const double tails =
        (shares * (squares.rowwise().sum().array() - trace).square()).sum() / variance;
    return (ratios - 1).abs().maxCoeff() < unusual * error * std::sqrt(2.0) &&
           tails - 1 < unusual * error * std::sqrt(2 + 6 * variance / (trace * trace));
  }

 private:
  // Its mean is 1, unless there are powers of y.
  RowValues of_features(const Sample& sample, const std::vector<Index>& rows) const {
    const Moments& moments = summary_.moments;
    const std::vector<Bin>& bins = summary_.bins;
    RowValues values = RowValues::Ones(length(rows));
    const double even = moments.mass.weight / static_cast<double>(bins.size());
    for (Index k = 0; k < length(rows) && !bins.empty(); ++k)
      values(k) = even / bins[bin_of(bins, sample.y[rows[k]])].mass.weight;
    // Classes and cells have codes, whose powers mean nothing.
    const Index p = moments.predictors, r = sample.responses;
    if (moments.variables() == p || !summary_.classes.empty()) return values;
    const Powers& powers = moments.powers;
    RowValues centre = moments.mean().segment(p, r);
    RowValues scale = (moments.total.scatter.diagonal().segment(p, r) / moments.total.weight)
                          .cwiseAbs()
                          .cwiseSqrt();
    if (powers.degree > 0) {
      centre = powers.centre.array() + powers.scale.array() * centre;
      scale *= powers.scale.array();
    }
    scale = (scale > 0).select(scale.inverse(), 0);
    for (Index k = 0; k < length(rows); ++k) {
      double square = 0;
      for (Index j = 0; j < r; ++j)
        square += std::pow((sample.y[rows[k] * r + j] - centre(j)) * scale(j), 2);
      square = std::min(square / static_cast<double>(r), 1e12);
      double power = square;
      for (Index d = 1; d < powers.degree; ++d) power *= square;
      values(k) *= (1 + power) / 2;
    }
    return values;
  }

  const Summary& summary_;
  std::optional<Whitening> whitening_;
};

RowValues weights_of(const Sample& sample, const std::vector<Index>& rows) {
  return RowValues::NullaryExpr(length(rows), [&](Index k) { return sample.weight(rows[k]); });
}

// From all the rows of the sample, which had these chances of being in it.
ProportionalDraw draw_rows(const Sample& sample, const RowValues& chances,
                           const Importance* importance, const Mass& mass) {
  std::vector<Index> rows(sample.rows());
  std::iota(rows.begin(), rows.end(), 0);
  const RowValues weights = weights_of(sample, rows);
  RowValues parts = weights / chances;
  if (importance) parts *= importance->of(sample, rows);
  if (!mass.frequencies()) parts *= weights / weights.maxCoeff();
  // After earlier rows the draw is stratified, so that copies of those are met at a known rate.
  ProportionalDraw draw =
      draw_in_proportion(weights / chances, (weights > 0).select(parts, 0), most_kept,
                         static_cast<std::uint64_t>(mass.count), mass.count > sample.mass.count);
  draw.chances *= chances(draw.rows);
  return draw;
}

ProportionalDraw draw_batch(const MomentOptions& options, const Sample& batch,
                            const Summary& summary) {
  const Mass& mass = summary.moments.mass;
  const Index n = batch.rows();
  if (batch.mass.count <= most_kept) return draw_rows(batch, RowValues::Ones(n), nullptr, mass);
  const Importance importance(options, summary);
  if (n > 4 * most_kept) {
    std::vector<Index> rows = spread_rows(n, most_kept, static_cast<std::uint64_t>(mass.count));
    rows.erase(
        std::remove_if(rows.begin(), rows.end(), [&](Index i) { return batch.weight(i) == 0; }),
        rows.end());
    if (importance.is_typical(batch, rows, weights_of(batch, rows)))
      return {rows, RowValues::Constant(length(rows), most_kept / static_cast<double>(n))};
  }
  return draw_rows(batch, RowValues::Ones(n), &importance, mass);
}

// Sets all but the totals.
void take_rows(const Sample& sample, const ProportionalDraw& draw, KeptRows& kept) {
  const Index count = length(draw.rows);
  Matrix x(count, sample.cols());
  RowReader(sample.x, Vector::Zero(sample.cols())).read({0, count}, x, draw.rows.data());
  Matrix y = Eigen::Map<const Matrix>(sample.y, sample.rows(), sample.responses)(
      draw.rows, Eigen::placeholders::all);
  Vector weights = weights_of(sample, draw.rows);
  kept = {std::move(x), std::move(y), std::move(weights), draw.chances, kept.weight, kept.squares};
}

template <class Dense>
void stack(Dense& upper, const Dense& lower) {
  upper.conservativeResize(upper.rows() + lower.rows(), lower.cols());
  upper.bottomRows(lower.rows()) = lower;
}

// Over the rows that were offered: the sum of the products of a row's weight before `split` and
// that of its copies after it.
double shared_weight(const KeptRows& kept, Index split) {
  const Copies copies = find_copies(Sample({kept.x, kept.y, kept.weights}), nullptr);
  Matrix sides = Matrix::Zero(kept.size(), 2);
  for (Index i = 0; i < length(copies.originals); ++i)
    sides(copies.originals[i], i >= split) += kept.weights(i) / kept.chances(i);
  return sides.col(0).dot(sides.col(1));
}

}  // namespace

Index bin_of(const std::vector<Bin>& bins, double y) {
  return std::partition_point(bins.begin(), bins.end() - 1,
                              [&](const Bin& bin) { return bin.high < y; }) -
         bins.begin();
}

void KeptRows::append(const KeptRows& other) {
  if (other.size() == 0) return;
  const Index earlier = size();
  stack(x, other.x);
  stack(y, other.y);
  stack(weights, other.weights);
  stack(chances, other.chances);
  weight += other.weight;
  // (a + b)^2 = a^2 + b^2 + 2ab for a unit with weights a and b on the two sides. The sum of ab is
  // estimated, so it is held within the bound of Cauchy and Schwarz.
  const double bound = std::sqrt(squares * other.squares);
  squares += other.squares + (earlier > 0 ? 2 * std::min(shared_weight(*this, earlier), bound) : 0);
}

void keep_rows(const MomentOptions& options, const Sample& batch, Summary& summary) {
  KeptRows more;
  more.weight = batch.mass.weight;
  more.squares =
      batch.groups ? more.weight * more.weight / Units(batch).size() : batch.mass.squares;
  take_rows(batch, draw_batch(options, batch, summary), more);
  summary.kept.append(more);
  thin_kept_rows(options, summary);
}

void thin_kept_rows(const MomentOptions& options, Summary& summary) {
  KeptRows& kept = summary.kept;
  if (kept.size() <= most_kept + 1) return;
  const Sample sample({kept.x, kept.y, kept.weights});
  const Importance importance(options, summary);
  take_rows(sample, draw_rows(sample, kept.chances, &importance, summary.moments.mass), kept);
}

KeptView::KeptView(const Standardized& all, const KeptRows& kept) : z(all) {
  const Mass& mass = z.moments.mass;
  const double covered = kept.weight / mass.weight;
  const bool complete = covered > 1 - 1e-9;
  z.sample = nullptr;
  if (!complete && kept.size() < least_useful) return;
  sample_.emplace(Data{kept.x, kept.y, kept.weights});
  sample_->mass = mass;
  slice_of_.resize(z.slices.empty() ? 0 : kept.size());
  for (Index i = 0; i < slice_of_.size(); ++i)
    slice_of_(i) = static_cast<std::int32_t>(bin_of(z.slices, kept.y(i, 0)));
  chances_ = (complete ? 1 : covered) * kept.chances;
  z.sample = &*sample_;
  z.slice_of = &slice_of_;
  z.chances = chances_.minCoeff() < 1 ? chances_.data() : nullptr;
}

}  // namespace suffice
