#include "engines/significance.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/analysis.hpp"
#include "methods/inverse/dimension_rule.hpp"
#include "methods/inverse/forward_check.hpp"
#include "methods/inverse/row_problem.hpp"
#include "suffice/validation.hpp"

namespace suffice {
namespace {

constexpr Index most_influence_rows = 16'384;

Spectrum krylov_spectrum(const Standardized& z, const Spectrum& hessian) {
  const Vector slope = z.slope();
  // Powers of a Hessian of norm above 1 would drown all but one direction in rounding errors.
  // Noise alone gives it eigenvalues up to 2 sqrt(rank / n), by the semicircle law. Where that is
  // more than 1/2, later powers are damped by as much, or they would grow the noise.
  const double noise = 2 * std::sqrt(static_cast<double>(slope.size()) / z.moments.mass.rows());
  const Matrix step =
      hessian.matrix() / (std::max(1.0, std::abs(hessian.values()(0))) * std::max(1.0, 2 * noise));
  Matrix powers(slope.size(), slope.size());
  powers.row(0) = slope;
  for (Index k = 1; k < powers.rows(); ++k) {
    powers.row(k) = step * powers.row(k - 1).transpose();
    if (powers.row(k).norm() < 1e-100) powers.row(k).setZero();
  }
  return Spectrum::of_factor(powers);
}

// The influence of each row on the vectors of the Lanczos process, outside the span of those so
// far. Hq is the least squares slope of y q'z on z, and so has the influence of any slope.
class Influence {
 public:
  explicit Influence(const Standardized& z)
      : rows_(*z.sample, z.whitening, 0, z.sample->groups ? z.sample->rows() : most_influence_rows),
        units_(unit_shares(rows_.weights, z.moments.mass)),
        total_(z.moments.mass.weight),
        coverage_(rows_.weights.sum() / z.moments.mass.weight),
        residuals_(z.method.residuals) {
    if (z.sample->groups) groups_.emplace(rows_.sample());
    if (z.chances) {
      rows_.shares.array() /=
          Eigen::Map<const Eigen::ArrayXd>(z.chances, z.sample->rows())(rows_.index);
      rows_.shares /= rows_.shares.sum();
    }
    y_ = (rows_.y.col(0).array() - z.moments.mean()(z.moments.predictors)) / z.response_scale();
    errors_ = y_ - rows_.z * z.slope();
    next_ = y_.asDiagonal() * rows_.z;
  }

  bool is_complete() const { return coverage_ > 1 - 1e-9; }

  // The last vector, which had this length, has become the last column of the basis.
  void advance(const Matrix& hessian, const Matrix& basis, double length) {
    const Index k = basis.cols();
    const Matrix scores = product(rows_.z, basis);
    const Vector last = basis.col(k - 1), along = basis.transpose() * (hessian * last);
    if (k == 1) next_ = errors_.asDiagonal() * rows_.z;
    const Matrix before = std::exchange(last_, next_ / length);
    Vector response = (residuals_ ? errors_ : y_).cwiseProduct(scores.col(k - 1)) - scores * along;
    response.array() -= response.dot(rows_.shares);
    next_ = response.asDiagonal() * rows_.z - along(k - 1) * last_;
    add_product(next_, last_, confined_to_complement(hessian, basis));
    if (k > 1) next_ -= length * before;
    if (residuals_) {  // their own slope was estimated
      const Matrix weighted = rows_.shares.cwiseProduct(scores.col(k - 1)).asDiagonal() * rows_.z;
      next_ -= errors_.asDiagonal() * product(rows_.z, product(rows_.z.transpose(), weighted));
    }
    add_product(next_, product(next_, basis), Matrix(basis.transpose()), -1);
    // The residual form shrinks a row twice: in its residual, and in the fit of q'z z on z.
    const Eigen::ArrayXd radius = (residuals_ ? rows_.z : scores).rowwise().squaredNorm();
    kept_ = (1 - units_ * (1 + radius)).max(0.05).square();
    if (residuals_)
      kept_ *= (1 - units_ * scores.array().square().rowwise().sum()).max(0.05).square();
  }

  // The mean and variance of the next vector's squared length, if it is only noise. As in the
  // jackknife, a row that the fit leans towards counts for more.
  std::pair<double, double> noise() const {
    Eigen::ArrayXd weights = rows_.shares.array() * units_;
    if (kept_.size() > 0) weights /= kept_;
    Matrix terms = weights.sqrt().matrix().asDiagonal() * next_;
    if (groups_ && groups_->clustered()) {
      const Eigen::ArrayXd factors = (rows_.shares.array() / units_).sqrt() / rows_.weights.array();
      terms = to_matrix(groups_->sums(Matrix(factors.matrix().asDiagonal() * terms)));
      const Vector own = terms.rowwise().squaredNorm();
      return {own.sum(), 2 * (gram(terms).squaredNorm() - own.squaredNorm())};
    }
    const Eigen::ArrayXd own = terms.rowwise().squaredNorm();
    const double alike = (own.square() * units_ / rows_.weights.array() * total_).sum();
    return {own.sum(), 2 * (gram(terms).squaredNorm() - alike)};
  }

 private:
  WhiteRows rows_;
  std::optional<Units> groups_;
  const Eigen::ArrayXd units_;
  const double total_, coverage_;
  const bool residuals_;
  Vector y_, errors_;
  Eigen::ArrayXd kept_;  // the share of each row's squared influence that the fit leaves
  Matrix last_, next_;
};

// The Lanczos process from b. Call k of `test` asks whether vector k + 1 is longer than noise: that
// of the Hessian, and the error of the last vector, which the Hessian carries along. The noise is
// measured on the rows or, without them, is that of normal X and a quadratic mean.
class Lanczos {
 public:
  Lanczos(const Standardized& z, Matrix hessian)
      : z_(z),
        hessian_(std::move(hessian)),
        slope_(z.slope()),
        basis_(slope_.size(), 0),
        next_(slope_) {
    if (z.sample && z.options.shrinkage == 0) influence_.emplace(z);
  }

  ChiSquare test() {
    const Index rank = slope_.size();
    const double n = z_.moments.mass.size(),
                 unexplained = std::max(1 - slope_.squaredNorm(), 1e-12);
    const Matrix identity = Matrix::Identity(rank, rank);
    Matrix noise = identity / n;
    if (std::exchange(started_, true)) {
      const double length = next_.norm(), rest = static_cast<double>(rank - basis_.cols());
      if (!(length > 1e-12)) return {0, rest - 1};
      const double error =
          (basis_.cols() == 0 ? unexplained / n : normal_mean_ / rest) / (length * length);
      const Vector last = next_ / length, image = hessian_ * last;
      basis_ = side_by_side(basis_, last);
      next_ = image - basis_ * (basis_.transpose() * image);
      const double trend = slope_.dot(last);
      const double own = z_.method.residuals ? unexplained : 1 + 2 * trend * trend;
      const Matrix carried = confined_to_complement(hessian_ - last.dot(image) * identity, basis_);
      noise = (own + 2 * image.squaredNorm()) / n * confined_to_complement(identity, basis_) +
              error * gram(carried);
      if (influence_) influence_->advance(hessian_, basis_, length);
    }
    double mean = normal_mean_ = noise.trace(), variance = 2 * noise.squaredNorm();
    const double freedom = static_cast<double>(rank - basis_.cols());
    if (influence_) {
      const auto [measured, spread] = influence_->noise();
      // A part of the rows may have missed the few that matter most.
      if (measured > (influence_->is_complete() ? 1e-24 : mean)) {
        mean = measured;
        variance = std::max(spread, mean * mean / freedom);
      }
    }
    const double ratio = next_.squaredNorm() / mean;
    return with_score(freedom * ratio, freedom, normal_score(ratio, variance / (mean * mean)));
  }

 private:
  const Standardized& z_;
  const Matrix hessian_;
  const Vector slope_;
  Matrix basis_;
  Vector next_;
  double normal_mean_ = 0;
  bool started_ = false;
  std::optional<Influence> influence_;
};

Index krylov_dimension(const Problem& problem, const Matrix& hessian) {
  const Standardized& z = problem.standardized();
  Standardized linear = z;
  linear.method = method_for({Kernel::ols});
  if (SequentialRule(linear, problem.summary().kept).dimension() == 0) return 0;
  const KeptView kept(z, problem.summary().kept);
  Lanczos lanczos(z.sample ? z : kept.z, hessian);
  lanczos.test();
  Index k = 1;
  for (; k < hessian.rows(); ++k) {
    const ChiSquare test = lanczos.test();
    if (!significant(test.corrected, test.freedom, z.moments.mass.size())) break;
  }
  return k;
}

}  // namespace

// Iterative Hessian transformation (Cook & Li 2002): M = KK' with K = [b, Hb, H^2 b, ...], for the
// least squares slope b and pHd's matrix H. It lies in the central mean subspace under the
// linearity condition alone, and is empty if b = 0.
Estimate iht(const Standardized& z) { return {krylov_spectrum(z, phd(z).spectrum)}; }

MomentResult solve_iht(const Problem& problem) {
  const Standardized& z = problem.standardized();
  const Spectrum hessian = phd(z).spectrum;
  const Index given = z.options.n_components;
  const Spectrum spectrum = krylov_spectrum(z, hessian);
  if (given != automatic) return leading(z.whitening, spectrum, given);
  const Index counted = krylov_dimension(problem, hessian.matrix());
  return result_of(z.whitening, spectrum.values(),
                   checked_forward(z, problem.summary().kept, leading(spectrum, counted)));
}

std::vector<ChiSquare> iht_tests(const MomentOptions& options, const Data& data, Index count,
                                 const Context& context) {
  const ContextScope scope(context);
  if (method_for(options).estimate != iht || options.shrinkage != 0)
    fail("These tests are those of IHT without shrinkage.");
  const Analysis analysis(options, data);
  Lanczos lanczos(analysis.z(), hessian(analysis.z()));
  std::vector<ChiSquare> tests;
  while (length(tests) < std::min(count, analysis.z().whitening.rank()))
    tests.push_back(lanczos.test());
  return tests;
}

}  // namespace suffice
