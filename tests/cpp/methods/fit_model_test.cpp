#include <cmath>

#include "support.hpp"

namespace suffice {
namespace {

Matrix predictions_of(const Model& model, const Matrix& x) {
  const Scorer scorer(from_json(to_json(model)));
  Matrix values(x.rows(), scorer.n_outputs());
  scorer.predict(x, values.data());
  return values;
}

// Little training, since these also run under the sanitizers.
ModelOptions brief() {
  ModelOptions options;
  options.effort = 0.25;
  options.cv = 3;
  return options;
}

}  // namespace

TEST_CASE("one call finds the dimension and a regression whose intervals cover") {
  const auto mean_of = [](const Matrix& x) -> Vector {
    return x.col(0) + x.col(1) + x.col(2).cwiseAbs2();
  };
  const Matrix x = normal_matrix(300, 5), fresh = normal_matrix(2000, 5, 1);
  const Vector y = mean_of(x) + 0.3 * normal_matrix(300, 1, 2),
               future = mean_of(fresh) + 0.3 * normal_matrix(2000, 1, 3);
  ModelOptions options = brief();
  options.feature_names = {"a", "b", "c", "d", "e"};
  const FittedModel model = fit_model({x, y}, options);
  CHECK(model.reduction.dimension == 2);
  CHECK(model.feature_names == options.feature_names);
  CHECK(model.loss < 0.1 * model.constant_loss);
  CHECK((predictions_of(model, fresh) - future).squaredNorm() / 2000 < 0.2);  // the noise has 0.09

  Vector lower(2000), upper(2000);
  Scorer(model).predict_interval(fresh, 0.9, lower.data(), upper.data());
  const auto inside = (lower.array() < future.array() && future.array() < upper.array()).count();
  CHECK((inside > 1700 && inside < 1900));
}

TEST_CASE("one call predicts a constant for noise") {
  const Matrix x = normal_matrix(120, 3);
  const Vector y = normal_matrix(120, 1, 1);
  const FittedModel model = fit_model({x, y}, brief());
  CHECK(model.reduction.dimension == 0);
  CHECK((predictions_of(model, x).array() - y.mean()).abs().maxCoeff() < 1e-9);
}

TEST_CASE("one call takes labels, censored times, counts and a sparse X") {
  const Index n = 200;
  const Matrix x = normal_matrix(n, 3), probes = (Matrix(2, 3) << -1, 0, 0, 1, 0, 0).finished();
  const Vector noise = normal_matrix(n, 1, 1);
  ModelOptions options = brief();
  options.link = LinkKind::linear;

  SUBCASE("labels") {
    const Vector codes = ((x.col(0) + 0.5 * noise).array() > 0).cast<double>();
    const FittedModel model = fit_model({x, codes, {}, {"low", "high"}}, options);
    CHECK(std::get<std::string>(model.classes.at(1)) == "high");
    const Matrix probabilities = predictions_of(model, probes);
    CHECK((probabilities(0, 0) > 0.9 && probabilities(1, 1) > 0.9));
  }
  SUBCASE("censored times") {
    const Vector life = (0.5 * noise - x.col(0)).array().exp();
    Matrix y(n, 2);
    y << life.cwiseMin(2), (life.array() < 2).cast<double>();
    options.censored = true;
    Vector alive(2);
    Scorer(fit_model({x, y}, options)).predict_survival(probes, {1.0}, alive.data());
    CHECK((alive[0] > 0.85 && alive[1] < 0.15));  // 0.98 and 0.02
  }
  SUBCASE("counts") {
    const Vector offsets = 3 + 0.5 * noise.array(),
                 counts = (offsets + 0.5 * x.col(0)).array().exp().round();
    options.offsets = offsets;
    const Matrix rates = predictions_of(fit_model({x, counts}, options), probes);
    CHECK(std::abs(std::log(rates(1, 0)) - 0.5) < 0.05);
  }
  SUBCASE("a sparse X") {
    const Matrix dense = x.cwiseMax(0);
    std::vector<Index> starts{0};
    std::vector<std::int32_t> row_of;
    std::vector<double> values;
    for (Index j = 0; j < 3; ++j) {
      for (std::int32_t i = 0; i < n; ++i) {
        if (dense(i, j) == 0) continue;
        row_of.push_back(i);
        values.push_back(dense(i, j));
      }
      starts.push_back(length(values));
    }
    const SparseView sparse{n, 3, starts.data(), row_of.data(), values.data()};
    const Vector y = dense.col(0) + 0.2 * noise;
    const FittedModel model = fit(options, WideData{sparse, y});
    CHECK((predictions_of(model, dense) - dense.col(0)).cwiseAbs().mean() < 0.05);
    CHECK(model.region->axes.values == fit_training_region(dense).axes.values);
  }
}

TEST_CASE("one call refuses options that contradict the data, before it trains") {
  const Matrix x = normal_matrix(50, 3);
  const Vector y = Vector::Zero(50);
  ModelOptions options;
  options.feature_names = {"a"};
  CHECK_THROWS_WITH_AS(fit_model({x, y}, options), doctest::Contains("1 feature names"),
                       InvalidArgument);
  options = {};
  options.censored = true;
  CHECK_THROWS_WITH_AS(fit_model({x, y, {}, {"a", "b"}}, options), doctest::Contains("only one"),
                       InvalidArgument);
  CHECK_THROWS_AS(fit_model({x, y.head(10)}), InvalidArgument);
}

}  // namespace suffice
