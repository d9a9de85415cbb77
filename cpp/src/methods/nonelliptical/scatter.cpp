#include "methods/nonelliptical/scatter.hpp"

#include "engines/row_blocks.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

constexpr Index most_scatter_rounds = 300;

}  // namespace

Matrix Standardisation::apply(const Matrix& rows) const {
  Matrix result = product(rows, map);
  result.rowwise() -= Eigen::RowVectorXd(centre * map);
  return result;
}

Standardisation tyler_scatter(const Matrix& rows, const Vector& shares) {
  const Index p = rows.cols();
  Standardisation frame{shares.transpose() * rows, Matrix::Identity(p, p), {false, 0}};
  if (p == 1) return {frame.centre, frame.map};  // there is no shape to find
  Matrix unmap = frame.map;
  while (!frame.status.converged && frame.status.iterations++ < most_scatter_rounds) {
    // The sums of u u', of u, and of 1 / r, for rows at radius r in the direction u.
    const Matrix sums =
        sum_row_blocks(rows.rows(), p * p, p + 2, p, [&](Index begin, Index end, Matrix& part) {
          Matrix u = frame.apply(rows.middleRows(begin, end - begin));
          const Vector share = shares.segment(begin, end - begin);
          const Vector inverse = (u.rowwise().squaredNorm().array() + 1e-12).rsqrt();
          u = inverse.asDiagonal() * u;
          const Matrix weighted = share.asDiagonal() * u;
          add_product(part.topRows(p), u.transpose(), weighted);
          part.row(p) += weighted.colwise().sum();
          part(p + 1, 0) += share.dot(inverse);
        });
    const Axes axes =
        principal_axes(sums.topRows(p) * static_cast<double>(p) / sums.topRows(p).trace());
    frame.centre += sums.row(p) * unmap / sums(p + 1, 0);
    frame.status.converged =
        sums.row(p).norm() < 1e-9 && (axes.values.array() - 1).abs().maxCoeff() < 1e-9;
    const Vector roots = axes.values.cwiseMax(1e-12).cwiseSqrt();
    const Matrix back = axes.vectors.transpose();
    frame.map =
        product(frame.map, product(Matrix(axes.vectors * roots.cwiseInverse().asDiagonal()), back));
    unmap = product(product(Matrix(axes.vectors * roots.asDiagonal()), back), unmap);
    // With too many rows in a subspace there is no solution, and the scatter would collapse on it.
    if (frame.map.norm() * unmap.norm() > 1e10) break;
  }
  return frame;
}

}  // namespace suffice
