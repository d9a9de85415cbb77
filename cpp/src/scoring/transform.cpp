#include "base/sample.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "suffice/reduction.hpp"

namespace suffice {

void transform(const MatrixView& x, const MatrixView& mean, const MatrixView& components,
               double* scores, const Context& context) {
  const ContextScope scope(context);
  const Index p = components.cols(), d = components.rows();
  if (x.cols() != p || mean.rows() != p || mean.cols() != 1) {
    fail("X has ", x.cols(), " columns and the mean ", mean.rows() * mean.cols(),
         " values, but the components have ", p, " columns.");
  }
  if (x.rows() == 0 || d == 0) return;
  if (!scores) fail("The pointer to the scores is null.");
  const RowReader reader(x, to_matrix(mean));
  const Index width = padded_width(p), height = std::min(panel_rows(width), x.rows());
  Matrix directions = Matrix::Zero(p, padded_width(d));
  directions.leftCols(d) = to_matrix(components).transpose();
  const Partition tasks(x.rows(), (Index{1} << 16) / width);
  parallel_for(tasks.size(), [&](Index task) {
    Matrix panel(height, width), result(height, directions.cols());
    for_each_block(tasks[task], height, [&](Range block) {
      reader.read(block, panel);
      result.setZero();
      add_product(result.topRows(block.size()), panel.topLeftCorner(block.size(), p), directions);
      if (!std::isfinite(result.sum())) fail_on_values(x, "X");
      Eigen::Map<Matrix>(scores + block.begin * d, block.size(), d) =
          result.topLeftCorner(block.size(), d);
    });
  });
}

Array transform(const MatrixView& x, const Reduction& reduction, const Context& context) {
  const Index d = reduction.components.rows;
  Array scores{x.rows(), d, std::vector<double>(x.rows() * d)};
  transform(x, reduction.mean, reduction.components, scores.values.data(), context);
  return scores;
}

}  // namespace suffice
