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

TEST_CASE("a row is assigned to the leaf that a plain descent reaches") {
  for (const Index d : {1, 2, 3, 5}) {
    for (const Index rows : {3, 6000}) {
      Matrix index = normal_matrix(rows, d).array().cube();
      index.col(d - 1) = (4 * index.col(d - 1)).array().round();
      const CellTree tree(index, Vector::Ones(rows), Vector::Constant(d, 1e-3), 150);
      const auto& nodes = tree.nodes();
      // Other rows: far out, and on each threshold.
      Matrix others = normal_matrix(length(nodes) + 2, d, 7);
      for (Index k = 0; k < length(nodes); ++k) {
        if (nodes[k].cell < 0) others(k, nodes[k].axis) = nodes[k].threshold;
      }
      others.bottomRows(2) = Eigen::Vector2d(-1e300, 1e300).replicate(1, d);
      for (const Matrix& points : {index, others}) {
        std::vector<std::int32_t> expected;
        for (Index i = 0; i < points.rows(); ++i) {
          const CellTree::Node* at = &nodes[0];
          while (at->cell < 0) at = &nodes[at->next + (points(i, at->axis) > at->threshold)];
          expected.push_back(at->cell);
        }
        CHECK(tree.assign(points).of_row == expected);
      }
    }
  }
}
