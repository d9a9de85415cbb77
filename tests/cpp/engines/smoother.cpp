#include "engines/smoother.hpp"

#include <cmath>

#include "support.hpp"

using namespace suffice;

TEST_CASE("kernel sums equal the plain loop at every shape") {
  for (const Index d : {1, 2, 3, 5}) {
    for (const Index count : {1, 7, 12, 29}) {
      const Matrix anchors = normal_matrix(count + 8, d, 1),
                   sources = normal_matrix(9 * count, d, 2);
      const Matrix features = normal_matrix(9 * count, count, 3);
      const Vector precision = Vector::LinSpaced(anchors.rows(), 0.5, 4);
      const Matrix weights =
          Matrix::NullaryExpr(anchors.rows(), sources.rows(), [&](Index a, Index s) {
            return std::pow(1 + precision[a] * (anchors.row(a) - sources.row(s)).squaredNorm() / 32,
                            -16);
          });
      CHECK(largest_gap(kernel_sums(anchors, precision, sources, features), weights * features) <
            1e-12);
    }
  }
}

TEST_CASE("cells respect their budget, and each holds a row") {
  const Matrix index = normal_matrix(5000, 2).array().exp();
  const CellTree tree(index, Vector::Ones(5000), Vector::Constant(2, 1e-3), 100);
  RowCells cells = tree.assign(index);
  cells.drop_empty();
  CHECK(cells.count == 100);
  cells = tree.assign(index.topRows(1));
  cells.drop_empty();
  CHECK(cells.count == 1);
}
