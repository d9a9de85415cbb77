#include "methods/nonelliptical/polynomial_fit.hpp"

#include "engines/row_blocks.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

Monomials monomials_for(Index d, Index degree) { return {d, degree > 2 ? degree : 0}; }
Monomials plain_for(Index d, Index degree) { return {d, std::min<Index>(degree, 2)}; }

double shrinking(const Matrix& u, Index r) {
  return 1 / std::sqrt(1 + u.row(r).squaredNorm() / static_cast<double>(4 * u.cols()));
}

}  // namespace

Index PolynomialFit::term_count(Index d, Index degree) {
  return 1 + plain_for(d, degree).size() + monomials_for(d, degree).size();
}

PolynomialFit::PolynomialFit(const WhiteRows& rows, const SliceIds& slice_of, Index slices,
                             const Matrix& basis, Index degree, bool squares)
    : rows_(rows),
      slice_of_(slice_of),
      basis_(basis),
      plain_(plain_for(basis.cols(), degree)),
      monomials_(monomials_for(basis.cols(), degree)) {
  const Index m = term_count(basis.cols(), degree), p = basis.rows(), top = p + m + slices;
  const Matrix all = sum_row_blocks(
      rows.size(), 8 * m * p, top + (squares ? slices * m : 0), m,
      [&](Index begin, Index end, Matrix& part) {
        const auto z = rows.z.middleRows(begin, end - begin);
        Matrix bounded;
        const Matrix terms = terms_of(product(z, basis), bounded);
        const Matrix weighted = rows.shares.segment(begin, end - begin).asDiagonal() * terms;
        add_product(part.topRows(p), z.transpose(), weighted);
        add_product(part.middleRows(p, m), terms.transpose(), weighted);
        for (Index r = 0; r < terms.rows(); ++r) {
          const Index h = slice_of(begin + r);
          part.row(p + m + h) += weighted.row(r);
          for (Index k = 0; squares && k < m; ++k)
            part.row(top + h * m + k) += terms(r, k) * weighted.row(r);
        }
      });
  sums_.gram = all.middleRows(p, m);
  sums_.by_slice = all.middleRows(p + m, slices);
  for (Index h = 0; squares && h < slices; ++h)
    sums_.squares.push_back(all.middleRows(top + h * m, m));
  root_ = inverse_cholesky(sums_.gram, Vector::Zero(m)).whitener;
  sums_.fit = product(root_, Matrix(product(all.topRows(p), root_).transpose()));
}

PolynomialFit::Sums PolynomialFit::zeros() const {
  const Matrix square = 0 * sums_.gram;
  return {0 * sums_.by_slice, square, 0 * sums_.fit,
          std::vector<Matrix>(sums_.squares.size(), square)};
}

Matrix PolynomialFit::residuals() const {
  Matrix result = rows_.z, bounded;
  for_each_block({0, rows_.size()}, 256, [&](Range block) {
    auto rows = result.middleRows(block.begin, block.size());
    add_product(rows, terms_of(product(rows, basis_), bounded), sums_.fit, -1);
  });
  return result;
}

Matrix PolynomialFit::terms_of(const Matrix& u, Matrix& bounded) const {
  const Index d = u.cols();
  Matrix terms(u.rows(), 1 + plain_.size() + monomials_.size());
  bounded.resize(u.rows(), d);
  for (Index r = 0; r < u.rows(); ++r) {
    const double factor = shrinking(u, r);
    terms(r, 0) = 1;
    for (Index k = 0; k < d; ++k) bounded(r, k) = factor * u(r, k);
    plain_.evaluate(&u(r, 0), &terms(r, 1));
    monomials_.evaluate(&bounded(r, 0), &terms(r, 0) + 1 + plain_.size());
  }
  return terms;
}

Matrix PolynomialFit::gradient(const Sums& by) const {
  const Index p = basis_.rows(), d = basis_.cols();
  const Matrix by_cross = product(root_, product(root_.transpose(), by.fit));
  const Matrix half = by.gram - product(by_cross, Matrix(sums_.fit.transpose()));
  const Matrix from_terms = half + half.transpose(), from_z = by_cross.transpose();
  const Matrix transposed = sum_row_blocks(
      rows_.size(), 8 * half.rows() * p, d, p, [&](Index begin, Index end, Matrix& part) {
        const auto z = rows_.z.middleRows(begin, end - begin);
        Matrix bounded, slopes = product(z, from_z), by_u = Matrix::Zero(z.rows(), d);
        const Matrix u = product(z, basis_), terms = terms_of(u, bounded);
        add_product(slopes, terms, from_terms);
        for (Index r = 0; r < u.rows(); ++r) {
          const Index h = slice_of_(begin + r);
          slopes.row(r) += by.by_slice.row(h);
          for (Index k = 0; !by.squares.empty() && k < terms.cols(); ++k)
            slopes.row(r) += 2 * terms(r, k) * by.squares[h].row(k);
          monomials_.pull_back(&bounded(r, 0), &terms(r, 0) + 1 + plain_.size(),
                               &slopes(r, 0) + 1 + plain_.size(), &by_u(r, 0));
          const double factor = shrinking(u, r),
                       radial = by_u.row(r).dot(bounded.row(r)) / static_cast<double>(4 * d);
          for (Index k = 0; k < d; ++k) by_u(r, k) = factor * (by_u(r, k) - radial * bounded(r, k));
          plain_.pull_back(&u(r, 0), &terms(r, 1), &slopes(r, 1), &by_u(r, 0));
          by_u.row(r) *= rows_.shares(begin + r);
        }
        add_product(part, by_u.transpose(), z);
      });
  return transposed.transpose();
}

}  // namespace suffice
