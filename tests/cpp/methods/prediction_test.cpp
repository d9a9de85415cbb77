#include "base/parallel.hpp"
#include "linalg/product.hpp"
#include "methods/prediction/kernel_directions.hpp"
#include "suffice/directions.hpp"
#include "support.hpp"

namespace suffice {
namespace {

struct Curved {
  explicit Curved(Index n, Index p = 6, std::uint64_t seed = 0) : x(normal_matrix(n, p, seed)) {
    mean = (x.col(0) + x.col(1)).array().sin() + 0.5 * x.col(2).array().square();
    y = mean + 0.1 * normal_matrix(n, 1, seed + 100);
  }
  Matrix x;
  Vector mean, y;
};

double root_mean_square(const Matrix& errors) { return std::sqrt(errors.array().square().mean()); }

}  // namespace

TEST_CASE("a regression is cross-fitted through a callback") {
  const Curved train(600), test(2000, 6, 1);
  LinkOptions options;
  options.refit = [&](Index, const Fold& fold) {
    return transform(train.x, fit_mave({train.x, train.y, fold.train}, {2}).reduction);
  };
  const Reduction reduction = fit_mave({train.x, train.y}, {2}).reduction;
  Regression regression = fit_regression({transform(train.x, reduction), train.y}, options);
  const auto bounds = predict_interval(regression, transform(test.x, reduction), 0.9);
  const Vector lower = to_matrix(bounds.first), upper = to_matrix(bounds.second);
  const auto inside = (lower.array() < test.y.array() && test.y.array() < upper.array()).count();
  CHECK((inside > 1740 && inside < 1880));
  CHECK((upper - lower).mean() < 0.5);

  regression.mean.members.clear();
  CHECK_THROWS_AS(regression.validate(), InvalidArgument);
}

TEST_CASE("kernel directions find the subspace, and their held-out errors are those of new rows") {
  const Curved train(400, 12), test(1000, 12, 1);
  KernelDirections fit({train.x, train.y});
  Matrix truth = Matrix::Zero(2, 12);
  truth(0, 0) = truth(0, 1) = truth(1, 2) = 1;
  const Matrix directions = fit.directions().topRows(2);
  CHECK(subspace_distance(directions, truth) < 0.06);
  CHECK(subspace_distance(fit.directions_without(0, 2), truth) < 0.08);

  const auto scores = [&](const Matrix& x) {
    return product(Matrix(x.rowwise() - fit.centre().transpose()), Matrix(directions.transpose()));
  };
  CHECK(largest_gap(gram(scores(train.x)) / 400, Matrix::Identity(2, 2)) < 1e-8);
  const Vector held = train.y(fit.held_out_rows());
  const double expected = root_mean_square(fit.held_out(2) - held);
  const Matrix predicted = to_matrix(predict(fit.link(scores(train.x)), scores(test.x)));
  CHECK(root_mean_square(predicted - test.y) == doctest::Approx(expected).epsilon(0.25).scale(0));
  CHECK(expected < 0.15);
  CHECK(root_mean_square(fit.held_out(1) - held) > 3 * expected);
}

TEST_CASE("kernel directions take classes with more columns than rows, on any number of threads") {
  Matrix x = normal_matrix(60, 500);
  const Vector labels = Vector::NullaryExpr(60, [](Index i) { return static_cast<double>(i % 3); });
  for (Index i = 0; i < 60; ++i) x.row(i).segment(30 * (i % 3), 30).array() += 1.5;
  const auto probabilities = [&](int threads) {
    const ContextScope scope({threads});
    KernelDirections fit({x, labels, {}, {"a", "b", "c"}});
    const Matrix held = fit.held_out(2);
    Matrix own(60, 1);
    for (Index k = 0; k < 60; ++k) own(k, 0) = held(k, fit.held_out_rows()[k] % 3);
    return own;
  };
  const Matrix own = probabilities(1);
  CHECK(own.minCoeff() > 0.5);
  CHECK(own.maxCoeff() <= 21.0 / 22 + 1e-12);
  CHECK(probabilities(3) == own);
}

TEST_CASE("every link is scored from a file with the bits of the fit") {
  const Curved train(150, 3);
  for (const LinkKind kind :
       {LinkKind::linear, LinkKind::surface, LinkKind::kernel, LinkKind::best}) {
    Model model{reduction_onto({train.x, train.y}, Matrix(Matrix::Identity(3, 3)))};
    const Array scores = transform(train.x, model.reduction);
    model.regression = fit_regression({scores, train.y}, {kind});
    const Scorer scorer(from_json(to_json(model)));
    Vector batch(150), lower(150), upper(150);
    scorer.predict(train.x, batch.data());
    scorer.predict(&train.x(9, 0), &batch[9]);
    scorer.predict_interval(train.x, 0.8, lower.data(), upper.data());
    CHECK(to_std(batch) == predict(model.regression->mean, scores).values);
    CHECK(to_std(upper) == predict_interval(*model.regression, scores, 0.8).second.values);
  }
}

}  // namespace suffice
