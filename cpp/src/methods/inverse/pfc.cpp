// Principal fitted components (Cook & Forzani 2008): x given y is normal, with mean mu + G beta
// f(y) and a covariance Delta that does not depend on y. The central subspace is Delta^-1 span(G).
#include "linalg/product.hpp"
#include "methods/inverse/basis.hpp"
#include "methods/inverse/likelihood.hpp"

namespace suffice {
namespace {

constexpr double least_variance = 1e-14;  // of a z that y determines
constexpr Index most_iterations = 1000;

class FittedComponents final : public NormalModel {
 public:
  explicit FittedComponents(const Standardized& z)
      : z_(z), basis_(fit_basis(z)), rank_(z.whitening.rank()) {}

  Index most() const override { return std::min(rank_, basis_.freedom); }

  ModelFit fit(Index d) override {
    return z_.options.errors == ErrorStructure::unstructured ? unstructured(d) : diagonal(d);
  }

  InverseModel inverse(const ModelFit& fit) const override {
    if (z_.categorical) return {};
    const Matrix slopes = product(basis_.coefficients, Matrix(fit.directions.transpose()));
    InverseModel model{to_array(product(fit.directions, Matrix(z_.whitening.map().transpose()))),
                       to_array(basis_.slice_means(z_).evaluate(slopes)),
                       {},
                       {}};
    const Moments& moments = z_.moments;
    for (Index h = 0, y = moments.predictors; h < z_.slice_count(); ++h) {
      const double u = moments.slices[h].mean(y) + moments.frame.origin(y);
      model.shares.push_back(z_.share(h));
      model.values.push_back(moments.powers.centre(0) + moments.powers.scale(0) * u);
    }
    return model;
  }

 private:
  Index in_mean(Index d) const { return rank_ + d * (rank_ - d + basis_.freedom); }  // parameters

  // With l the squared canonical correlations, the eigenvalues are l / (1 - l).
  ModelFit unstructured(Index d) const {
    const Spectrum spectrum = Spectrum::of_factor(basis_.coefficients);
    const Vector left = (1 - spectrum.values().array()).max(least_variance);
    return {left.head(d).cwiseSqrt().cwiseInverse().asDiagonal() * spectrum.vectors(d),
            spectrum.values().cwiseQuotient(left),
            likelihood(z_, left.head(d).array().log().sum(), in_mean(d) + rank_ * (rank_ + 1) / 2)};
  }

  // Here z is X standardised. Given Delta, G comes from the principal components of the fitted
  // values of Delta^-1/2 z; given G, Delta comes from the residuals. Isotropic errors take one
  // round.
  ModelFit diagonal(Index d) const {
    const bool isotropic = z_.options.errors == ErrorStructure::isotropic;
    const Vector variances = z_.whitening.map().colwise().sum().cwiseAbs2().cwiseInverse();
    const Matrix& fitted = basis_.coefficients;
    Vector delta = (1 - fitted.colwise().squaredNorm().array()).max(least_variance);
    if (isotropic) delta = variances.cwiseInverse();
    for (Index iteration = 1;; ++iteration) {
      poll();
      const Vector root = delta.cwiseSqrt().cwiseInverse();
      const Spectrum spectrum = Spectrum::of_factor(fitted * root.asDiagonal());
      const Matrix axes = spectrum.vectors(d);
      const Vector explained = axes.cwiseAbs2().transpose() * spectrum.values().head(d);
      Vector next = (1 - explained.cwiseProduct(delta).array()).max(least_variance);
      double unit = 1;
      if (isotropic) {
        unit = next.cwiseProduct(variances).mean();
        next = unit * delta;
      }
      const bool settled = isotropic || (next.array() / delta.array() - 1).abs().maxCoeff() < 1e-11;
      if (settled || iteration == most_iterations) {
        return {axes * root.asDiagonal() / std::sqrt(unit),
                spectrum.values(),
                likelihood(z_, next.array().log().sum(), in_mean(d) + (isotropic ? 1 : rank_)),
                {settled, isotropic ? 0 : iteration}};
      }
      delta = next;
    }
  }

  const Standardized& z_;
  const BasisFit basis_;
  const Index rank_;
};

}  // namespace

std::unique_ptr<NormalModel> principal_fitted_components(const Problem& problem) {
  return std::make_unique<FittedComponents>(problem.standardized());
}

// Adragni & Cook (2009): the values of y, averaged with the density of the reduction given each.
LinearPredictor linear_predictor(const InverseModel& model, const MatrixView& mean) {
  const Index count = length(model.values), d = model.directions.rows, p = mean.rows();
  if (count == 0) fail("Prediction needs a fit of principal fitted components to a numeric y.");
  if (length(model.shares) != count || model.centres.rows != count || model.centres.cols != d ||
      mean.cols() != 1) {
    fail("The parts of the inverse model do not match.");
  }
  // Without directions, one of length 0 leaves the weights at the shares.
  const Matrix centres = d > 0 ? to_matrix(model.centres) : Matrix::Zero(count, 1);
  const Vector prior =
      to_matrix(model.shares).col(0).array().log() - centres.rowwise().squaredNorm().array() / 2;
  return {Link::mixture,
          to_std(to_matrix(mean).col(0)),
          d > 0 ? model.directions : Array{1, p, std::vector<double>(p)},
          to_std(prior),
          to_array(centres),
          model.values};
}

std::vector<double> predict(const InverseModel& model, const MatrixView& mean, const MatrixView& x,
                            const Context& context) {
  return predict(linear_predictor(model, mean), x, context).values;
}

}  // namespace suffice
