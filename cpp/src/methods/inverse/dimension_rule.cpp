#include "methods/inverse/dimension_rule.hpp"

#include "engines/significance.hpp"
#include "engines/white_rows.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

// (I - A'A) M (I - A'A) for the kernel M of the blocks once they are themselves so deflated.
Spectrum spectrum_outside(const std::vector<Matrix>& blocks, const Matrix& axes) {
  Matrix kernel = sum_of_squares(blocks);
  if (axes.rows() == 0) return Spectrum(kernel);
  for (const Matrix& block : blocks) {
    const Matrix side = product(axes, block);
    add_product(kernel, side.transpose(), side, -1);
  }
  return Spectrum(confined_to_complement(kernel, axes.transpose()));
}

Matrix stacked(const Matrix& upper, const Matrix& lower) {
  Matrix rows = side_by_side(upper.transpose(), lower.transpose()).transpose();
  orthonormalize_rows(rows);
  return rows;
}

// A rare dummy or a code such as -999 gives one direction an enormous kurtosis k. Its second moment
// then has the variance k - 1 where a normal one has 2, and its noise drowns all the others. Such
// directions are the eigenvectors of E |z|^2 zz' (Cardoso 1989), with eigenvalues k + rank - 1.
// Each is shrunk until its excess is no more than the least eigenvalue, which is the noise in a
// whole row of second moments. This depends on X alone, so the tests keep their level. Returns the
// symmetric matrix that does it, or none.
Matrix kurtosis_scale(const Standardized& z) {
  const WhiteRows rows(*z.sample, z.whitening);
  const Vector radius = rows.z.rowwise().squaredNorm();
  const double normal = z.covariance().trace() + 2;
  if (radius.maxCoeff() < 2 * normal) return {};
  Vector shares = rows.weights / z.moments.mass.weight;
  if (z.chances) shares.array() /= Eigen::Map<const Eigen::ArrayXd>(z.chances, rows.size());
  const Spectrum fourth(gram(shares.cwiseProduct(radius).cwiseSqrt().asDiagonal() * rows.z));
  const double least = std::max(fourth.values().minCoeff(), normal);
  const Eigen::ArrayXd excess = fourth.values().array() - least;
  const Index count = (excess > least).count();
  if (count == 0) return {};
  const Matrix axes = fourth.vectors(count);
  const Vector cuts = 1 - (least / excess.head(count)).sqrt().sqrt();
  return Matrix::Identity(axes.cols(), axes.cols()) - gram(cuts.cwiseSqrt().asDiagonal() * axes);
}

// Directions in z as orthonormal ones in the scaled z, and back.
Matrix to_scaled(const Matrix& scale, Matrix directions) {
  if (scale.size() > 0) directions = product(directions, scale);
  orthonormalize_rows(directions);
  return directions;
}

Matrix from_scaled(const Matrix& scale, const Matrix& directions) {
  if (scale.size() == 0) return directions;
  const Matrix root = inverse_cholesky(scale, Vector::Zero(scale.rows())).whitener;
  return to_scaled(root.transpose(), product(directions, root));
}

}  // namespace

SequentialRule::SequentialRule(const Standardized& z, const KeptRows& kept)
    : kept_(z, kept),
      z_(z.sample && z.sample->groups ? z : kept_.z),
      tests_trend_(z.method.response == Method::Response::sliced && !z.categorical &&
                   z.slice_count() > 2),
      found_(0, z.whitening.rank()) {
  // Once the rows are gone, those of a group are taken to be as alike as copies are.
  if (!z.sample) design_effect_ = std::max(kept.squares / z.moments.mass.squares, 1.0);
  if (z.method.evidence != Evidence::second) {
    means_ = {first_moments(z_)};
    run(*means_, std::min<Index>(found_.cols(), means_->moments.contrasts));
  }
  if (z.method.evidence != Evidence::first) count_spread();
}

NullMoments SequentialRule::null_of(const TailEvidence& evidence) const {
  const NullMoments null =
      z_.sample ? evidence.measured_null(quick_pair_rows(*z_.sample)) : evidence.normal_null();
  return {design_effect_ * null.mean, design_effect_ * design_effect_ * null.variance};
}

// The first k from `from` to `most` at which the evidence is not significant. axes(k) gives that
// many orthonormal rows.
template <class Axes>
Index SequentialRule::count(Stage& stage, Index from, Index most, Axes axes) const {
  const FeatureMoments* const moments = &stage.moments;
  const bool second = !moments->blocks.empty();
  // Only the first hypothesis of second moments is tried alone, as the next axes cost more.
  for (Index k = from, batch = second ? 0 : 2; k < most; batch = 3 * batch + 2) {
    const Index last = std::min(k + batch, most - 1);
    const TailEvidence evidence(z_, axes(last), second ? nullptr : moments,
                                second ? moments : nullptr);
    const NullMoments null = null_of(evidence);
    for (; k <= last; ++k) {
      const int tests =
          (z_.method.evidence == Evidence::both ? 2 : 1) * (k == 0 && tests_trend_ ? 2 : 1);
      const double mean = null.mean(k);
      if (!(mean > 1e-7 * null.mean(0))) return k;  // nothing is left but rounding errors
      const double limit = mean * critical_ratio(null.variance(k) / (mean * mean),
                                                 critical_score(z_.moments.mass.size(), tests));
      if (k == from) stage.mean = mean / evidence.unit(), stage.limit = limit / evidence.unit();
      if (!(evidence.tested()(k) > limit)) return k;
      stage.counted = true;
    }
  }
  return most;
}

// The stage's own leading directions, after those taken, for as long as they are significant.
Matrix SequentialRule::extend(Stage& stage, const Matrix& taken, Index most) const {
  const FeatureMoments& moments = stage.moments;
  const Matrix first = to_scaled(moments.scale, taken);
  std::optional<Spectrum> rest;
  const auto axes = [&](Index k) {
    if (k == first.rows()) return first;
    if (!rest)
      rest = moments.blocks.empty() ? Spectrum::of_factor(moments.means)
                                    : spectrum_outside(moments.blocks, first);
    return stacked(first, rest->vectors(k - first.rows()));
  };
  return from_scaled(moments.scale, axes(count(stage, first.rows(), most, axes)));
}

// A test of all the contrasts between slices spends its power on many. With few rows it may miss
// a plain trend, which therefore has a test of its own.
void SequentialRule::run(Stage& stage, Index most) {
  found_ = extend(stage, found_, most);
  if (found_.rows() > 0 || !tests_trend_) return;
  Stage trend{trend_of(z_, stage.moments)};
  found_ = extend(trend, found_, trend.moments.blocks.empty() ? 1 : most);
  if (trend.counted) stage = std::move(trend);
}

void SequentialRule::count_spread() {
  // A method that also counts the means has set their directions aside by now.
  spread_ = {second_moments(z_, z_.method.within_slices && !means_)};
  FeatureMoments& moments = spread_->moments;
  if (kept_.z.sample) moments.scale = kurtosis_scale(kept_.z);
  if (moments.scale.size() > 0) {
    for (Matrix& block : moments.blocks)
      block = product(moments.scale, product(block, moments.scale), {true});
  }
  const Index taken = found_.rows();
  run(*spread_, found_.cols());
  if (taken != 1 || !spread_->counted) return;
  // Weak means give a rough direction, and what it misses of the second moments would be counted
  // again. So fewer directions from those alone are preferred if they explain the means too.
  const Matrix alone = extend(*spread_, found_.topRows(0), found_.rows());
  const double left = 1 - static_cast<double>(alone.rows()) / static_cast<double>(alone.cols());
  if (alone.rows() == found_.rows() || means_->moments.outside(alone) > left * means_->limit)
    return;
  found_ = alone;
  means_->counted = false;
}

Matrix SequentialRule::next_directions(const Matrix& taken, Index count) const {
  const Matrix& scale = spread_->moments.scale;
  const Matrix first = to_scaled(scale, taken);
  const Matrix more = spectrum_outside(spread_->moments.blocks, first).vectors(count);
  return from_scaled(scale, stacked(first, more)).bottomRows(count);
}

bool SequentialRule::is_missed_by(const Matrix& others) const {
  for (const std::optional<Stage>* stage : {&means_, &spread_}) {
    if (!*stage || !(*stage)->counted) continue;
    const FeatureMoments& moments = (*stage)->moments;
    const double left = moments.outside(found_),
                 explained = moments.outside(found_.topRows(0)) - left;
    if (moments.outside(others) - left > std::max(explained / 10, (*stage)->limit - (*stage)->mean))
      return true;
  }
  return false;
}

}  // namespace suffice
