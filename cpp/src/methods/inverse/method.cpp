#include "methods/inverse/method.hpp"

#include "linalg/product.hpp"

namespace suffice {

Method method_for(const MomentOptions& options) {
  using Response = Method::Response;
  using Third = MomentNeeds::Third;
  constexpr MomentNeeds means{}, covariances{true};
  switch (options.kernel) {
    case Kernel::sir:
      return {"SIR", Response::sliced, means, 10, sir, nullptr};
    case Kernel::save:
      return {"SAVE", Response::sliced, covariances, 5, save, slice_contrast};
    case Kernel::sir_ii:
      return {"SIRII", Response::sliced, covariances, 5, sir_alpha, slice_contrast};
    case Kernel::sir_alpha:
      return {"SIRAlpha", Response::sliced, covariances,
              5,          sir_alpha,        options.alpha > 0 ? slice_contrast : nullptr};
    case Kernel::directional_regression:
      return {"DirectionalRegression", Response::sliced, covariances, 5,
              directional_regression,  slice_contrast};
    case Kernel::phd:
      return {"PHD", Response::numeric, {false, true, Third::by_response}, 0, phd, phd_contrast};
    case Kernel::phd_residual:
      return {"PHD", Response::numeric, {false, true, Third::by_all}, 0, phd, phd_contrast};
    case Kernel::ols:
      return {"OLS", Response::numeric, {false, true}, 0, ols, nullptr};
    case Kernel::cumulative_sir:
      return {"CumulativeSlicing", Response::ordered, means, 20, cumulative_slicing, nullptr};
    case Kernel::cumulative_save:
    case Kernel::cumulative_dr:
      return {"CumulativeSlicing", Response::ordered,  covariances, 20,
              cumulative_slicing,  cumulative_contrast};
  }
  fail("Unknown kernel.");
}

double Standardized::share(Index h) const {
  return moments.slices[h].weight / moments.total.weight;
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

// g_h = (1{slice is h} - f_h) / sqrt(f_h).
Contrast slice_contrast(const Standardized& z) {
  const double freedom = static_cast<double>(z.slice_count() - 1);
  return {freedom, freedom, [&z](Index h, Index k) { return h == k ? 1 / z.share(h) - 1 : -1.0; }};
}

Matrix sum_of_squares(const std::vector<Matrix>& blocks) {
  Matrix sum = Matrix::Zero(blocks[0].rows(), blocks[0].cols());
  for (const Matrix& block : blocks) add_product(sum, block.transpose(), block, 1, {true});
  mirror_upper(sum);
  return sum;
}

}  // namespace suffice
