#include "suffice/envelopes.hpp"

#include "linalg/bases.hpp"
#include "linalg/graded.hpp"
#include "linalg/product.hpp"
#include "methods/envelopes/objective.hpp"
#include "support.hpp"

namespace suffice {

TEST_CASE("turning rows orthogonal keeps the small singular values") {
  const Matrix mix = orthonormal_in_order(normal_matrix(30, 30));
  Vector sizes(30);
  for (Index j = 0; j < 30; ++j) sizes(j) = std::pow(10.0, -0.7 * static_cast<double>(j));
  Matrix rows = mix * sizes.asDiagonal();
  const Matrix rotation = turn_orthogonal(rows);
  CHECK(largest_gap(gram(rotation), Matrix::Identity(30, 30)) < 1e-12);
  Vector found = rows.rowwise().norm();
  std::sort(found.data(), found.data() + 30, std::greater<>());
  CHECK(largest_gap(found.cwiseQuotient(sizes), Matrix::Ones(30, 1)) < 1e-10);
}

TEST_CASE("an envelope's expansion matches its differences") {
  const Vector deviations = normal_matrix(6, 1, 1).array().exp();
  const LeastSquaresTerm term{normal_matrix(6, 6, 2), normal_matrix(6, 1, 3)};
  const EnvelopeObjective objective(normal_matrix(6, 6), deviations, term);
  SplitSpace split = SplitSpace::of(orthonormal_in_order(normal_matrix(6, 6, 4)), 2);
  const Expansion expansion = objective.expand(split);
  const Matrix turn = 1e-4 * normal_matrix(2, 4, 5);
  const auto at = [&](double step) {
    const Matrix basis = split.basis + step * product(turn, split.complement);
    return objective.value(RowFactor(basis).orthonormal);
  };
  CHECK((at(1) - at(-1)) / (4 * expansion.slope.cwiseProduct(turn).sum()) ==
        doctest::Approx(1).epsilon(1e-4));
  CHECK((at(1) + at(-1) - 2 * at(0)) / (2 * expansion.curvature(turn).cwiseProduct(turn).sum()) ==
        doctest::Approx(1).epsilon(1e-4));
}

TEST_CASE("a response envelope is fitted, resampled and served through the public interface") {
  const Matrix x = normal_matrix(500, 2), noise = normal_matrix(500, 3, 1);
  Matrix y = 10 * noise;
  y.col(0) = x.col(0) + noise.col(0);
  const EnvelopeFit fit = fit_envelope({x, y});
  CHECK(fit.reduction.dimension == 1);
  CHECK(fit.predictor.coefficients(0, 0) == doctest::Approx(1).epsilon(0.1));
  CHECK(fit.ordinary_standard_errors(1, 0) > 5 * fit.standard_errors(1, 0));
  CHECK(bootstrap_envelope({x, y}, {}, {20, true}).values.size() == 20 * 6);

  Model model;
  model.linear = fit.predictor;
  std::vector<double> served(500 * 3);
  Scorer(model).predict(x, served.data());
  CHECK(served == predict(fit.predictor, x).values);
  CHECK_THROWS_AS(fit_envelope({x, y.topRows(499)}), InvalidArgument);
}

TEST_CASE("the generalised envelopes find one direction") {
  Matrix x = normal_matrix(1000, 3), y(1000, 2);
  x.col(0) *= 3;
  Random random(1);
  for (Index i = 0; i < 1000; ++i) {
    const double life = -std::log(1 - random.uniform()) * std::exp(-x(i, 0) / 3);
    y.row(i) << std::min(life, 1.0), life < 1;
  }
  for (const auto model : {EnvelopeModel::logistic, EnvelopeModel::poisson, EnvelopeModel::cox}) {
    const MatrixView response = model == EnvelopeModel::cox ? MatrixView(y) : MatrixView(y.col(1));
    const EnvelopeFit fit = fit_envelope({x, response}, {model});
    CHECK(fit.reduction.dimension == 1);
    CHECK(fit.reduction.components(0, 0) > 0.99);
  }
}

}  // namespace suffice
