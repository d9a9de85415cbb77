#include "methods/inverse/basis.hpp"

#include <numeric>

#include "engines/row_blocks.hpp"
#include "linalg/product.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

Index term_count(const Standardized& z) { return z.moments.variables() - z.moments.predictors; }

// The mean of (1, the monomials) in a group.
Vector mean_terms(const Standardized& z, const Group& group) {
  const Index count = term_count(z);
  Vector terms(count + 1);
  terms << 1, group.mean.tail(count) + z.moments.frame.origin.tail(count);
  return terms;
}

// The B-splines on knots[span] < u <= knots[span + 1] as polynomials in u, by Cox and de Boor's
// recursion. The last is left out, as they sum to 1.
Matrix spline_piece(const std::vector<double>& knots, Index span, Index degree) {
  Matrix splines = Matrix::Zero(length(knots) - 1, degree + 1);
  splines(span, 0) = 1;
  for (Index k = 1; k <= degree; ++k) {
    Matrix next = Matrix::Zero(splines.rows(), degree + 1);
    for (Index i = span - k + 1; i <= span; ++i) {
      Eigen::RowVectorXd rising = -knots[i] * splines.row(i);
      rising.tail(degree) += splines.row(i).head(degree);
      rising /= knots[i + k] - knots[i];
      next.row(i) += rising;
      next.row(i - 1) += splines.row(i) - rising;
    }
    splines = std::move(next);
  }
  return splines.topRows(length(knots) - degree - 2);
}

// The knots are the slice edges nearest to the quantiles of y.
std::vector<Matrix> spline_pieces(const Standardized& z) {
  const Powers& powers = z.moments.powers;
  const auto u = [&](double y) { return (y - powers.centre(0)) / powers.scale(0); };
  const std::vector<Index> ends =
      cut_into_slices(z.slices, {{z.options.n_knots + 1}, 0, false}).ends;
  // The first knot lies below the data, lest the first span be empty.
  const double margin = z.slices[1].high - z.slices[0].high;
  std::vector<double> knots(powers.degree + 1, u(z.slices[0].low - margin));
  for (const Index end : ends) knots.push_back(u(z.slices[end - 1].high));
  knots.resize(knots.size() + powers.degree, knots.back());
  std::vector<Matrix> pieces;
  for (const Index span : memberships(ends)) {
    pieces.push_back(spline_piece(knots, span + powers.degree, powers.degree));
  }
  return pieces;
}

// For the functions that are pieces[g] in groups[g].
BasisFit fit_pieces(const Standardized& z, const std::vector<Group>& groups,
                    std::vector<Matrix> pieces) {
  const Index count = term_count(z), size = pieces[0].rows();
  const Group& total = z.moments.total;
  Vector mean = Vector::Zero(size);
  for (Index g = 0; g < length(groups); ++g) {
    mean += groups[g].weight / total.weight * (pieces[g] * mean_terms(z, groups[g]));
  }
  Matrix covariance = Matrix::Zero(size, size), cross = Matrix::Zero(size, z.moments.variables());
  for (Index g = 0; g < length(groups); ++g) {
    pieces[g].col(0) -= mean;
    const Matrix slopes = pieces[g].rightCols(count);
    const Matrix within = product(slopes, groups[g].scatter.bottomRows(count));
    const Vector offset = pieces[g] * mean_terms(z, groups[g]), mass = groups[g].weight * offset;
    add_product(covariance, within.rightCols(count), Matrix(slopes.transpose()));
    covariance += mass.lazyProduct(offset.transpose());
    cross += within + mass.lazyProduct((groups[g].mean - total.mean).transpose());
  }
  const Matrix root =
      inverse_cholesky(covariance / total.weight, 1e-13 * mean.cwiseAbs2()).whitener;
  if (root.cols() == 0) fail<InsufficientData>("y is constant.");
  for (Matrix& piece : pieces) piece = product(root.transpose(), piece);
  return {product(root.transpose(), z.whitening.of_rows(cross / total.weight)), root.cols(),
          std::move(pieces)};
}

}  // namespace

BasisFit fit_basis(const Standardized& z) {
  if (!z.has_basis()) return {z.weighted_means(), z.slice_count() - 1, {}};
  if (z.slice_count() > 0 && z.options.basis == Basis::spline)
    return fit_pieces(z, z.moments.slices, spline_pieces(z));
  const Index count = term_count(z);
  return fit_pieces(z, {z.moments.total},
                    {Matrix::Identity(count + 1, count + 1).bottomRows(count)});
}

Features BasisFit::slice_means(const Standardized& z) const {
  if (pieces.empty()) return Features::indicators(z.shares());
  Matrix means(z.slice_count(), coefficients.rows());
  for (Index h = 0; h < means.rows(); ++h) {
    means.row(h) =
        pieces[pieces.size() > 1 ? h : 0].lazyProduct(mean_terms(z, z.moments.slices[h]));
  }
  return Features::of_slices(std::move(means), z.shares());
}

Matrix BasisFit::at_rows(const Standardized& z) const {
  const Matrix terms = z.moments.powers.evaluate(*z.sample);
  require_memory(static_cast<double>(terms.rows() * coefficients.rows()), "The basis at each row");
  Matrix values(terms.rows(), coefficients.rows());
  for_row_blocks(terms.rows(), pieces[0].size(), [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const Matrix& piece = pieces[pieces.size() > 1 ? (*z.slice_of)(i) : 0];
      for (Index k = 0; k < piece.rows(); ++k) {
        values(i, k) = std::inner_product(&piece(k, 1), &piece(k, 1) + terms.cols(), &terms(i, 0),
                                          piece(k, 0));
      }
    }
  });
  return values;
}

}  // namespace suffice
