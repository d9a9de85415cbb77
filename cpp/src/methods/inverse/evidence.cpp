#include "methods/inverse/evidence.hpp"

#include <limits>

#include "base/memory.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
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

// Thresholds in the tails of y vary least, and yet say most about the spread of z. Their second
// moments are therefore put on one scale, as Anderson and Darling did for the empirical process.
Vector block_scales(const Standardized& z, const Method& method, Index blocks) {
  Vector scales = Vector::Ones(blocks);
  double below = 0;
  for (Index t = 0; method.response == Response::ordered && t < std::min(blocks, contrasts(z));
       ++t) {
    below += z.share(t);
    scales(t) = 1 / std::sqrt(std::max(below * (1 - below), 0.01));
  }
  return scales;
}

}  // namespace

// Slices have (1{slice is t} - f_t) / sqrt(f_t), and thresholds sqrt(f_t) (1{y <= t} - F_t).
Matrix response_features(const Standardized& z, const Method& method) {
  if (z.has_basis()) return fit_basis(z).at_rows(z);
  if (method.response == Response::numeric) return numeric_feature(z);
  const Index count = z.slice_count();
  require_memory(3.0 * static_cast<double>(count * count), "A test with so many slices");
  Matrix features(count, count);
  double below = 0;
  for (Index t = 0; t < count; ++t) {
    const double root = std::sqrt(z.share(t));
    if (method.response == Response::ordered) {
      features.col(t).setConstant(-root * (below += z.share(t)));
      features.col(t).head(t + 1).array() += root;
    } else {
      features.col(t).setConstant(-root);
      features(t, t) += 1 / root;
    }
  }
  return features;
}

Matrix first_moments(const Standardized& z, const Method& method) {
  if (z.has_basis()) return fit_basis(z).coefficients;
  if (method.response == Response::numeric) return z.slope().transpose();
  if (method.response == Response::sliced) return z.weighted_means();
  return product(response_features(z, method).transpose(), z.shares().asDiagonal() * z.means());
}

TailEvidence::TailEvidence(const Standardized& z, const Method& method, Matrix axes, bool means,
                           const std::vector<Matrix>& blocks)
    : z_(z),
      method_(method),
      axes_(std::move(axes)),
      means_(means),
      second_(!blocks.empty()),
      statistic_(Values::Zero(axes_.rows() + 1)),
      tested_(statistic_) {
  for (Index k = 0; k < statistic_.size(); ++k) {
    const auto left = static_cast<double>(z.whitening.rank() - k);
    hypotheses_.push_back({left, left});
  }
  if (z.whitening.shrinkage() > 0) {
    const Leftover left(z.covariance(), axes_);
    for (Index k = 0; k < statistic_.size(); ++k) {
      hypotheses_[k] = {std::max(left.trace(k), 1e-8), std::max(left.squares(k), 1e-16)};
    }
  }
  if (second_) add_second_moments(blocks);
  if (means_) add_first_moments();
}

// An estimated axis leaks its own first moments into the rest. Removing the combination of features
// that it explains removes the leak, and changes nothing if the axes are singular vectors.
void TailEvidence::add_first_moments() {
  Matrix rest = first_moments(z_, method_);
  explained_ = product(axes_.topRows(std::min<Index>(axes_.rows(), contrasts(z_))),
                       Matrix(rest.transpose()));
  orthonormalize_rows(explained_);
  for (Index k = 0; k < std::min<Index>(statistic_.size(), contrasts(z_)); ++k) {
    if (k > 0) {
      const Vector left = explained_.row(k - 1), right = axes_.row(k - 1);
      rest -= left.lazyProduct(Vector(rest.transpose() * left).transpose());
      rest -= Vector(rest * right).lazyProduct(right.transpose());
    }
    statistic_(k) += z_.moments.mass.size() * rest.squaredNorm();
    tested_(k) += z_.moments.mass.size() * rest.squaredNorm();
  }
}

void TailEvidence::add_second_moments(const std::vector<Matrix>& blocks) {
  const Index count = statistic_.size();
  const double n = z_.moments.mass.size();
  if (method_.response == Response::numeric) unit_ = (n - 1) / (n * residual_variance(z_));
  Values traces = Values::Zero(count);
  const Values weights = unit_ * n / 2 * block_scales(z_, method_, length(blocks)).cwiseAbs2();
  for (Index b = 0; b < length(blocks); ++b) {
    const Leftover left(blocks[b], axes_);
    statistic_ += weights(b) * left.squares;
    traces += weights(b) * left.trace.square();
    if (b == 0) eigenvalues_ = left.along;
  }
  tested_ = statistic_;
  // With elliptical X the spread of all trailing scores grows with the leading ones, and so with y.
  // A common change of spread that is weak beside the strongest axis is therefore not tested.
  double strongest = 0;
  for (Index k = 1; k < count && z_.whitening.shrinkage() == 0; ++k) {
    const double m = hypotheses_[k].trace;
    strongest = std::max(strongest, statistic_(k - 1) - statistic_(k));
    if (m < 3 || 4 * traces(k) / (m * m) > strongest) continue;
    hypotheses_[k].with_trace = false;
    tested_(k) -= traces(k) / m;
  }
}

Values TailEvidence::freedom() const {
  const Values k = Values::LinSpaced(statistic_.size(), 0, static_cast<double>(axes_.rows()));
  if (method_.response == Response::ordered) return k * std::numeric_limits<double>::quiet_NaN();
  const Values m = static_cast<double>(z_.whitening.rank()) - k;
  const auto q = static_cast<double>(contrasts(z_));
  return (means_ ? 1.0 : 0.0) * m * (q - k).max(0) + (second_ ? q : 0.0) * m * (m + 1) / 2;
}

NullMoments TailEvidence::normal_null() const {
  const Index count = statistic_.size();
  const double n = z_.moments.mass.size();
  // The trace of the features' covariance, and of its square.
  Values size = Values::Constant(count, static_cast<double>(contrasts(z_))), squares;
  if (means_) size -= Values::LinSpaced(count, 0, static_cast<double>(count - 1));
  squares = size;
  if (method_.response == Response::ordered) {
    Matrix features = z_.shares().cwiseSqrt().asDiagonal() * response_features(z_, method_);
    if (second_) features *= block_scales(z_, method_, features.cols()).asDiagonal();
    const Matrix covariance = gram(features);
    const Leftover left(covariance, means_ ? explained_ : Matrix(0, covariance.cols()));
    for (Index k = 0; k < count; ++k) {
      size(k) = left.trace(std::min<Index>(k, left.trace.size() - 1));
      squares(k) = left.squares(std::min<Index>(k, left.trace.size() - 1));
    }
  }
  NullMoments moments{Values(count), Values(count)};
  for (Index k = 0; k < count; ++k) {
    const auto [trace, spread, with_trace] = hypotheses_[k];
    const double directions = trace * trace / spread, features = size(k) * size(k) / squares(k);
    const double rows = std::max(n - 1 - (means_ ? static_cast<double>(k) : 0), 2.0);
    const double entries = means_ ? directions : directions * (directions + 1) / 2 - !with_trace;
    // For first moments these are the exact moments of Pillai's trace.
    const double finite =
        means_ ? std::max(1 - directions / rows, 0.05) * std::max(1 - features / rows, 0.05) : 1;
    const double level = means_ ? spread / trace : spread / directions;
    moments.mean(k) = size(k) * entries * level * n / rows;
    moments.variance(k) = 2 * finite * moments.mean(k) * moments.mean(k) / (features * entries);
  }
  return moments;
}

NullMoments TailEvidence::measured_null(NullBudget budget) const {
  const Whitening& whitening = z_.whitening;
  NullProblem problem{*z_.sample, whitening.mean(), whitening.map(), whitening.band(),
                      axes_,      hypotheses_};
  if (z_.slice_count() > 0 && !z_.has_basis()) problem.group = z_.slice_of->data();
  Matrix features = response_features(z_, method_);
  if (means_) problem.explained = product(features, Matrix(explained_.transpose()));
  if (means_ && second_) problem.first = features;
  if (second_ && method_.response == Response::ordered) {
    features *= block_scales(z_, method_, features.cols()).asDiagonal();
  }
  (second_ ? problem.second : problem.first) = std::move(features);
  // A covariance about the slice's own mean is smaller.
  for (Index h = 0; second_ && method_.within_slices && h < z_.slice_count(); ++h) {
    problem.second.row(h) *=
        std::sqrt(std::max(1 - 1 / (z_.share(h) * z_.moments.mass.size()), 0.5));
  }
  const bool all_rows = z_.sample->mass.count == z_.moments.mass.count;
  if (second_ && method_.response == Response::numeric && whitening.shrinkage() == 0 && all_rows) {
    problem.eigenvalues = eigenvalues_;
    problem.trend = z_.slope();
    // Projecting out the regression takes more pairs than a quick budget has.
    problem.nuisance = !method_.residuals        ? Nuisance::centre
                       : budget.pair_rows >= 512 ? Nuisance::regression
                                                 : Nuisance::axes;
  }
  NullMoments moments = null_moments(problem, budget);
  moments.mean *= unit_;
  moments.variance *= unit_ * unit_;
  return moments;
}

}  // namespace suffice
