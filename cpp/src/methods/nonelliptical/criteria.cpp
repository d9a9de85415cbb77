#include "methods/nonelliptical/criteria.hpp"

#include "engines/significance.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/analysis.hpp"
#include "methods/inverse/basis.hpp"

namespace suffice {
namespace {

// No polynomial is exact, so squared partial correlations of up to this sum are not a direction.
constexpr double polynomial_error = 0.005;
constexpr double ceiling = 1.02;  // just above the variance of g, so that no weight is infinite

// Multiplies by the inverse root of the functions' covariance given the polynomial.
class Weighting {
 public:
  Weighting(const Features& functions, const PolynomialFit& fit) {
    const Matrix explained =
        product(functions.combine(fit.sums().by_slice), fit.root()).transpose();
    const Spectrum spectrum = Spectrum::of_factor(explained);
    const Index count = std::min(explained.rows(), explained.cols());
    axes_ = spectrum.vectors(count);
    gains_ = (1 - spectrum.values().head(count).array() / ceiling).rsqrt() - 1;
  }

  Matrix operator()(const Matrix& moments) const {
    return moments +
           product(axes_.transpose(), Matrix(gains_.asDiagonal() * product(axes_, moments)));
  }

 private:
  Matrix axes_;
  Vector gains_;
};

}  // namespace

Criteria::Criteria(const Standardized& z, const WhiteRows& rows, Index degree)
    : z_(z),
      rows_(rows),
      degree_(degree),
      slice_of_((*z.slice_of)(rows.index)),
      shares_(Vector::Zero(z.slice_count())),
      sums_(Matrix::Zero(z.slice_count(), rows.z.cols())) {
  for (Index i = 0; i < rows.size(); ++i) {
    shares_(slice_of_(i)) += rows.shares(i);
    sums_.row(slice_of_(i)) += rows.shares(i) * rows.z.row(i);
  }
  shares_ = shares_.cwiseMax(1e-100);
  const Kernel& kernel = z.options.kernel;
  functions_ = indicators_ = Features::indicators(shares_);
  if (z.has_basis() || kernel == Kernel::smoothed_sir) {
    Matrix table =
        z.has_basis()
            ? fit_basis(z).slice_means(z).table()
            : Matrix(window_weights(z, std::pow(z.moments.mass.rows(), -1.0 / 3)).transpose() *
                     shares_.cwiseSqrt().cwiseInverse().asDiagonal());
    table.rowwise() -= Eigen::RowVectorXd(shares_.transpose() * table);
    // A part of the rows has other shares, under which g may have a variance above 1.
    table /= std::sqrt(Spectrum::of_factor(shares_.cwiseSqrt().asDiagonal() * table).values()(0));
    functions_ = Features::of_slices(std::move(table), shares_);
  }
  for (Index h = 0; kernel == Kernel::save && h < z.slice_count(); ++h)
    deficits_.push_back(z.covariance() - z.slice_covariance(h));
}

SubspaceObjective Criteria::unexplained() const {
  return [this](const Matrix& basis, Matrix& gradient) {
    const PolynomialFit fit = fit_at(basis, false);
    const Matrix cross = functions_.combine(fit.sums().by_slice);
    const Axes axes = principal_axes(gram(product(cross, fit.root())));
    const Vector left = ceiling - axes.values.array();
    const Matrix inverse = gram(left.cwiseSqrt().cwiseInverse().asDiagonal() *
                                product(fit.root(), axes.vectors).transpose());
    PolynomialFit::Sums by = fit.zeros();
    by.gram = ceiling * inverse - gram(Matrix(fit.root().transpose()));
    by.by_slice = -2 * functions_.evaluate(product(cross, inverse));
    gradient = fit.gradient(by);
    return (left / ceiling).array().log().sum();
  };
}

SubspaceObjective Criteria::around(const Matrix& start) const {
  if (!deficits_.empty())
    return [this](const Matrix& basis, Matrix& gradient) { return second_order(basis, gradient); };
  return [this, weigh = Weighting(functions_, fit_at(start, false))](const Matrix& basis,
                                                                     Matrix& gradient) {
    const PolynomialFit fit = fit_at(basis, false);
    const Matrix moments = weigh(functions_.combine(residual_sums(fit))),
                 pull = -2 * functions_.evaluate(weigh(moments));
    PolynomialFit::Sums by = fit.zeros();
    by.fit = product(fit.sums().by_slice.transpose(), pull);
    by.by_slice = product(pull, Matrix(fit.sums().fit.transpose()));
    gradient = fit.gradient(by);
    return moments.squaredNorm();
  };
}

ChiSquare Criteria::misfit(const Matrix& basis, double size) const {
  if (basis.cols() == 0) {
    const ChiSquare means =
        allow_for_groups({size * indicators_.combine(sums_).squaredNorm(),
                          static_cast<double>(basis.rows() * (shares_.size() - 1))},
                         z_, 0);
    return deficits_.empty() ? means : with_spread(means, rows_.z, 0);
  }
  const PolynomialFit fit = fit_at(basis, false);
  const Matrix& slopes = fit.sums().fit;
  const Axes axes =
      principal_axes(Matrix::Identity(basis.rows(), basis.rows()) -
                     product(slopes.transpose(), product(fit.sums().gram, slopes), {true}));
  const Index kept = (axes.values.array() > 1e-9).count();
  const Matrix white =
      axes.vectors.leftCols(kept) * axes.values.head(kept).cwiseSqrt().cwiseInverse().asDiagonal();
  const Matrix moments =
      product(Weighting(indicators_, fit)(indicators_.combine(residual_sums(fit))), white);
  // A direction that only the spread shows takes no degrees of freedom from the means.
  const Index contrasts = shares_.size() - 1 - (deficits_.empty() ? basis.cols() : 0);
  const ChiSquare means =
      allow_for_groups({size * moments.squaredNorm(), static_cast<double>(kept * contrasts),
                        size * std::max(moments.squaredNorm() - polynomial_error, 0.0)},
                       z_, basis.cols());
  if (deficits_.empty() || kept == 0) return means;
  return with_spread(means, side_by_side(product(rows_.z, basis), product(fit.residuals(), white)),
                     basis.cols());
}

ChiSquare Criteria::with_spread(const ChiSquare& means, const Matrix& columns, Index k) const {
  const Vector codes = slice_of_.cast<double>();
  const Analysis save({Kernel::save, 1, {shares_.size()}},
                      {columns,
                       codes,
                       rows_.weights,
                       {},
                       rows_.groups.size() > 0 ? MatrixView(rows_.groups) : MatrixView()});
  const FeatureMoments spread = second_moments(save.z(), true);
  const TailEvidence evidence(save.z(), save.covariances().topRows(k), nullptr, &spread,
                              &save.estimate().second_order);
  const NullMoments null = evidence.measured_null(thorough_pair_rows(save.sample()));
  double score = normal_score(means.corrected / means.freedom, 2 / means.freedom);
  if (const double mean = null.mean(k); mean > 0 && null.variance(k) > 0) {
    const double allowed = polynomial_error * save.sample().mass.size();
    score = std::max(score, normal_score(std::max(evidence.tested()(k) - allowed, 0.0) / mean,
                                         null.variance(k) / (mean * mean)));
  }
  return with_score(means.statistic + evidence.statistic()(k),
                    means.freedom + evidence.freedom()(k),
                    score - (critical_score(1, 2) - critical_score(1)));
}

PolynomialFit Criteria::fit_at(const Matrix& basis, bool squares) const {
  return {rows_, slice_of_, shares_.size(), basis, degree_, squares};
}

Matrix Criteria::residual_sums(const PolynomialFit& fit) const {
  return sums_ - product(fit.sums().by_slice, fit.sums().fit);
}

double Criteria::second_order(const Matrix& basis, Matrix& gradient) const {
  const PolynomialFit fit = fit_at(basis, true);
  const PolynomialFit::Sums& sums = fit.sums();
  const Vector mean = sums.gram.row(0);
  const Matrix overall = sums.gram - mean.lazyProduct(mean.transpose()),
               transposed = sums.fit.transpose();
  PolynomialFit::Sums by = fit.zeros();
  double value = 0;
  for (Index h = 0; h < shares_.size(); ++h) {
    const Vector own = sums.by_slice.row(h) / shares_(h);
    const Matrix side =
        product(Matrix(sums.squares[h] / shares_(h) - own.lazyProduct(own.transpose()) - overall),
                sums.fit);
    const Matrix error = deficits_[h] + product(transposed, side);
    value += shares_(h) * error.squaredNorm();
    add_product(by.fit, side, error, 4 * shares_(h));
    by.squares[h] = 2 * product(sums.fit, product(error, transposed));
    by.by_slice.row(h) = -2 * by.squares[h] * own;
    by.gram -= shares_(h) * by.squares[h];
  }
  by.by_slice.rowwise() -= 2 * (by.gram * mean).transpose();
  gradient = fit.gradient(by);
  return value;
}

}  // namespace suffice
