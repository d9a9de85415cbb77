#include <Eigen/LU>
#include <numeric>

#include "engines/kernel_metric.hpp"
#include "engines/quasi_newton.hpp"
#include "linalg/product.hpp"
#include "support.hpp"

namespace suffice {
namespace {

constexpr Smoothness kinds[] = {Smoothness::rough, Smoothness::smooth, Smoothness::analytic};

// Two responses of three columns, with unequal weights, in units of `size` rows.
LinkRows example(Index n, Index size = 1) {
  LinkRows rows{0.7 * normal_matrix(n, 3),
                0.1 * normal_matrix(n, 2, 1),
                normal_matrix(n, 1, 2).array().abs() + 0.5,
                {}};
  rows.y.col(0).array() += rows.x.col(0).array().sin() + 3;
  rows.y.col(1).array() += rows.x.col(0).array() * rows.x.col(1).array();
  for (Index i = 0; i < n; ++i) rows.units.push_back(i / size);
  return rows;
}

double kernel_of(Smoothness smoothness, double r) {
  if (smoothness == Smoothness::analytic) return std::exp(-r * r);
  return (smoothness == Smoothness::smooth ? 1 + r + r * r / 3 : 1) * std::exp(-r);
}

// The prediction at `point` from the bordered system, solved by elimination.
Matrix by_definition(const LinkRows& rows, Smoothness smoothness, const Vector& ridges,
                     const Matrix& point) {
  const Index n = rows.size();
  Matrix a = Matrix::Ones(n + 1, n + 1), sides = Matrix::Zero(n + 1, 2), k = Matrix::Ones(1, n + 1);
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j)
      a(i, j) = kernel_of(smoothness, (rows.x.row(i) - rows.x.row(j)).norm());
    a(i, i) += ridges[i];
    k(0, i) = kernel_of(smoothness, (rows.x.row(i) - point).norm());
  }
  a(n, n) = 0;
  sides.topRows(n) = rows.y;
  return product(k, Matrix(a.partialPivLu().solve(sides)));
}

}  // namespace

TEST_CASE("a positive definite matrix is solved and inverted at every size of block") {
  for (const Index n : {1, 7, 24, 25, 61, 150, 430}) {
    const Matrix a = gram(normal_matrix(2 * n + 5, n)), b = normal_matrix(n, 37, 1);
    const PositiveDefinite factor(a);
    REQUIRE(static_cast<bool>(factor));
    CHECK(largest_gap(gram(factor.factor()), a) < 1e-10);
    CHECK(largest_gap(product(a, factor.solve(b)), b) < 1e-10);
    CHECK(largest_gap(product(a, factor.inverse()), Matrix::Identity(n, n)) < 1e-10);
    CHECK_FALSE(static_cast<bool>(PositiveDefinite(-a)));
  }
}

TEST_CASE("L-BFGS follows Rosenbrock's valley") {
  const auto valley = [](const Vector& x, Vector& gradient) {
    const double off = x[1] - x[0] * x[0];
    gradient << 2 * (x[0] - 1) - 400 * x[0] * off, 200 * off;
    return (x[0] - 1) * (x[0] - 1) + 100 * off * off;
  };
  Vector point = Eigen::Vector2d(-1.2, 1);
  CHECK(minimise(valley, point, {200}) < 1e-12);
}

TEST_CASE("the kernel's exponential is right to the last digit or so") {
  const Matrix squares = Vector::LinSpaced(20'001, 0, 17.3).cwiseAbs2().transpose();
  Matrix values = squares;
  apply_kernel(Smoothness::analytic, values);
  CHECK(values(0, 0) == 1);
  const Matrix expected = squares.unaryExpr([](double q) { return std::exp(-q); });
  CHECK((values - expected).cwiseQuotient(expected).cwiseAbs().maxCoeff() < 3e-16);
}

TEST_CASE("a kernel machine and its leave-out residuals equal their definitions") {
  for (const Smoothness smoothness : kinds) {
    for (const Index size : {1, 3}) {
      const LinkRows rows = example(30, size);
      const Vector ridges = row_ridges(rows.weights, 0.05);
      const Matrix point = normal_matrix(1, 3, 5);
      CHECK(largest_gap(KernelRidge(rows, smoothness, 0.05, 30).predict(point),
                        by_definition(rows, smoothness, ridges, point)) < 1e-9);
      std::vector<Index> others(30 - size);
      std::iota(others.begin(), others.end(), size);
      const Matrix without =
          by_definition(rows.take(others), smoothness, ridges(others), rows.x.row(0));
      CHECK(largest_gap(leave_out_residuals(rows, smoothness, 0.05).row(0),
                        rows.y.row(0) - without) < 1e-9);
    }
  }
}

TEST_CASE("a machine on some centres is close to the exact one") {
  const LinkRows rows = example(600);
  const Matrix points = 0.5 * normal_matrix(20, 3, 5);
  CHECK(largest_gap(KernelRidge(rows, Smoothness::smooth, 0.05, 150).predict(points),
                    KernelRidge(rows, Smoothness::smooth, 0.05, 600).predict(points)) < 0.02);
}

TEST_CASE("the derivatives of the deviance and of the machine match finite differences") {
  const LinkRows rows = example(30);
  const double step = 1e-6;
  for (const Smoothness smoothness : kinds) {
    Matrix by_distance, ignored;
    double by_ridge = 0, unused = 0;
    const Matrix distances = squared_distances(rows.x);
    const double value = kernel_deviance(distances, rows, smoothness, 0.05, by_distance, by_ridge);
    const auto slope = [&](const Matrix& moved, double ridge) {
      return (kernel_deviance(moved, rows, smoothness, ridge, ignored, unused) - value) / step;
    };
    Matrix moved = distances;
    moved(2, 7) = moved(7, 2) += step;
    CHECK(slope(moved, 0.05) == doctest::Approx(2 * by_distance(2, 7)).epsilon(1e-3));
    CHECK(slope(distances, 0.05 * std::exp(step)) == doctest::Approx(by_ridge).epsilon(1e-3));

    const KernelRidge fit(rows, smoothness, 0.05, 30);
    Matrix ahead = rows.x, behind = rows.x;
    ahead.col(1).array() += 1e-3;
    behind.col(1).array() -= 1e-3;
    const Matrix gradients = (fit.predict(ahead) - fit.predict(behind)) / 2e-3;
    CHECK(fit.gradient_products(rows)(1, 1) ==
          doctest::Approx(rows.weights.dot(gradients.rowwise().squaredNorm()) / rows.weights.sum())
              .epsilon(1e-3));
  }
}

TEST_CASE("the likelihood gives an idle column a long length, and finds the noise") {
  const LinkRows rows = example(200);
  KernelMetric metric = KernelMetric::even(rows.x, {}, Smoothness::analytic);
  const KernelTuner tuner(rows, 0);
  tuner.tune(metric, Freedom::lengths, 60);
  CHECK(metric.scale[2] < 0.05 * metric.scale[0]);
  CHECK(tuner.leave_out_loss(metric) < 1.3 * 2 * 0.1 * 0.1);
}

}  // namespace suffice
