#include "methods/inverse/evidence.hpp"

#include <limits>

#include "engines/significance.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/inverse/basis.hpp"

namespace suffice {
namespace {

using Response = Method::Response;
using Values = Eigen::ArrayXd;

// Of what is left of a symmetric matrix once the first k axes are removed from both sides.
struct Leftover {
  Values squares, trace;
  Vector along;  // the matrix's diagonal in the axes

  Leftover(const Matrix& block, const Matrix& axes)
      : squares(axes.rows() + 1), trace(axes.rows() + 1) {
    const Matrix sides = product(axes, block), corner = product(axes, Matrix(sides.transpose()));
    along = corner.diagonal();
    squares(0) = block.squaredNorm();
    trace(0) = block.trace();
    for (Index k = 0; k < axes.rows(); ++k) {
      const double side = sides.row(k).squaredNorm() - corner.row(k).head(k).squaredNorm();
      squares(k + 1) = std::max(squares(k) - 2 * side + along(k) * along(k), 0.0);
      trace(k + 1) = trace(k) - along(k);
    }
  }
};

Matrix numeric_feature(const Standardized& z) {
  const Sample& sample = *z.sample;
  Matrix y = (Eigen::Map<const Matrix>(sample.y, sample.rows(), 1).array() -
              z.moments.mean()(sample.cols())) *
             (1 / z.response_scale());
  if (!z.method.residuals) return y;
  // The residuals of an exact linear fit are rounding errors, and must not count as curvature.
  if (residual_variance(z) <= least_residual_variance) return 0 * y;
  const Matrix trend = z.whitening.map() * z.slope();
  y -= RowReader(sample.x, z.whitening.mean())
           .mapped({0, sample.rows()}, trend, nullptr, simd::unbounded);
  return y;
}

// sqrt(f_t) (1{y <= t} - F_t) for each threshold t. Those in the tails of y vary least, and yet say
// most about the spread of z. For second moments they are therefore `standardised`, as Anderson and
// Darling did for the empirical process.
Features thresholds(const Standardized& z, bool standardised) {
  const Index count = z.slice_count();
  Matrix table = Matrix::Zero(count, count);
  double below = 0;
  for (Index t = 0; t + 1 < count; ++t) {
    below += z.share(t);
    const double root =
        std::sqrt(z.share(t) / (standardised ? below * std::max(1 - below, 1e-16) : 1));
    table.col(t).setConstant(-root * below);
    table.col(t).head(t + 1).array() += root;
  }
  return Features::of_slices(std::move(table), z.shares());
}

// The slice means, in the directions that Li's test finds in them.
Matrix significant_means(const Standardized& z) {
  const Spectrum spectrum = sir(z).spectrum;
  const Index rank = z.whitening.rank(), most = std::min(rank, contrasts(z));
  const double n = z.moments.mass.size();
  Index k = 0;
  while (k < most && significant(n * spectrum.values().tail(rank - k).sum(),
                                 static_cast<double>((rank - k) * (contrasts(z) - k)), n))
    ++k;
  return product(z.means(), gram(spectrum.vectors(k)));
}

}  // namespace

Features response_features(const Standardized& z) {
  if (z.has_basis()) {
    const BasisFit fit = fit_basis(z);
    return Features::of_rows(z.sample ? fit.at_rows(z) : Matrix(),
                             static_cast<double>(fit.freedom));
  }
  if (z.method.response == Response::numeric)
    return Features::of_rows(z.sample ? numeric_feature(z) : Matrix(), residual_variance(z));
  return z.method.response == Response::ordered ? thresholds(z, false)
                                                : Features::indicators(z.shares());
}

double FeatureMoments::outside(Matrix directions) const {
  if (scale.size() > 0) directions = product(directions, scale);
  orthonormalize_rows(directions);
  if (blocks.empty())
    return means.squaredNorm() - product(means, Matrix(directions.transpose())).squaredNorm();
  double sum = 0;
  for (const Matrix& block : blocks) sum += Leftover(block, directions).squares(directions.rows());
  return sum;
}

FeatureMoments first_moments(const Standardized& z) {
  FeatureMoments moments{response_features(z), contrasts(z)};
  moments.means = z.has_basis() ? fit_basis(z).coefficients
                  : moments.features.by_slice()
                      ? moments.features.combine(z.shares().asDiagonal() * z.means())
                      : Matrix(z.slope().transpose());
  return moments;
}

FeatureMoments trend_of(const Standardized& z, const FeatureMoments& all) {
  const Vector shares = z.shares();
  FeatureMoments trend{Features::of_slices(standardised(mid_ranks(shares), shares), shares)};
  trend.scale = all.scale;
  if (all.blocks.empty()) {
    trend.means = trend.features.combine(shares.asDiagonal() * z.means());
    return trend;
  }
  Matrix& sum = trend.blocks.emplace_back(Matrix::Zero(z.whitening.rank(), z.whitening.rank()));
  for (Index h = 0; h < shares.size(); ++h)
    sum += std::sqrt(shares(h)) * trend.features.table()(h, 0) * all.blocks[h];
  return trend;
}

FeatureMoments second_moments(const Standardized& z, bool within_slices) {
  const bool ordered = z.method.response == Response::ordered;
  FeatureMoments moments{ordered ? thresholds(z, true) : response_features(z), contrasts(z)};
  if (z.method.response == Response::numeric) {
    moments.blocks = {hessian(z)};
    return moments;
  }
  const Index rank = z.whitening.rank();
  const Matrix means = z.means(), centres = within_slices ? significant_means(z) : Matrix();
  // SIR-II compares the slices' covariances with their average, and SAVE with that of z.
  Matrix between = Matrix::Zero(rank, rank), below = between;
  if (within_slices && z.method.evidence == Evidence::second)
    between = gram(z.shares().cwiseSqrt().asDiagonal() * centres);
  if (within_slices)
    moments.centring =
        z.shares().array().sqrt() * (centres.rowwise().squaredNorm().array() - between.trace());
  const Matrix& table = moments.features.table();
  for (Index h = 0; h < z.slice_count(); ++h) {
    poll();
    Matrix block = z.excess(h, means);
    if (within_slices) block += between - centres.row(h).transpose().lazyProduct(centres.row(h));
    if (ordered) below += z.share(h) * block;
    // A threshold's feature steps down by that much after its own slice.
    moments.blocks.push_back(ordered ? (table(0, h) - table(table.rows() - 1, h)) * below
                                     : std::sqrt(z.share(h)) * block);
  }
  return moments;
}

TailEvidence::TailEvidence(const Standardized& z, Matrix axes, const FeatureMoments* first,
                           const FeatureMoments* second, const std::vector<Matrix>* published)
    : z_(z),
      axes_(std::move(axes)),
      contrasts_((first ? first : second)->contrasts),
      scale_(second ? second->scale : Matrix()),
      covariance_(scale_.size() > 0 ? product(scale_, product(z.covariance(), scale_), {true})
                                    : z.covariance()),
      statistic_(Values::Zero(axes_.rows() + 1)),
      tested_(statistic_) {
  const Leftover left(covariance_, axes_);
  for (Index k = 0; k < statistic_.size(); ++k)
    hypotheses_.push_back({std::max(left.trace(k), 1e-8), std::max(left.squares(k), 1e-16)});
  if (second) {
    second_ = second->features;
    add_second_moments(*second);
  }
  if (second && published) {
    statistic_.setZero();
    for (const Matrix& block : *published) statistic_ += unit() * Leftover(block, axes_).squares;
  }
  if (!first) return;
  first_ = first->features;
  add_first_moments(first->means);
}

// An estimated axis leaks its own first moments into the rest. Removing the combination of features
// that it explains removes the leak, and changes nothing if the axes are singular vectors.
void TailEvidence::add_first_moments(Matrix rest) {
  explained_ =
      product(axes_.topRows(std::min<Index>(axes_.rows(), contrasts_)), Matrix(rest.transpose()));
  orthonormalize_rows(explained_);
  for (Index k = 0; k < std::min<Index>(statistic_.size(), contrasts_); ++k) {
    if (k > 0) {
      const Vector left = explained_.row(k - 1), right = axes_.row(k - 1);
      rest -= left.lazyProduct(Vector(rest.transpose() * left).transpose());
      rest -= Vector(rest * right).lazyProduct(right.transpose());
    }
    statistic_(k) += z_.moments.mass.size() * rest.squaredNorm();
    tested_(k) += z_.moments.mass.size() * rest.squaredNorm();
  }
}

void TailEvidence::add_second_moments(const FeatureMoments& second) {
  const Index count = statistic_.size();
  const double n = z_.moments.mass.size();
  if (z_.method.response == Response::numeric) unit_ = (n - 1) / (n * residual_variance(z_));
  Values trailing = Values::Zero(count), leading = trailing;  // the squared traces
  for (Index b = 0; b < length(second.blocks); ++b) {
    const Leftover left(second.blocks[b], axes_);
    statistic_ += unit() * left.squares;
    trailing += unit() * left.trace.square();
    const double taken = second.centring.size() > 0 ? second.centring(b) : 0;
    leading += unit() * (left.trace(0) - left.trace + taken).square();
    if (b == 0) eigenvalues_ = left.along;
  }
  tested_ = statistic_;
  // With elliptical X the spread of all trailing scores grows with the k leading ones u, and so
  // with y. For Student's t with f degrees of freedom, each variance grows by |u|^2 / (f + k - 2).
  // A common change of spread is therefore tested only if it is more than f = 3 could explain.
  // Here u includes the slice means, which centred blocks do not show.
  for (Index k = 1; k < count && z_.whitening.shrinkage() == 0; ++k) {
    const double m = hypotheses_[k].trace, steps = static_cast<double>(k + 1);
    if (m < 1.5 || trailing(k) / (m * m) > leading(k) / (steps * steps)) continue;
    hypotheses_[k].with_trace = false;
    tested_(k) -= trailing(k) / m;
  }
}

Values TailEvidence::freedom() const {
  const Values k = Values::LinSpaced(statistic_.size(), 0, static_cast<double>(axes_.rows()));
  if (z_.method.response == Response::ordered) return k * std::numeric_limits<double>::quiet_NaN();
  const Values m = static_cast<double>(z_.whitening.rank()) - k;
  const auto q = static_cast<double>(contrasts_);
  return (first_ ? 1.0 : 0.0) * m * (q - k).max(0) + (second_ ? q : 0.0) * m * (m + 1) / 2;
}

NullMoments TailEvidence::normal_null() const {
  const Index count = statistic_.size();
  const double n = z_.moments.mass.size();
  const Features& features = first_ ? *first_ : *second_;
  // The trace of the features' covariance, and of its square.
  Values size = Values::Constant(count, static_cast<double>(contrasts_));
  if (first_) size -= Values::LinSpaced(count, 0, static_cast<double>(count - 1));
  Values squares = size;
  if (features.by_slice() && !features.are_indicators()) {
    const Matrix covariance = gram(z_.shares().cwiseSqrt().asDiagonal() * features.table());
    const Leftover left(covariance, first_ ? explained_ : Matrix(0, covariance.cols()));
    for (Index k = 0; k < count; ++k) {
      size(k) = left.trace(std::min<Index>(k, left.trace.size() - 1));
      squares(k) = left.squares(std::min<Index>(k, left.trace.size() - 1));
    }
  }
  NullMoments moments{Values(count), Values(count)};
  for (Index k = 0; k < count; ++k) {
    const auto [trace, spread, with_trace] = hypotheses_[k];
    const double directions = trace * trace / spread;
    const double entries = first_ ? directions : directions * (directions + 1) / 2 - !with_trace;
    const double level = first_ ? spread / trace : spread / directions;
    const double rows = std::max(n - 1 - (first_ ? static_cast<double>(k) : 0), 2.0);
    moments.mean(k) = size(k) * entries * level * n / rows;
    moments.variance(k) = 2 * squares(k) / entries * std::pow(moments.mean(k) / size(k), 2);
  }
  return moments;
}

NullMoments TailEvidence::measured_null(Index pair_rows) const {
  const Whitening& whitening = z_.whitening;
  const bool scaled = scale_.size() > 0;
  const Matrix scaled_map = scaled ? product(whitening.map(), scale_) : Matrix();
  NullProblem problem{*z_.sample, whitening.mean(), scaled ? scaled_map : whitening.map(),
                      covariance_};
  if (!scaled) problem.band = whitening.band();
  problem.axes = axes_;
  problem.hypotheses = hypotheses_;
  problem.first = first_;
  problem.second = second_;
  problem.explained = explained_;
  if (z_.slice_count() > 0) problem.slice = z_.slice_of->data();
  problem.chances = z_.chances;
  if (second_ && z_.method.response == Response::numeric && whitening.shrinkage() == 0) {
    problem.eigenvalues = eigenvalues_;
    problem.trend = scaled ? Vector(scale_ * z_.slope()) : z_.slope();
    // The mean of x matters only if y has a real trend. Projecting out the regression takes white
    // scores, and more pairs than a decision does.
    const double n = z_.moments.mass.size();
    const bool sloped =
        significant(n * z_.slope().squaredNorm(), static_cast<double>(whitening.rank()), n);
    problem.nuisance = Nuisance::axes;
    if (!z_.method.residuals && sloped) problem.nuisance = Nuisance::centre;
    if (z_.method.residuals && pair_rows >= 512 && !scaled) problem.nuisance = Nuisance::regression;
  }
  const NullMoments moments = null_moments(problem, pair_rows);
  return {unit_ * moments.mean, unit_ * unit_ * moments.variance};
}

}  // namespace suffice
