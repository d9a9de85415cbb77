// Fits, streams and saves y = x1 + x2^2 + noise.
#include <Eigen/Core>
#include <cstdlib>
#include <iostream>
#include <random>
#include <suffice/suffice.hpp>

void check(bool condition, const char* what) {
  if (condition) return;
  std::cerr << "Failed: " << what << '\n';
  std::exit(1);
}

int main(int, char** arguments) {
  std::mt19937 engine(1);
  std::normal_distribution<double> normal;
  const auto draw = [&] { return normal(engine); };
  const Eigen::MatrixXd x = Eigen::MatrixXd::NullaryExpr(4000, 6, draw);
  const Eigen::VectorXd y =
      x.col(0) + x.col(1).cwiseAbs2() + 0.2 * Eigen::VectorXd::NullaryExpr(4000, draw);
  const Eigen::MatrixXd truth = Eigen::MatrixXd::Identity(2, 6);

  const suffice::MomentOptions options{suffice::Kernel::directional_regression};
  const suffice::MomentResult moments = suffice::fit(options, {x, y});
  check(moments.dimension == 2 && suffice::subspace_distance(moments.components, truth) < 0.3,
        "fit");

  // A stream of raw pointers with strides, interrupted by a save.
  const auto half = [&](int first) {
    return suffice::Data{{x.data() + first, 2000, 6, 1, 4000}, {y.data() + first, 2000}};
  };
  suffice::MomentStream stream(options);
  stream.add(half(0));
  suffice::Model paused{stream.result()};
  paused.stream = stream.state();
  suffice::save(paused, arguments[1]);
  suffice::MomentStream resumed(options, *suffice::load(arguments[1]).stream);
  resumed.add(half(2000));
  check(resumed.rows() == 4000 &&
            suffice::subspace_distance(resumed.result().components, truth) < 0.3,
        "stream");

  suffice::Model model{suffice::fit_mave({x, y}).reduction};
  model.regression = suffice::fit_regression({suffice::transform(x, model.reduction), y});
  Eigen::VectorXd predicted(4000);
  suffice::Scorer(model).predict(x, predicted.data(), suffice::threads());
  check((predicted - y).squaredNorm() / 4000 < 0.06, "predict");

  const suffice::FittedModel chosen = suffice::fit_model({x, y});
  suffice::save(chosen, arguments[1]);
  suffice::Scorer(arguments[1]).predict(x, predicted.data());
  check(chosen.reduction.dimension == 2 && (predicted - y).squaredNorm() / 4000 < 0.06,
        "fit_model");

  try {
    suffice::fit(options, {x, y.head(10)});
  } catch (const suffice::InvalidArgument&) {
    return 0;
  }
  check(false, "a typed exception");
}
