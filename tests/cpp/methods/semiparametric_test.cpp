#include "suffice/semiparametric.hpp"

#include <cmath>

#include "support.hpp"

using namespace suffice;

namespace {

// y = sin(x0 + x1 / 2) + noise, where x1 is curved in x0.
struct CurvedMean {
  CurvedMean() {
    x.col(1) += x.col(0).cwiseAbs();
    y = (x.col(0) + 0.5 * x.col(1)).array().sin() + 0.2 * normal_matrix(800, 1, 1).array();
    truth(0, 1) = 0.5;
    options.pivots = {0};
  }

  Matrix x = normal_matrix(800, 4), y, truth = Matrix::Identity(1, 4);
  SemiparametricOptions options;
};

void check_loadings(const Loadings& loadings, const Matrix& truth) {
  CHECK(loadings.estimate(0, 0) == 1);
  for (Index j = 1; j < 4; ++j) {
    const double error = std::sqrt(loadings.covariance(j, j));
    CHECK(error < 0.1);
    CHECK(std::abs(loadings.estimate(0, j) - truth(0, j)) < 4 * error);
  }
}

}  // namespace

TEST_CASE("the semiparametric estimators find an index and its errors from C++") {
  const CurvedMean example;
  const Data data{example.x, example.y};
  EquationOptions own;
  own.g = [](const MatrixView& y, const MatrixView& u) {
    Array values{y.rows(), 2};
    for (Index i = 0; i < y.rows(); ++i) {
      values.values.push_back(y(i, 0));
      values.values.push_back(y(i, 0) * std::cos(u(i, 0)));
    }
    return values;
  };
  own.a = example.x;
  for (const SemiparametricFit& fit :
       {fit_semiparametric(data, example.options),
        fit_semiparametric(data, example.options, {Equation::save}),
        fit_semiparametric(data, example.options, own), fit_efficient_score(data, example.options),
        fit_efficient_score(data, example.options, {Target::mean})}) {
    CHECK(fit.root == RootStatus::solved);
    CHECK(fit.reduction.dimension == 1);
    check_loadings(fit.loadings, example.truth);
  }
  const ForwardFit mave = fit_mave(data);
  check_loadings(mave_loadings(data, mave.reduction.components, mave.bandwidth, {0}),
                 example.truth);
}

TEST_CASE("empirical likelihood keeps the true direction and rejects another") {
  const CurvedMean example;
  Matrix directions = Matrix::Identity(2, 4);
  directions.row(0) = example.truth;
  const std::vector<double> statistics =
      empirical_likelihood({example.x, example.y}, directions, example.options, ScoreOptions{});
  CHECK(statistics[0] < 14);
  CHECK(statistics[1] > 100);
}

TEST_CASE("bad semiparametric options are refused") {
  CurvedMean example;
  const Data data{example.x, example.y};
  CHECK_THROWS_AS(fit_efficient_score(data, {}, {Target::moments}), InvalidArgument);
  CHECK_THROWS_AS(mave_loadings(data, example.truth, {}), InvalidArgument);
  example.options.pivots = {4};
  CHECK_THROWS_AS(fit_semiparametric(data, example.options), InvalidArgument);
}
