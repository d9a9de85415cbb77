// The speed of a network's training step and of its evaluation, on one thread.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <numeric>

#include "methods/network/conversion.hpp"

namespace {

using namespace suffice;

// The least CPU time of several calls.
template <class Function>
double seconds(Function function) {
  double least = 1e9;
  for (int repeat = 0; repeat < 15; ++repeat) {
    const std::clock_t start = std::clock();
    function();
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

void measure(Index scores, Index width, Index classes, Index members) {
  constexpr Index n = 4096, batch = 144, steps = 100;
  Random random(0);
  const Matrix x = Matrix(n, scores).unaryExpr([&](double) { return random.normal(); });
  const Matrix y = Matrix(n, 1).unaryExpr(
      [&](double) { return double(random.below(std::max<Index>(classes, 2))); });
  const InputTable table(columns_of_matrix(x), n, scores);
  const auto objective = make_objective(NetworkLoss::mean, y, classes, Vector::Ones(n), {});
  const Index q = objective->outputs();
  NetworkWeights weights({&table, FloatVector::Ones(scores), scores, {}, width, 2, q});
  weights.randomise({}, random);
  WeightedRows rows{std::vector<Index>(n), std::vector<double>(n, 1)};
  std::iota(rows.rows.begin(), rows.rows.end(), 0);
  NetworkTrainer trainer(weights, *objective, rows, {0.1}, batch, random);
  const double training = seconds([&] { trainer.run(steps, 1, 1); }) / (steps * batch);
  // A weight takes three multiply-adds for each row, or two in the basis. Padding does not count.
  const Index work = 4 * scores * scores + 6 * (width * (scores + width) + (width + scores) * q);

  Network network = plain_network(*objective, std::vector<NetworkWeights>(members, weights));
  network.lower = network.upper = std::vector<double>(scores);
  Matrix out(n, q);
  const double together = seconds([&] { network.evaluate(x.data(), n, out.data()); });
  const double alone = seconds([&] {
    for (Index i = 0; i < n; ++i) network.evaluate(&x(i, 0), &out(i, 0));
  });
  std::printf("| %d | %d | %d | %.0f | %d | %.2f | %.2f |\n", int(scores), int(width), int(q),
              1e-9 * double(work) / training, int(members), 1e6 * alone / n, 1e6 * together / n);
}

}  // namespace

int main() {
  std::printf(
      "%s\n| Scores | Width | Outputs | Training, GFLOP/s | Members | One row, us | In a batch, us "
      "|\n",
      instruction_set());
  measure(16, 64, 0, 5);
  measure(16, 128, 26, 2);
  measure(32, 128, 0, 5);
  measure(64, 128, 77, 4);
}
