// The inverse regression estimator (Cook & Ni 2005). With zeta_h = f_h m_h for all slices but the
// last, it minimises n vec(zeta - CB')' Gamma^-1 vec(zeta - CB'), where Gamma is the asymptotic
// covariance of zeta. So it is efficient, and its minimum is chi-square for any X.
#include "base/memory.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/bases.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/analysis.hpp"
#include "methods/inverse/row_problem.hpp"

namespace suffice {
namespace {

constexpr Index most_rounds = 2000;

// The matrix with the blocks a(i, j) b.
Matrix kronecker(const Matrix& a, const Matrix& b) {
  Matrix result(a.rows() * b.rows(), a.cols() * b.cols());
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.cols(); ++j)
      result.block(i * b.rows(), j * b.cols(), b.rows(), b.cols()) = a(i, j) * b;
  }
  return result;
}

struct Minimum {
  Matrix basis;  // rank x d, orthonormal
  double value;
  Status status;
};

class Discrepancy {
 public:
  // Gamma is the covariance of e (x) z, for the residuals e of the slice indicators from their fit
  // on z. The fit uses only the part of z in the span of `basis`.
  Discrepancy(const Standardized& z, const Matrix& basis)
      : rank_(z.whitening.rank()), count_(z.slice_count() - 1), size_(z.moments.mass.size()) {
    const Vector shares = Vector::NullaryExpr(count_, [&](Index h) { return z.share(h); });
    const Matrix zeta = shares.asDiagonal() * z.means().topRows(count_);
    const Matrix slopes = product(basis, Matrix(product(zeta, basis).transpose()));
    const Matrix unexplained = zeta - slopes.transpose();
    const Sample& sample = *z.sample;
    const RowReader reader(sample.x, z.whitening.mean());
    const Index width = rank_ * count_;
    Matrix gamma = sum_row_blocks(
        sample.rows(), width * width / 16, width, width, [&](Index begin, Index end, Matrix& sums) {
          const Matrix rows =
              reader.mapped({begin, end}, z.whitening.map(), nullptr, z.whitening.band());
          const Matrix fitted = product(rows, slopes);
          Matrix terms(end - begin, width);
          for (Index r = 0; r < terms.rows(); ++r) {
            const double share = sample.weight(begin + r) / sample.mass.weight;
            const double root = sample.mass.whole ? std::sqrt(share) : share * std::sqrt(size_);
            for (Index h = 0; h < count_; ++h) {
              const double e = ((*z.slice_of)(begin + r) == h) - shares(h) - fitted(r, h);
              terms.row(r).segment(h * rank_, rank_) =
                  root * (e * rows.row(r) - unexplained.row(h));
            }
          }
          add_product(sums, terms.transpose(), terms, 1, {true});
        });
    mirror_upper(gamma);
    // Where X determines a slice exactly, Gamma is singular, and those entries count the most.
    const Matrix of_indicators =
        Matrix(shares.asDiagonal()) - shares.lazyProduct(shares.transpose());
    gamma += kronecker(1e-7 * of_indicators, Matrix::Identity(rank_, rank_));
    root_ = inverse_cholesky(gamma, Vector::Zero(width)).whitener.transpose();
    target_ = product(root_, Eigen::Map<const Matrix>(zeta.data(), width, 1));
  }

  // The statistic is of Hotelling's kind, as Gamma is estimated. The correction makes it a score
  // test.
  ChiSquare test(double value, Index freedom) const {
    return {value, static_cast<double>(freedom), value / (1 + value / size_)};
  }

  ChiSquare test_dimension(double value, Index d) const {
    return test(value, (rank_ - d) * (count_ - d));
  }

  // The least value over C.
  double at(const Matrix& basis) const {
    return basis.cols() == 0 ? size_ * target_.squaredNorm() : given(basis).value;
  }

  // Alternating generalised least squares, over bases in the span of the orthonormal `within`.
  Minimum minimise(Matrix basis, const Matrix& within) const {
    const Index d = basis.cols();
    if (d == 0) return {basis, at(basis), {}};
    for (Index round = 1;; ++round) {
      poll();
      const Solution loadings = given(basis);
      const Solution next =
          solve(kronecker(Eigen::Map<const Matrix>(loadings.values.data(), count_, d), within));
      const Eigen::Map<const Matrix> coordinates(next.values.data(), d, within.cols());
      const Matrix moved = orthonormal_in_order(product(within, Matrix(coordinates.transpose())));
      // Along a direction of noise the value is so flat that the basis may drift for long.
      const bool flat = round > 50 && loadings.value - next.value <= 1e-11 * next.value;
      const bool settled = flat || separation(basis, moved) < 1e-10;
      basis = moved;
      if (settled || round == most_rounds) return {basis, next.value, {settled, round}};
    }
  }

 private:
  struct Solution {
    Matrix values;
    double value;
  };

  Solution given(const Matrix& basis) const {
    return solve(kronecker(Matrix::Identity(count_, count_), basis));
  }

  Solution solve(const Matrix& design) const {
    const Matrix white = product(root_, design), normal = gram(white);
    const Matrix factor = inverse_cholesky(normal, Vector::Constant(normal.rows(), 1e-24)).whitener;
    const Matrix values =
        product(factor, product(factor.transpose(), product(white.transpose(), target_)));
    return {values, size_ * (target_ - product(white, values)).squaredNorm()};
  }

  Index rank_, count_;
  double size_;
  Matrix root_, target_;  // root' root is the inverse of Gamma; root vec(zeta)
};

MomentOptions slices_for(const IreOptions& options, const RowProblem& problem) {
  MomentOptions sir{Kernel::sir, automatic, options.slicing};
  if (options.slicing.n_slices != automatic) return sir;
  const double room =
      problem.sample.mass.size() / static_cast<double>(10 * problem.whitening.rank());
  sir.slicing.n_slices = static_cast<Index>(std::clamp(1 + room, 2.0, 10.0));
  return sir;
}

class Ire {
 public:
  Ire(const IreOptions& options, const Data& data)
      : sir(slices_for(options, {"IRE", options.n_components, data, false}), data),
        all(Matrix::Identity(sir.z().whitening.rank(), sir.z().whitening.rank())) {
    const Index slices = sir.z().slice_count(), entries = all.rows() * (slices - 1);
    require_components("IRE", options.n_components, most(),
                       message("from ", slices, " slices or classes"));
    if (sir.sample().mass.count <= entries + 1) {
      fail<InsufficientData>("IRE estimates the covariance of ", entries,
                             " slice means, and needs more rows than that, but has n_samples=",
                             sir.sample().mass.count, ". Use fewer slices, or SIR.");
    }
    require_memory(12 * std::pow(static_cast<double>(entries), 2), "IRE");
  }

  Index most() const { return sir.problem().most_directions(); }

  // Gamma is estimated first without the constraint of dimension d, and then under it.
  std::pair<Minimum, Discrepancy> at(Index d) {
    Matrix basis = sir.estimate().spectrum.vectors(d).transpose();
    if (d > 0) basis = unconstrained().minimise(basis, all).basis;
    Discrepancy constrained(sir.z(), basis);
    Minimum minimum = constrained.minimise(basis, all);
    return {std::move(minimum), std::move(constrained)};
  }

  const Discrepancy& unconstrained() {
    if (!unconstrained_) unconstrained_.emplace(sir.z(), all);
    return *unconstrained_;
  }

  const Analysis sir;
  const Matrix all;

 private:
  std::optional<Discrepancy> unconstrained_;
};

}  // namespace

TestedReduction fit(const IreOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  Ire ire(options, data);
  TestedReduction result;
  std::vector<Minimum> minima;
  const auto test = [&](Index k) {
    const auto [minimum, discrepancy] = ire.at(k);
    return discrepancy.test_dimension(minima.emplace_back(minimum).value, k);
  };
  const Index dimension = test_sequentially(options.n_components, options.n_tests, ire.most(),
                                            ire.sir.sample().mass.size(), test, result.tests);
  const Index d = std::max<Index>(dimension, 1);
  const Minimum best = d < length(minima) ? minima[d] : ire.at(d).first;
  // Within the subspace, directions are ordered as SIR would order them.
  const Matrix order =
      Spectrum::of_factor(product(ire.sir.z().weighted_means(), best.basis)).vectors(d);
  static_cast<Reduction&>(result) =
      ire.sir.z().whitening.reduction(product(order, Matrix(best.basis.transpose())),
                                      ire.sir.estimate().spectrum.values(), dimension);
  if (dimension > 0) result.status = best.status;
  return result;
}

ChiSquare coordinate_test(const IreOptions& options, const Data& data,
                          const std::vector<Index>& kept, const Context& context) {
  const ContextScope scope(context);
  Ire ire(options, data);
  const Matrix covariances = ire.sir.covariances();
  Matrix within(ire.all.rows(), 0);
  for (const Index column : kept) {
    require_between("A kept column", column, 0, data.x.cols() - 1);
    const Matrix axis = covariances.row(column).stableNormalized().transpose();
    if (within.cols() == 0 ? axis.norm() > 0 : separation(within, axis) > 1e-11)
      within = orthonormal_in_order(side_by_side(within, axis));
  }
  const Index dropped = ire.all.rows() - within.cols(), d = options.n_components;
  const Discrepancy& discrepancy = ire.unconstrained();
  if (d == automatic)
    return discrepancy.test(discrepancy.at(within), dropped * (ire.sir.z().slice_count() - 1));
  require_components("IRE", d, within.cols(), "in the columns that are kept");
  const Minimum free =
      discrepancy.minimise(ire.sir.estimate().spectrum.vectors(d).transpose(), ire.all);
  const Matrix start =
      Spectrum::of_factor(product(ire.sir.z().weighted_means(), within)).vectors(d).transpose();
  const double confined = discrepancy.minimise(product(within, start), within).value;
  return discrepancy.test(std::max(confined - free.value, 0.0), dropped * d);
}

}  // namespace suffice
