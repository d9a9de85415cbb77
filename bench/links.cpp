// The time to predict one row from C++ through each link: suffice_links
#include <cmath>
#include <cstdio>
#include <random>
#include <suffice/fit_model.hpp>
#include <suffice/scorer.hpp>

#include "timing.hpp"

using namespace suffice;

namespace {

constexpr Index columns = 20;

// y is a sum of curves in the first d columns.
void time_links(Index rows, Index d) {
  std::mt19937 engine(0);
  std::normal_distribution<double> normal;
  std::vector<double> x(rows * columns), y(rows);
  for (double& value : x) value = normal(engine);
  for (Index i = 0; i < rows; ++i) {
    y[i] = 0.2 * normal(engine);
    for (Index k = 0; k < d; ++k)
      y[i] += std::sin(1.5 * x[i * columns + k] + static_cast<double>(k));
  }
  const MatrixView view(x.data(), rows, columns);

  const auto time = [&](const char* name, const Model& model) {
    const Scorer scorer(model);
    double value;
    const double seconds = best_seconds(20, [&] {
      for (Index i = 0; i < 1000; ++i) scorer.predict(&x[i % rows * columns], &value);
    });
    std::printf("%6d rows, d = %d, %-8s %6.2f us\n", int(rows), int(d), name, 1e3 * seconds);
  };
  ModelOptions options;
  options.n_components = d;
  Model model = fit_model({view, y}, options);
  time("best", model);

  const Array scores = transform(view, model.reduction);
  const char* const names[] = {"linear", "surface", "network", "kernel"};
  for (const LinkKind kind :
       {LinkKind::linear, LinkKind::surface, LinkKind::network, LinkKind::kernel}) {
    if (kind == LinkKind::surface && d > 4) continue;
    LinkOptions link;
    link.kind = kind;
    model.regression = fit_regression({scores, y}, link);
    time(names[static_cast<int>(kind)], model);
  }
}

}  // namespace

int main() {
  for (const Index rows : {3000, 20000}) {
    for (const Index d : {2, 4, 8}) time_links(rows, d);
  }
}
