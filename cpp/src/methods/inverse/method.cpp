#include "methods/inverse/method.hpp"

#include "linalg/product.hpp"
#include "methods/inverse/basis.hpp"

namespace suffice {

Index contrasts(const Standardized& z) {
  return z.has_basis() ? fit_basis(z).freedom : std::max<Index>(z.slice_count() - 1, 1);
}

double Standardized::share(Index h) const {
  return moments.slices[h].weight / moments.total.weight;
}

Vector Standardized::shares() const {
  return Vector::NullaryExpr(slice_count(), [&](Index h) { return share(h); });
}

Matrix Standardized::means() const {
  Matrix offsets(slice_count(), moments.variables());
  for (Index h = 0; h < slice_count(); ++h)
    offsets.row(h) = moments.slices[h].mean - moments.total.mean;
  return whitening.of_rows(offsets);
}

Matrix Standardized::weighted_means() const {
  Matrix rows = means();
  for (Index h = 0; h < slice_count(); ++h) rows.row(h) *= std::sqrt(share(h));
  return rows;
}

Matrix Standardized::slice_covariance(Index h) const {
  Matrix scatter = whitening.of_scatter(moments.slices[h].scatter);
  scatter /= moments.slices[h].weight;
  return scatter;
}

Matrix Standardized::excess(Index h, const Matrix& means) const {
  Matrix second = slice_covariance(h);
  second += means.row(h).transpose().lazyProduct(means.row(h)) - covariance();
  return second;
}

double Standardized::response_scale() const {
  const Index y = moments.predictors;
  return std::sqrt(moments.total.scatter(y, y) / moments.total.weight);
}

Vector Standardized::slope() const {
  return whitening.of_rows(moments.total.scatter.bottomRows(1)).transpose() /
         (moments.total.weight * response_scale());
}

Matrix sum_of_squares(const std::vector<Matrix>& blocks) {
  Matrix sum = Matrix::Zero(blocks[0].rows(), blocks[0].cols());
  for (const Matrix& block : blocks) add_product(sum, block.transpose(), block, 1, {true});
  mirror_upper(sum);
  return sum;
}

}  // namespace suffice
