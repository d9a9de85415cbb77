#include "methods/wide/columns.hpp"
#include "suffice/sparse.hpp"
#include "support.hpp"

using namespace suffice;

namespace {

// Half of X is 0, and y depends on its first and last columns.
struct WideExample {
  WideExample(Index rows, Index cols) : x(normal_matrix(rows, cols).cwiseMax(0)), y(rows) {
    const Matrix noise = normal_matrix(rows, 1, 1);
    for (Index i = 0; i < rows; ++i) y[i] = x(i, 0) - x(i, cols - 1) + 0.1 * noise(i, 0);
    for (Index j = 0; j < cols; ++j) {
      for (std::int32_t i = 0; i < rows; ++i) {
        if (x(i, j) != 0) row_of.push_back(i), values.push_back(x(i, j));
      }
      starts.push_back(length(values));
    }
  }

  WideData dense() const { return {MatrixView(x), y}; }
  WideData sparse() const {
    return {SparseView{x.rows(), x.cols(), starts.data(), row_of.data(), values.data()}, y};
  }
  std::vector<Index> truth() const { return {0, x.cols() - 1}; }

  Matrix x;
  std::vector<double> y, values;
  std::vector<Index> starts{0};
  std::vector<std::int32_t> row_of;
};

}  // namespace

TEST_CASE("a wide X acts as its standardised matrix, dense or sparse") {
  for (const Index cols : {3, 70, 2051}) {
    const WideExample example(67, cols);
    Matrix z = example.x.rowwise() - example.x.colwise().mean();
    z.colwise().normalize();
    const Matrix values = normal_matrix(67, 3, 2), there = z.transpose().lazyProduct(values);
    const Matrix back = z.lazyProduct(there), by_columns = example.x.transpose();
    const WideData transposed{MatrixView(by_columns.transpose()), example.y};
    for (const WideData& data : {example.dense(), transposed, example.sparse()}) {
      Columns columns(data, wide_sample(data, "test"));
      columns.measure(nullptr, {});

      CHECK(largest_gap(columns.cross(values), there) < 1e-11);
      CHECK(largest_gap(columns.times(there), back) < 1e-10);
      CHECK(largest_gap(columns.there_and_back(values), back) < 1e-10);
      if (!columns.sparse())
        CHECK(largest_gap(columns.of_rows(), z.lazyProduct(z.transpose())) < 1e-11);
    }
  }
}

TEST_CASE("screening gives one result for dense and sparse X") {
  const WideExample example(90, 45);
  for (const Screening method :
       {Screening::sis, Screening::sirs, Screening::distance_correlation}) {
    CHECK(largest_gap(to_matrix(screen(example.dense(), method).scores),
                      to_matrix(screen(example.sparse(), method).scores)) < 1e-10);
  }
  const MatrixView first(example.x.data(), 90, 1, 45, 1);
  CHECK(screen(example.dense(), Screening::distance_correlation).scores[0] ==
        doctest::Approx(distance_correlation(first, example.y)).epsilon(1e-9));
}

TEST_CASE("the Krylov estimators find the direction from C++") {
  const WideExample example(300, 12);
  Matrix truth = Matrix::Zero(1, 12);
  truth(0, 0) = 1, truth(0, 11) = -1;
  const KrylovFit fit = fit_krylov(example.sparse());
  CHECK(fit.dimension == 1);
  CHECK(subspace_distance(fit.components, truth) < 0.1);
  CHECK(subspace_distance(fit_alternating_inverse_regression(example.dense(), {1}).components,
                          truth) < 0.15);
  const Array scores =
      transform(std::get<SparseView>(example.sparse().x), fit.mean, fit.score_map());
  CHECK(largest_gap(to_matrix(scores), to_matrix(transform(example.x, fit))) < 1e-12);
}

TEST_CASE("the sparse estimators select columns from C++") {
  const WideExample example(150, 600);
  SparseOptions options;
  for (const Penalty penalty : {Penalty::lasso, Penalty::adaptive_lasso, Penalty::scad}) {
    options.penalty = penalty;
    CHECK(fit_sparse_sir(example.sparse(), options).selected == example.truth());
  }
  CHECK(fit_sparse_mave(example.dense()).selected == example.truth());
  options.penalty = Penalty::dantzig;
  CHECK_THROWS_AS(fit_sparse_sir(example.dense(), options), InvalidArgument);

  const Selector select = [&](const std::vector<double>& weights) {
    return fit_sparse_sir({MatrixView(example.x), example.y, weights}).selected;
  };
  CHECK(selection_frequencies(select, 150, 600, {}, {6, 0.8})[599] == 1);
}

TEST_CASE("any method can be made sparse from C++") {
  const WideExample example(400, 9);
  const Refitter refit = [&](const std::vector<Index>& used, const std::vector<double>& weights,
                             Index d) -> Reduction {
    std::vector<Column> columns;
    for (const Index j : used) columns.push_back(MatrixView(example.x).column(j));
    return fit(MomentOptions{Kernel::sir, d}, {MatrixView(columns, 400), example.y, weights});
  };
  CHECK(fit_sparse(refit, example.x, {}, {1}).selected == example.truth());
}

TEST_CASE("a malformed sparse X is refused") {
  WideExample example(20, 4);
  example.row_of.back() = 20;
  CHECK_THROWS_AS(fit_krylov(example.sparse()), InvalidArgument);
  example.starts[2] = -1;
  CHECK_THROWS_AS(screen(example.sparse(), Screening::sis), InvalidArgument);
}
