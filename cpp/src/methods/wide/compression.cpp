#include "methods/wide/compression.hpp"

#include <cmath>
#include <map>

#include "engines/row_blocks.hpp"
#include "linalg/bases.hpp"
#include "linalg/panel.hpp"
#include "linalg/scaling.hpp"
#include "validation/copies.hpp"

namespace suffice {
namespace {

// Beyond this, the covariances cost more than the steps that they save.
constexpr Index most_columns = 1200;

// The rows of positive weight, parted so that every split treats those of a part alike.
std::map<std::uint64_t, std::vector<Index>> parts_of(const std::vector<Training>& splits,
                                                     const Vector& roots) {
  std::map<std::uint64_t, std::vector<Index>> parts;
  for (Index i = 0; i < roots.size(); ++i) {
    std::uint64_t key = 0;
    for (Index s = 0; s < length(splits); ++s) {
      key += key_of(splits[s].trains[i], 2 * s) + key_of(splits[s].holds[i], 2 * s + 1);
    }
    if (roots[i] > 0) parts[key].push_back(i);
  }
  return parts;
}

// Equally weighted rows with mean 0 and this covariance, one more than its rank.
Matrix simplex(const Matrix& covariance, const Vector& sizes) {
  const Vector inverse = reciprocals(sizes);
  const Axes axes = principal_axes(inverse.asDiagonal() * covariance * inverse.asDiagonal());
  const Index rank = (axes.values.array() > 1e-14 * std::abs(axes.values[0])).count();
  Matrix rows = Matrix::Zero(rank + 1, sizes.size());
  if (rank == 0) return rows;
  rows.topRows(rank) = axes.values.head(rank).cwiseSqrt().asDiagonal() *
                       axes.vectors.leftCols(rank).transpose() * sizes.asDiagonal();
  // The reflection that takes the last, empty row to the constant.
  const double u = 1 / std::sqrt(static_cast<double>(rank + 1));
  const Eigen::RowVectorXd sum = rows.colwise().sum();
  rows.topRows(rank).rowwise() -= u * u / (1 - u) * sum;
  rows.row(rank) = u * sum;
  return rows / u;
}

}  // namespace

std::optional<CompressedRows> compress(const MatrixView& x, const Columns& columns,
                                       const Matrix& scores, const std::vector<Training>& splits) {
  const Index p = columns.cols(), q = scores.cols(), width = p + q + 1;
  const auto shrinks = [&](Index parts) { return 8 * parts * width <= columns.rows(); };
  if (columns.sparse() || p > most_columns || !shrinks(length(splits))) return {};
  const auto parts = parts_of(splits, columns.roots());
  if (!shrinks(length(parts))) return {};

  const RowReader reader(x, columns.mean());
  Matrix all(length(parts) * width, p + q);
  CompressedRows result;
  std::vector<Index> like;  // for each new row, an old one of its part
  for (const auto& part : parts) {
    const std::vector<Index>& rows = part.second;
    const auto add = [&](Index begin, Index end, Matrix& sums) {
      Matrix block(end - begin, width);
      reader.read({begin, end}, block, rows.data());
      for (Index k = 0; k < block.rows(); ++k) {
        const Index i = rows[begin + k];
        const double root = block(k, p + q) = columns.roots()[i];
        block.row(k).head(p).array() *= root * columns.factors().transpose().array();
        block.row(k).segment(p, q) = scores.row(i);
      }
      add_product(sums, block.transpose(), block, 1, {true});
    };
    Matrix sums = sum_row_blocks(length(rows), width * width / 16, width, width, add);
    mirror_upper(sums);
    const double share = sums(p + q, p + q);
    const Matrix moments = sums.topLeftCorner(p + q, p + q) / share;
    const Vector mean = sums.col(p + q).head(p + q) / share;
    const Matrix points =
        simplex(moments - mean.lazyProduct(mean.transpose()), moments.diagonal().cwiseSqrt());
    all.middleRows(length(like), points.rows()) = points.rowwise() + mean.transpose();
    like.insert(like.end(), points.rows(), rows[0]);
    result.weights.resize(like.size(), share / static_cast<double>(points.rows()));
  }
  result.z = all.topLeftCorner(length(like), p);
  result.scores = all.topRightCorner(length(like), q);
  for (const Training& split : splits)
    result.splits.push_back({split.trains(like), split.holds(like)});
  return result;
}

}  // namespace suffice
