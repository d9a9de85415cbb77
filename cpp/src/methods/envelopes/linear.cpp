// Envelopes for the multivariate linear model: of the responses (Cook, Li & Chiaromonte 2010), of
// the responses for some predictors (Su & Cook 2011), and of the predictors (Cook, Helland & Su
// 2013). In each, M is the residual covariance of the enveloped variables given the others, and S
// their covariance given only the covariates that are left alone.
#include <algorithm>
#include <cmath>

#include "linalg/bases.hpp"
#include "linalg/graded.hpp"
#include "linalg/product.hpp"
#include "methods/envelopes/joint.hpp"
#include "methods/envelopes/problem.hpp"
#include "methods/envelopes/search.hpp"

namespace suffice {
namespace {

constexpr double log_two_pi = 1.8378770664093453;

// Orthonormal rows for the part of the whitened regressors that the covariates do not explain.
Matrix focus_of(const JointFit& fit, const EnvelopeOptions& options) {
  if (options.model == EnvelopeModel::predictor)
    return Matrix::Identity(fit.y.rank(), fit.y.rank());
  if (options.features.empty()) return Matrix::Identity(fit.x.rank(), fit.x.rank());
  Matrix rows(length(options.features), fit.x.rank());
  Index count = 0;
  for (const Index feature : options.features) {
    if (!fit.x.map().row(feature).isZero(0)) rows.row(count++) = fit.x.map().row(feature);
  }
  if (count == 0) {
    fail<InsufficientData>("Every column in features is constant, or explained by earlier ones.");
  }
  return RowFactor(rows.topRows(count)).orthonormal;
}

// The triangular factor of S, for the whitened variables.
Matrix total_root(const JointFit& fit, const Matrix& focus) {
  const Matrix explained = product(focus, fit.slopes).transpose();
  return RowFactor(side_by_side(fit.residual_root, explained)).lower;
}

// What it costs not to know the envelope. H_j, the information about turning the material axes
// towards the immaterial axis j, is the covariance's and weights[j] signal signal'.
struct Turning {
  Turning(const Vector& own, const Vector& immaterial, const Vector& weights, const Matrix& signal,
          const Matrix& material)
      : variances(immaterial.size(), material.cols()) {
    for (Index j = 0; j < immaterial.size(); ++j) {
      Vector roots(own.size());
      for (Index i = 0; i < own.size(); ++i) {
        roots(i) = std::sqrt(covariance_information(own(i), immaterial(j)));
      }
      const Matrix root =
          RowFactor(side_by_side(roots.asDiagonal(), std::sqrt(weights(j)) * signal))
              .inverse_lower();
      variances.row(j) = product(root, material).colwise().squaredNorm();
      const Vector quieter = (1 - own.array() / immaterial(j)).max(0);
      adjusted += (root * roots.cwiseProduct(quieter).asDiagonal()).squaredNorm();
    }
    adjusted /= static_cast<double>(own.size());
  }

  Matrix variances;  // eta' inverse(H_j) eta, for each j and each column eta of `material`
  // An axis that turns to lower its own variance is in effect regressed on the noisier ones. This
  // counts them, on average over the material axes.
  double adjusted = 0;
};

class LinearProblem : public EnvelopeProblem {
 public:
  LinearProblem(const Sample& sample, const EnvelopeOptions& options)
      : forward_(options.model == EnvelopeModel::response),
        size_(sample.mass.size()),
        fit_(sample, forward_, name_of(options)),
        focus_(focus_of(fit_, options)),
        total_(total_root(fit_, focus_)),
        frame_(forward_ ? fit_.y : fit_.x, total_, options.scale, forward_ ? "y" : "X"),
        search_({product(frame_.root, fit_.residual_root), frame_.deviations}, size_) {}

  const Whitening& enveloped() const override { return forward_ ? fit_.y : fit_.x; }
  const PrincipalFrame& frame() const override { return frame_; }

  SplitOptimum trivial(bool full) const override {
    const Index m = frame_.size();
    // In whitened coordinates, which the units do not touch.
    const double value = RowFactor(fit_.residual_root).log_determinant() - log_total();
    return {SplitSpace::of(Matrix::Identity(m, m), full ? m : 0), full ? value : 0};
  }

  SplitOptimum grow(const SplitOptimum& previous) const override {
    return search_.grow(previous.split)[0];
  }

  std::vector<SplitOptimum> widen(const SplitOptimum& fit) const override {
    return search_.widen(fit.split);
  }

  SplitOptimum polish(const SplitOptimum& fit) const override {
    return minimise_by_newton(search_.objective(), fit.split, {});
  }

  double log_likelihood(const SplitOptimum& fit) const override {
    const auto of = [](const Whitening& variables) {
      return static_cast<double>(variables.rank()) * (1 + log_two_pi) + variables.log_determinant();
    };
    return -size_ / 2 * (fit.value + log_total() + of(fit_.y) + (forward_ ? 0 : of(fit_.x)));
  }

  double parameters(Index dimension) const override {
    const Index p = fit_.x.rank(), q = fit_.y.rank(), focused = focus_.rows();
    const Index others = forward_ ? q * (p - focused) : p * (p + 1) / 2;
    return static_cast<double>(q + q * (q + 1) / 2 + focused * dimension + others);
  }

  // That of Wilks's test that the immaterial variables have no slopes, which it is at dimension 0.
  double bartlett_factor(Index dimension) const override {
    const double tested = static_cast<double>(frame_.size() - dimension + focus_.rows());
    const double others = static_cast<double>(fit_.slopes.rows() - focus_.rows());
    return std::max(size_ - 1 - others - (tested + 1) / 2, 1.0) / size_;
  }

 protected:
  double log_total() const { return 2 * total_.diagonal().array().log().sum(); }

  // From the slopes of whitened y (rows) on whitened X.
  LinearPredictor in_units(const Matrix& slopes) const {
    const Matrix coefficients = product(product(fit_.loadings, slopes), fit_.x.map().transpose());
    return {Link::identity, to_std(fit_.x.mean()), to_array(coefficients), to_std(fit_.y.mean())};
  }

  // From n times the variances. Intervals allow for the degrees of freedom of `used` regressors,
  // and for `adjusted` random ones, which add variance too, as in Rao's covariance adjustment.
  CoefficientErrors with_freedom(const Matrix& variances, double used, double adjusted = 0) const {
    const double freedom = std::max(size_ - 1 - used - adjusted, 1.0);
    return {(variances / size_).cwiseSqrt(),
            (variances * (1 + adjusted / freedom) / freedom).cwiseSqrt(), freedom};
  }

  bool forward_;
  double size_;
  JointFit fit_;
  Matrix focus_, total_;
  PrincipalFrame frame_;
  EnvelopeSearch search_;
};

// The slopes of y on the predictors in focus are projected on the envelope.
class ResponseProblem final : public LinearProblem {
 public:
  ResponseProblem(const Sample& sample, const EnvelopeOptions& options)
      : LinearProblem(sample, options), features_(options.features) {}

  LinearPredictor predictor(const SplitSpace& split) const override {
    const Matrix ordinary = fit_.slopes.transpose();
    if (split.complement.rows() == 0) return in_units(ordinary);
    const Matrix focused = product(ordinary, focus_.transpose());
    const Matrix kept = product(product(frame_.inverse_root, split.basis.transpose()),
                                product(split.basis, product(frame_.root, focused)));
    LinearPredictor result =
        in_units(product(kept, focus_) + (ordinary - product(focused, focus_)));
    Array& coefficients = result.coefficients;
    for (Index i = 0; split.dimension() == 0 && i < coefficients.rows; ++i) {
      for (const Index j : features_) coefficients.values[i * coefficients.cols + j] = 0;
    }
    return result;
  }

  CoefficientErrors errors(const SplitSpace& split) const override {
    const Matrix to_y = product(fit_.loadings, frame_.inverse_root).transpose();
    const Matrix columns = fit_.x.map().transpose(), focused = product(focus_, columns);
    const double p = static_cast<double>(fit_.x.rank());
    if (split.complement.rows() == 0) {
      const Vector noise = product(fit_.loadings, fit_.residual_root).rowwise().squaredNorm();
      return with_freedom(noise.lazyProduct(columns.colwise().squaredNorm()), p);
    }
    Matrix basis = split.basis, complement = split.complement;
    Matrix residual = product(product(basis, frame_.root), fit_.residual_root);
    if (basis.rows() > 0) basis = product(turn_orthogonal(residual), basis);
    const Vector own = residual.rowwise().squaredNorm(), immaterial = frame_.align(complement);
    const Matrix inside = product(basis, to_y).cwiseAbs2();
    const Matrix outside = product(complement, to_y).cwiseAbs2();
    const Vector material_noise = inside.transpose() * own;
    const Vector noise = material_noise + outside.transpose() * immaterial;

    Matrix variances = material_noise.lazyProduct(focused.colwise().squaredNorm());
    Eigen::RowVectorXd covariates =
        (columns - product(focus_.transpose(), focused)).colwise().squaredNorm();
    for (const Index j : features_) covariates(j) = 0;
    variances += noise.lazyProduct(covariates);
    if (basis.rows() == 0) return with_freedom(variances, p - static_cast<double>(focus_.rows()));
    const Matrix signal =
        product(product(basis, frame_.root), product(focus_, fit_.slopes).transpose());
    const Turning turning(own, immaterial, immaterial.cwiseInverse(), signal,
                          product(signal, focused));
    add_product(variances, outside.transpose(), turning.variances);
    return with_freedom(variances, p, turning.adjusted);
  }

 private:
  std::vector<Index> features_;
};

// y is regressed on the scores of X in the envelope.
class PredictorProblem final : public LinearProblem {
 public:
  using LinearProblem::LinearProblem;

  LinearPredictor predictor(const SplitSpace& split) const override {
    if (split.complement.rows() == 0) return in_units(fit_.slopes);
    const Matrix span = RowFactor(product(split.basis, frame_.root)).orthonormal;
    return in_units(product(product(fit_.slopes, span.transpose()), span));
  }

  CoefficientErrors errors(const SplitSpace& split) const override {
    Matrix basis = split.basis, complement = split.complement;
    const Vector own = frame_.align(basis), immaterial = frame_.align(complement);
    const Matrix from_x = product(frame_.root, fit_.x.map().transpose());
    const Matrix span = own.cwiseSqrt().cwiseInverse().asDiagonal() * product(basis, frame_.root);
    const Matrix slopes = product(span, fit_.slopes.transpose());
    const Axes residual =
        principal_axes(Matrix::Identity(slopes.cols(), slopes.cols()) - gram(slopes));
    const Vector spread = residual.values.cwiseMax(1e-16).cwiseSqrt();
    const Vector noise =
        (product(fit_.loadings, residual.vectors) * spread.asDiagonal()).rowwise().squaredNorm();
    Matrix variances =
        noise.lazyProduct(product(span, fit_.x.map().transpose()).colwise().squaredNorm());
    if (basis.rows() > 0 && complement.rows() > 0) {
      const Matrix eta = own.cwiseSqrt().cwiseInverse().asDiagonal() * slopes;
      const Matrix signal = product(eta, residual.vectors) * spread.cwiseInverse().asDiagonal();
      const Turning turning(own, immaterial, immaterial, signal,
                            product(eta, fit_.loadings.transpose()));
      add_product(variances, turning.variances.transpose(),
                  product(complement, from_x).cwiseAbs2());
    }
    return with_freedom(variances, static_cast<double>(basis.rows()));
  }
};

}  // namespace

std::unique_ptr<EnvelopeProblem> linear_problem(const Sample& sample,
                                                const EnvelopeOptions& options) {
  if (options.model == EnvelopeModel::predictor) {
    return std::make_unique<PredictorProblem>(sample, options);
  }
  return std::make_unique<ResponseProblem>(sample, options);
}

}  // namespace suffice
