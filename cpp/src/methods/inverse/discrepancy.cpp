#include "methods/inverse/discrepancy.hpp"

#include "engines/row_blocks.hpp"
#include "linalg/bases.hpp"
#include "linalg/kronecker.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"

namespace suffice {

Discrepancy::Discrepancy(const Standardized& z, const Matrix& basis)
    : rank_(z.whitening.rank()), count_(z.slice_count() - 1), size_(z.moments.mass.size()) {
  const Vector shares = z.shares().head(count_);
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
          const double root =
              sample.mass.frequencies() ? std::sqrt(share) : share * std::sqrt(size_);
          for (Index h = 0; h < count_; ++h) {
            const double e = ((*z.slice_of)(begin + r) == h) - shares(h) - fitted(r, h);
            terms.row(r).segment(h * rank_, rank_) = root * (e * rows.row(r) - unexplained.row(h));
          }
        }
        add_product(sums, terms.transpose(), terms, 1, {true});
      });
  mirror_upper(gamma);
  // Where X determines a slice exactly, Gamma is singular, and those entries count the most.
  const Matrix of_indicators = Matrix(shares.asDiagonal()) - shares.lazyProduct(shares.transpose());
  gamma += kronecker(1e-7 * of_indicators, Matrix::Identity(rank_, rank_));
  root_ = inverse_cholesky(gamma, Vector::Zero(width)).whitener.transpose();
  target_ = product(root_, Eigen::Map<const Matrix>(zeta.data(), width, 1));
}

ChiSquare Discrepancy::test(double value, Index freedom) const {
  return {value, static_cast<double>(freedom), value / (1 + value / size_)};
}

ChiSquare Discrepancy::test_dimension(double value, Index d) const {
  return test(value, (rank_ - d) * (count_ - d));
}

double Discrepancy::at(const Matrix& basis) const {
  return basis.cols() == 0 ? size_ * target_.squaredNorm() : given(basis).value;
}

Discrepancy::Minimum Discrepancy::minimise(Matrix basis, const Matrix& within,
                                           Index most_rounds) const {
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

Discrepancy::Solution Discrepancy::given(const Matrix& basis) const {
  return solve(kronecker(Matrix::Identity(count_, count_), basis));
}

Discrepancy::Solution Discrepancy::solve(const Matrix& design) const {
  const Matrix white = product(root_, design), normal = gram(white);
  const Matrix factor = inverse_cholesky(normal, Vector::Constant(normal.rows(), 1e-24)).whitener;
  const Matrix values =
      product(factor, product(factor.transpose(), product(white.transpose(), target_)));
  return {values, size_ * (target_ - product(white, values)).squaredNorm()};
}

}  // namespace suffice
