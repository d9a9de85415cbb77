#include <cmath>

#include "linalg/bases.hpp"
#include "methods/forward/kernel_criterion.hpp"
#include "methods/forward/responses.hpp"
#include "support.hpp"

using namespace suffice;

namespace {

struct Example {
  Matrix x = normal_matrix(600, 5);
  Matrix y =
      x.col(0).array().sin() + x.col(1).array().square() + 0.2 * normal_matrix(600, 1, 1).array();
  Matrix truth = Matrix::Identity(2, 5);
};

}  // namespace

TEST_CASE("the forward methods find two directions from C++") {
  const Example example;
  const Data data{example.x, example.y};
  for (const ForwardFit& found :
       {fit(MaveOptions{}, data), fit(DmaveOptions{}, data), fit(SlicedRegressionOptions{}, data),
        fit(OpgOptions{}, data), fit(StructureAdaptiveOptions{}, data),
        fit(SemiparametricLeastSquaresOptions{}, data), fit(KullbackLeiblerOptions{}, data)}) {
    CHECK(found.reduction.status.converged);
    CHECK(subspace_distance(found.reduction.components, example.truth) < 0.2);
  }
  CHECK_THROWS_AS(fit_mave({example.x, example.y.topRows(9)}), InvalidArgument);
  CHECK_THROWS_AS(fit_mave(data, {0}), InvalidArgument);
}

TEST_CASE("the kernel criteria have the gradients of their values") {
  const Example example;
  Rows rows;
  rows.z = example.x.cast<float>();
  rows.weights = Vector::LinSpaced(600, 0.5, 1.5);
  const Matrix basis = nearest_orthonormal(normal_matrix(5, 2, 2)),
               step = 1e-6 * normal_matrix(5, 2, 3);
  const Matrix classes = soft_classes(example.y, rows.weights, false);
  for (const KernelLoss criterion : {KernelLoss::squares, KernelLoss::log_score}) {
    const auto objective = kernel_criterion(criterion, rows, classes, rows.weights / 600, 0.4);
    Matrix gradient;
    const double rise = objective(basis + step, gradient) - objective(basis - step, gradient);
    objective(basis, gradient);
    CHECK(rise / (2 * gradient.cwiseProduct(step).sum()) == doctest::Approx(1).epsilon(1e-5));
  }
}
