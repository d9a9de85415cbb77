#include "linalg/product.hpp"
#include "methods/inverse/analysis.hpp"
#include "suffice/lars.hpp"
#include "support.hpp"

namespace suffice {

TEST_CASE("every knot of the lasso path satisfies the optimality conditions") {
  for (const Index p : {Index{12}, Index{90}}) {
    const Matrix x = normal_matrix(30, p).colwise() + Vector(normal_matrix(30, 1, 1));
    const Vector y = normal_matrix(30, 1, 2);
    const LarsPath path = lars_path(x, y, {});
    CHECK(path.alphas.back() == 0);
    for (Index k = 0; k < length(path.alphas); ++k) {
      const Vector fitted = x(Eigen::placeholders::all, path.entered) *
                            to_matrix(path.coefficients).row(k).transpose();
      const double largest = (x.transpose() * (y - fitted)).cwiseAbs().maxCoeff() / 30;
      CHECK(std::abs(largest - path.alphas[k]) < 1e-9);
    }
  }
}

TEST_CASE("tests and resamples of each kernel tell one direction from noise") {
  const Index n = 2500;
  const Matrix x = normal_matrix(n, 5);
  const Vector y = (x.col(0).array() + 1).square() + normal_matrix(n, 1, 1).array();
  const Vector weights = normal_matrix(n, 1, 2).cwiseAbs();
  for (const Kernel kernel : {Kernel::sir, Kernel::save, Kernel::directional_regression,
                              Kernel::phd, Kernel::phd_residual, Kernel::cumulative_dr}) {
    const Analysis analysis({kernel}, {x, y, weights});
    const TailEvidence tests = tail_tests(analysis, 5);
    const NullMoments null = tests.measured_null(thorough_pair_rows(analysis.sample()));
    const Eigen::ArrayXd scores = (tests.tested() - null.mean) / null.variance.sqrt();
    CHECK(scores(0) > 5);
    CHECK(scores(1) < 4);
    const PermutedTails tails = permute_tails(analysis, 2, {3, 0});
    CHECK(tails.largest.maxCoeff() < analysis.estimate().spectrum.values().cwiseAbs().maxCoeff());
    CHECK(bootstrap_directions(analysis, 1, {3, 0}).col(0).cwiseAbs().minCoeff() > 0.9);
  }
}

}  // namespace suffice
