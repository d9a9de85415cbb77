// Central solution space estimators (Li & Dong 2009; Dong & Li 2010). Let a be the least squares
// fit of z on a polynomial in B'z. At the true B, E g(y) (z - a)' = 0 for any g, whatever the law
// of X. The first-order estimators minimise its norm, for g from slices, windows or a polynomial,
// weighted by the inverse covariance of g given B'z. The SAVE form minimises sum_h f_h |I - V_h(z)
// - cov(a) + V_h(a)|^2.
#include <map>

#include "engines/polish.hpp"
#include "engines/significance.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/analysis.hpp"
#include "methods/inverse/basis.hpp"
#include "methods/inverse/row_problem.hpp"
#include "methods/nonelliptical/polynomial_fit.hpp"
#include "suffice/nonelliptical.hpp"

namespace suffice {
namespace {

constexpr Index start_rows = 2000;
constexpr Index most_automatic = 4;  // directions, in which the polynomial already has 84 terms
// No polynomial is exact, so squared partial correlations of up to this sum are not a direction.
constexpr double polynomial_error = 0.005;
constexpr double ceiling = 1.02;  // just above the variance of g, so that no weight is infinite

class Criteria {
 public:
  Criteria(const Standardized& z, const WhiteRows& rows, Index degree)
      : rows_(rows),
        degree_(degree),
        slice_of_((*z.slice_of)(rows.index)),
        shares_(Vector::Zero(z.slice_count())),
        sums_(Matrix::Zero(z.slice_count(), rows.z.cols())) {
    for (Index i = 0; i < rows.size(); ++i) {
      shares_(slice_of_(i)) += rows.shares(i);
      sums_.row(slice_of_(i)) += rows.shares(i) * rows.z.row(i);
    }
    shares_ = shares_.cwiseMax(1e-100);
    const Kernel kernel = z.options.kernel;
    functions_ = indicators_ = shares_.cwiseSqrt().cwiseInverse().asDiagonal();
    if (kernel == Kernel::parametric) functions_ = fit_basis(z).slice_means(z).transpose();
    if (kernel == Kernel::smoothed_sir)
      functions_ = indicators_.diagonal().asDiagonal() *
                   window_weights(z, std::pow(z.moments.mass.size(), -1.0 / 3));
    for (Matrix* table : {&functions_, &indicators_}) table->colwise() -= Vector(*table * shares_);
    // A part of the rows has other shares, under which g may have a variance above 1.
    functions_ /=
        std::sqrt(Spectrum::of_factor(functions_ * shares_.cwiseSqrt().asDiagonal()).values()(0));
    for (Index h = 0; kernel == Kernel::save && h < z.slice_count(); ++h)
      deficits_.push_back(z.covariance() - z.slice_covariance(h));
  }

  // The log-determinant of the covariance of g given B'z. The estimators' own criteria have many
  // local minima, and this one leads to the right basin.
  double unexplained(const Matrix& basis, Matrix& gradient) const {
    const PolynomialFit fit = fit_at(basis, false);
    const Matrix cross = product(functions_, fit.sums().by_slice);
    const Axes axes = principal_axes(gram(product(cross, fit.root())));
    const Vector left = ceiling - axes.values.array();
    const Matrix inverse = gram(left.cwiseSqrt().cwiseInverse().asDiagonal() *
                                product(fit.root(), axes.vectors).transpose());
    PolynomialFit::Sums by = fit.zeros();
    by.gram = ceiling * inverse - gram(Matrix(fit.root().transpose()));
    by.by_slice = -2 * product(functions_.transpose(), product(cross, inverse));
    gradient = fit.gradient(by);
    return (left / ceiling).array().log().sum();
  }

  // The estimator's criterion, with the weights that suit `start`.
  SubspaceObjective around(const Matrix& start) const {
    if (!deficits_.empty())
      return
          [this](const Matrix& basis, Matrix& gradient) { return second_order(basis, gradient); };
    return [this, weighted = weigh(functions_, fit_at(start, false))](const Matrix& basis,
                                                                      Matrix& gradient) {
      const PolynomialFit fit = fit_at(basis, false);
      const Matrix moments = product(weighted, residual_sums(fit)),
                   pull = -2 * product(weighted.transpose(), moments);
      PolynomialFit::Sums by = fit.zeros();
      by.fit = product(fit.sums().by_slice.transpose(), pull);
      by.by_slice = product(pull, Matrix(fit.sums().fit.transpose()));
      gradient = fit.gradient(by);
      return moments.squaredNorm();
    };
  }

  // The partial correlations of z with the slice indicators, given the polynomial; for the SAVE
  // form, also the spread of the residuals.
  ChiSquare misfit(const Matrix& basis, double size) const {
    if (basis.cols() == 0) {
      const ChiSquare means{size * product(indicators_, sums_).squaredNorm(),
                            static_cast<double>(basis.rows() * (shares_.size() - 1))};
      return deficits_.empty() ? means : with_spread(means, rows_.z, 0);
    }
    const PolynomialFit fit = fit_at(basis, false);
    const Matrix& slopes = fit.sums().fit;
    const Axes axes =
        principal_axes(Matrix::Identity(basis.rows(), basis.rows()) -
                       product(slopes.transpose(), product(fit.sums().gram, slopes), {true}));
    const Index kept = (axes.values.array() > 1e-9).count();
    const Matrix white = axes.vectors.leftCols(kept) *
                         axes.values.head(kept).cwiseSqrt().cwiseInverse().asDiagonal();
    const Matrix moments = product(product(weigh(indicators_, fit), residual_sums(fit)), white);
    // A direction that only the spread shows takes no degrees of freedom from the means.
    const Index contrasts = shares_.size() - 1 - (deficits_.empty() ? basis.cols() : 0);
    const ChiSquare means{size * moments.squaredNorm(), static_cast<double>(kept * contrasts),
                          size * std::max(moments.squaredNorm() - polynomial_error, 0.0)};
    if (deficits_.empty() || kept == 0) return means;
    return with_spread(means,
                       side_by_side(product(rows_.z, basis), product(fit.residuals(), white)),
                       basis.cols());
  }

 private:
  // Adds SAVE's test that the columns after the first k have the same covariance in every slice.
  // The two tests share the level.
  ChiSquare with_spread(const ChiSquare& means, const Matrix& columns, Index k) const {
    const Vector codes = slice_of_.cast<double>();
    const Analysis save({Kernel::save, automatic, {shares_.size()}},
                        {columns, codes, rows_.weights});
    const Matrix axes = save.covariances().topRows(k);
    const TailEvidence evidence(save.z(), save.problem().method(), axes, false,
                                save.estimate().second_order);
    const NullMoments null = evidence.measured_null(NullBudget::thorough(save.sample()));
    double score = normal_score(means.corrected / means.freedom, 2 / means.freedom);
    if (const double mean = null.mean(k); mean > 0 && null.variance(k) > 0) {
      const double allowed = polynomial_error * save.sample().mass.size();
      score = std::max(score, normal_score(std::max(evidence.tested()(k) - allowed, 0.0) / mean,
                                           null.variance(k) / (mean * mean)));
    }
    return with_score(means.statistic + evidence.statistic()(k),
                      means.freedom + evidence.freedom()(k), score - 0.3);
  }

  PolynomialFit fit_at(const Matrix& basis, bool squares) const {
    return {rows_, slice_of_, shares_.size(), basis, degree_, squares};
  }

  // Of z - a in each slice.
  Matrix residual_sums(const PolynomialFit& fit) const {
    return sums_ - product(fit.sums().by_slice, fit.sums().fit);
  }

  // The functions, times the inverse root of their covariance given the polynomial.
  static Matrix weigh(const Matrix& functions, const PolynomialFit& fit) {
    const Matrix explained =
        product(product(functions, fit.sums().by_slice), fit.root()).transpose();
    const Spectrum spectrum = Spectrum::of_factor(explained);
    const Index count = std::min(explained.rows(), explained.cols());
    const Matrix axes = spectrum.vectors(count);
    const Vector gains = (1 - spectrum.values().head(count).array() / ceiling).rsqrt() - 1;
    return functions +
           product(axes.transpose(), Matrix(gains.asDiagonal() * product(axes, functions)));
  }

  double second_order(const Matrix& basis, Matrix& gradient) const {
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

  const WhiteRows& rows_;
  const Index degree_;
  const SliceIds slice_of_;
  Vector shares_;
  Matrix sums_;                    // of z in each slice
  Matrix functions_, indicators_;  // centred g, with a column for each slice
  std::vector<Matrix> deficits_;   // I - V_h(z), for the SAVE form
};

// Curvature in X adds a false direction to the classical fit and mixes it with the true ones, so
// the starts turn the last of them towards the next.
Matrix find_start(const Criteria& criteria, const Spectrum& classical, Index d) {
  const Matrix axes =
      classical.vectors(std::min<Index>(d + 1, classical.values().size())).transpose();
  const auto objective = [&](const Matrix& basis, Matrix& gradient) {
    return criteria.unexplained(basis, gradient);
  };
  std::vector<SubspaceOptimum> optima(d < axes.cols() ? 4 : 1);
  parallel_for(length(optima), [&](Index k) {
    const double angle = 0.7853981633974483 * static_cast<double>(k);
    Matrix start = axes.leftCols(d);
    start.col(d - 1) = std::cos(angle) * axes.col(d - 1) + std::sin(angle) * axes.rightCols(1);
    optima[k] = minimise_over_subspaces(objective, start, {100, 1e-4});
  });
  // Within the noise, the earlier start wins, so that rounding decides nothing.
  Index best = 0;
  for (Index k = 1; k < length(optima); ++k) {
    if (optima[k].value < optima[best].value - 1e-5) best = k;
  }
  return optima[best].basis;
}

}  // namespace

TestedReduction fit(const SolutionSpaceOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const Kernel kernel = options.kernel;
  if (kernel != Kernel::sir && kernel != Kernel::smoothed_sir && kernel != Kernel::parametric &&
      kernel != Kernel::save) {
    fail("The central solution space takes the kernel sir, smoothed_sir, parametric or save.");
  }
  require_between("degree", options.degree, 1, 6);
  const Analysis classical({kernel, options.n_components, options.slicing}, data);
  const Standardized& z = classical.z();
  Index most = classical.problem().solve().dimension;
  if (options.n_components == automatic) most = std::min(most, most_automatic);
  const WhiteRows rows(*z.sample, z.whitening);
  std::optional<WhiteRows> some;
  if (rows.size() > 2 * start_rows) some.emplace(*z.sample, z.whitening, options.seed, start_rows);
  const Criteria criteria(z, rows, options.degree), rough(z, some ? *some : rows, options.degree);

  // The SAVE form is tested at its start, which also fits the slice means as well as it can.
  std::map<Index, Matrix> tested;
  const auto minimise = [&](Index d) {
    if (PolynomialFit::term_count(d, options.degree) >= rows.size()) {
      fail<InsufficientData>("A polynomial of degree ", options.degree, " in ",
                             counted(d, "direction", "directions"),
                             " needs more than n_samples=", rows.size(), ".");
    }
    Matrix basis = find_start(rough, classical.estimate().spectrum, d);
    const auto forward = [&](const Matrix& at, Matrix& gradient) {
      return criteria.unexplained(at, gradient);
    };
    basis = minimise_over_subspaces(forward, basis, {200, 1e-7}).basis;
    if (!some) polish_minimum(forward, basis);
    const SubspaceObjective criterion = criteria.around(basis);
    SubspaceOptimum optimum = minimise_over_subspaces(criterion, basis, {1000, 1e-7});
    if (!some) polish_minimum(criterion, optimum.basis);
    tested[d] = kernel == Kernel::save ? basis : optimum.basis;
    return optimum;
  };
  // The classical dimension is an upper bound.
  const bool search = options.n_components == automatic;
  const double size = z.moments.mass.size();
  Index d = search ? 1 : std::max<Index>(most, 1);
  SubspaceOptimum best = minimise(d);
  for (; d < most; best = minimise(++d)) {
    const ChiSquare misfit = criteria.misfit(tested[d], size);
    if (!significant(misfit.corrected, misfit.freedom, size)) break;
  }
  const Spectrum& spectrum = classical.estimate().spectrum;
  const Matrix order = principal_axes(product(best.basis.transpose(),
                                              product(spectrum.matrix(), best.basis), {true}))
                           .vectors;
  TestedReduction result;
  tested[0] = Matrix(rows.z.cols(), 0);
  for (Index k = 0; k < std::min(options.n_tests, classical.problem().most_directions()); ++k) {
    if (tested.count(k) == 0) minimise(k);
    result.tests.push_back(criteria.misfit(tested[k], size));
  }
  static_cast<Reduction&>(result) = z.whitening.reduction(
      Matrix(product(best.basis, order).transpose()), spectrum.values(), std::min(d, most));
  if (most > 0) result.status = {best.converged, best.iterations};
  return result;
}

}  // namespace suffice
