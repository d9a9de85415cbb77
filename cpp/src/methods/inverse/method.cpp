#include "methods/inverse/method.hpp"

#include "linalg/product.hpp"
#include "methods/inverse/variants.hpp"

namespace suffice {

Method method_for(const MomentOptions& options) {
  using Response = Method::Response;
  using Third = MomentNeeds::Third;
  constexpr MomentNeeds means{}, covariances{true};
  switch (options.kernel) {
    case Kernel::sir:
      return {"SIR", Response::sliced, means, 10, sir, Evidence::first};
    case Kernel::save:
      return {"SAVE", Response::sliced, covariances, 5, save, Evidence::both, true};
    case Kernel::sir_ii:
      return {"SIRII", Response::sliced, covariances, 5, sir_alpha, Evidence::second, true};
    case Kernel::sir_alpha:
      if (options.alpha == automatic) return variant_for(options);
      return {"SIRAlpha",
              Response::sliced,
              covariances,
              5,
              sir_alpha,
              options.alpha == 0  ? Evidence::first
              : options.alpha < 1 ? Evidence::both
                                  : Evidence::second,
              options.alpha > 0};
    case Kernel::directional_regression:
      return {"DirectionalRegression", Response::sliced, covariances, 5,
              directional_regression,  Evidence::both};
    case Kernel::phd:
      return {"PHD", Response::numeric, {false, true, Third::by_response}, 0,
              phd,   Evidence::second};
    case Kernel::phd_residual:
      return {"PHD", Response::numeric, {false, true, Third::by_all}, 0, phd, Evidence::second};
    case Kernel::ols:
      return {"OLS", Response::numeric, {false, true}, 0, ols, Evidence::first};
    case Kernel::cumulative_sir:
      return {"CumulativeSlicing", Response::ordered, means, 20,
              cumulative_slicing,  Evidence::first};
    case Kernel::cumulative_save:
    case Kernel::cumulative_dr:
      return {"CumulativeSlicing", Response::ordered, covariances, 20,
              cumulative_slicing,  Evidence::both};
    default:
      return variant_for(options);
  }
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
