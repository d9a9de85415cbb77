// Fitting and scoring from C++. Build with -DSUFFICE_BENCH=ON and run suffice_bench.
#include <Eigen/Core>
#include <cstdio>
#include <random>
#include <suffice/suffice.hpp>

#include "timing.hpp"

using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

int main() {
  constexpr int n = 1'000'000, p = 50, d = 3, cached_rows = 100, calls = 100'000;
  std::mt19937_64 engine(0);
  std::normal_distribution<double> normal;
  const auto draw = [&] { return normal(engine); };
  const Matrix x = Matrix::NullaryExpr(n, p, draw), truth = Matrix::Identity(2, p);
  const Eigen::VectorXd y = x.col(0).array() / (0.5 + (x.col(1).array() + 1.5).square()) +
                            0.5 * Eigen::ArrayXd::NullaryExpr(n, draw);
  std::printf("%s, 1,000,000 x 50\n", suffice::instruction_set());

  suffice::Reduction reduction;
  const auto report = [&](const char* name, auto fit) {
    const double seconds = best_seconds(5, [&] { reduction = fit(); });
    std::printf("%-24s %8.1f ms   error %.4f\n", name, 1e3 * seconds,
                suffice::subspace_distance(reduction.components, truth));
  };
  report("SIR", [&] { return suffice::fit({suffice::Kernel::sir, 2, {10}}, {x, y}); });
  report("SAVE", [&] { return suffice::fit({suffice::Kernel::save, 2, {10}}, {x, y}); });
  report("MAVE", [&] { return suffice::fit_mave({x, y}, {2}).reduction; });

  reduction = suffice::fit({suffice::Kernel::sir, d}, {x, y});
  const suffice::Scorer scorer(suffice::Model{reduction});
  Matrix scores(n, d);
  std::printf(
      "%-24s %8.1f ms\n", "batch transform",
      1e3 * best_seconds(9, [&] { scorer.transform(x, scores.data(), suffice::threads()); }));

  const Eigen::VectorXd mean = Eigen::Map<const Eigen::VectorXd>(reduction.mean.data(), p);
  const Matrix basis = Eigen::Map<const Matrix>(reduction.components.values.data(), d, p);
  const Eigen::Matrix<double, d, p, Eigen::RowMajor> fixed_basis = basis;
  const Eigen::Matrix<double, p, 1> fixed_mean = mean;
  Eigen::VectorXd centred(p);
  const auto per_row = [&](const char* name, auto score) {
    const double seconds = best_seconds(20, [&] {
      for (int call = 0; call < calls; ++call) score(call % cached_rows, call);
    });
    std::printf("%-24s %8.1f ns   sum %.6f\n", name, 1e9 * seconds / calls,
                scores.topRows(calls).sum());
  };
  per_row("one row: Scorer",
          [&](int i, int to) { scorer.transform(x.row(i).data(), &scores(to, 0)); });
  per_row("one row: Eigen", [&](int i, int to) {
    centred = x.row(i).transpose() - mean;
    scores.row(to).transpose().noalias() = basis * centred;
  });
  per_row("one row: Eigen, fixed", [&](int i, int to) {
    const Eigen::Matrix<double, p, 1> row = x.row(i).head<p>().transpose() - fixed_mean;
    scores.row(to).head<d>() = fixed_basis.lazyProduct(row);
  });
}
