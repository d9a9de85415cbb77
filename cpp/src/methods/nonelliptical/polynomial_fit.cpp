#include "methods/nonelliptical/polynomial_fit.hpp"

#include <algorithm>

#include "engines/row_blocks.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

Monomials monomials_for(Index d, Index degree) { return {d, degree > 2 ? degree : 0}; }
Monomials plain_for(Index d, Index degree) { return {d, std::min<Index>(degree, 2)}; }

// A product whose result has so many columns needs no copy of its right factor.
Index whole_vectors(Index columns) { return (columns + 7) / 8 * 8; }

}  // namespace

Index PolynomialFit::term_count(Index d, Index degree) {
  return 1 + plain_for(d, degree).size() + monomials_for(d, degree).size();
}

template <class Visit>
void PolynomialFit::for_each_slice(Range block, Visit visit) const {
  const std::int32_t *const begin = slice_of_.data() + block.begin, *const end =
                                                                        begin + block.size();
  for (const std::int32_t* first = begin; first < end;) {
    const std::int32_t* const last = std::upper_bound(first, end, *first);
    visit(Index{*first}, first - begin, last - first);
    first = last;
  }
}

PolynomialFit::PolynomialFit(const WhiteRows& rows, const SliceIds& slice_of, Index slices,
                             const Matrix& basis, Index degree, bool squares)
    : rows_(rows),
      slice_of_(slice_of),
      basis_(basis),
      plain_(plain_for(basis.cols(), degree)),
      monomials_(monomials_for(basis.cols(), degree)) {
  const Index m = term_count(basis.cols(), degree), p = basis.rows(), top = p + m + slices;
  const Index width = whole_vectors(m);
  const Matrix all =
      sum_row_blocks(
          rows.size(), 2 * m * p, top + (squares ? slices * m : 0), width,
          [&](Index begin, Index end, Matrix& part) {
            const Matrix terms = terms_of({begin, end}).values;
            Matrix weighted(end - begin, width);
            weighted.rightCols(width - m).setZero();
            weighted.leftCols(m) =
                rows.shares.segment(begin, end - begin).asDiagonal() * terms.transpose();
            add_product(part.topRows(p), rows.z.middleRows(begin, end - begin).transpose(),
                        weighted);
            if (!squares) add_product(part.middleRows(p, m), terms, weighted, 1, {true});
            for_each_slice({begin, end}, [&](Index h, Index first, Index count) {
              const auto own = weighted.middleRows(first, count);
              add_product(part.middleRows(p + m + h, 1), terms.block(0, first, 1, count), own);
              if (squares)
                add_product(part.middleRows(top + h * m, m), terms.middleCols(first, count), own);
            });
          })
          .leftCols(m);
  sums_.gram = all.middleRows(p, m);
  mirror_upper(sums_.gram);
  sums_.by_slice = all.middleRows(p + m, slices);
  for (Index h = 0; squares && h < slices; ++h)
    sums_.gram += sums_.squares.emplace_back(all.middleRows(top + h * m, m));
  root_ = inverse_cholesky(sums_.gram, Vector::Zero(m)).whitener;
  sums_.fit = product(root_, Matrix(product(all.topRows(p), root_).transpose()));
}

PolynomialFit::Sums PolynomialFit::zeros() const {
  const Matrix square = 0 * sums_.gram;
  return {0 * sums_.by_slice, square, 0 * sums_.fit,
          std::vector<Matrix>(sums_.squares.size(), square)};
}

Matrix PolynomialFit::residuals() const {
  Matrix result = rows_.z;
  for_row_blocks(rows_.size(), sums_.fit.size(), [&](Index begin, Index end) {
    add_product(result.middleRows(begin, end - begin), terms_of({begin, end}).values.transpose(),
                sums_.fit, -1);
  });
  return result;
}

PolynomialFit::Terms PolynomialFit::terms_of(Range block) const {
  Terms terms;
  terms.u = product(rows_.z.middleRows(block.begin, block.size()), basis_).transpose();
  const double reach = static_cast<double>(4 * basis_.cols());
  terms.shrinking = (1 + terms.u.colwise().squaredNorm().array() / reach).rsqrt();
  terms.bounded = terms.u * terms.shrinking.asDiagonal();
  terms.values.resize(1 + plain_.size() + monomials_.size(), block.size());
  terms.values.row(0).setOnes();
  plain_.evaluate(terms.u, terms.values.middleRows(1, plain_.size()));
  monomials_.evaluate(terms.bounded, terms.values.bottomRows(monomials_.size()));
  return terms;
}

Matrix PolynomialFit::gradient(const Sums& by) const {
  const Index p = basis_.rows(), d = basis_.cols(), m = sums_.gram.rows();
  const Matrix by_cross = product(root_, product(root_.transpose(), by.fit));
  const Matrix half = by.gram - product(by_cross, Matrix(sums_.fit.transpose()));
  const Matrix from_terms = half + half.transpose();
  Matrix from_z = Matrix::Zero(p, whole_vectors(m));
  from_z.leftCols(m) = by_cross.transpose();
  const Matrix transposed =
      sum_row_blocks(rows_.size(), 2 * m * p, d, p, [&](Index begin, Index end, Matrix& part) {
        const auto z = rows_.z.middleRows(begin, end - begin);
        const Terms terms = terms_of({begin, end});
        Matrix slopes = product(z, from_z).leftCols(m).transpose(),
               by_u = Matrix::Zero(d, z.rows());
        for_each_slice({begin, end}, [&](Index h, Index first, Index count) {
          Matrix map = from_terms;
          if (!by.squares.empty()) map += 2 * by.squares[h].transpose();
          map.col(0) += by.by_slice.row(h).transpose();  // the first term is 1
          add_product(slopes.middleCols(first, count), map, terms.values.middleCols(first, count));
        });
        const Index higher = monomials_.size();
        monomials_.pull_back(terms.bounded, terms.values.bottomRows(higher),
                             slopes.bottomRows(higher), by_u);
        const Eigen::RowVectorXd radial =
            by_u.cwiseProduct(terms.bounded).colwise().sum() / static_cast<double>(4 * d);
        by_u = (by_u - terms.bounded * radial.asDiagonal()) * terms.shrinking.asDiagonal();
        plain_.pull_back(terms.u, terms.values.middleRows(1, plain_.size()),
                         slopes.middleRows(1, plain_.size()), by_u);
        by_u *= rows_.shares.segment(begin, end - begin).asDiagonal();
        add_product(part, by_u, z);
      });
  return transposed.transpose();
}

}  // namespace suffice
