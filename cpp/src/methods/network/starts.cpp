#include "methods/network/starts.hpp"

#include <algorithm>

#include "engines/row_blocks.hpp"
#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "suffice/forward.hpp"

namespace suffice {
namespace {

constexpr Index most_hessians = 3;

// The rows in a range, each times the root of its share of the weight.
Matrix weighted_block(const InputTable& table, Index m, const WeightedRows& rows,
                      const Vector& roots, Range range) {
  Matrix block(range.size(), m);
  for (Index k = range.begin; k < range.end; ++k) {
    block.row(k - range.begin) = roots[k] * table.z.row(rows.rows[k]).head(m).cast<double>();
  }
  return block;
}

}  // namespace

Matrix table_moment(const InputTable& table, Index m, const WeightedRows& rows,
                    const Vector& factors) {
  const Vector roots = roots_of(rows);
  Matrix sums =
      sum_row_blocks(roots.size(), m * m / 32, m, m, [&](Index begin, Index end, Matrix& sum) {
        const Matrix z = weighted_block(table, m, rows, roots, {begin, end});
        if (factors.size() == 0) return add_product(sum, z.transpose(), z, 1, {true});
        add_product(sum, z.transpose(), factors.segment(begin, end - begin).asDiagonal() * z, 1,
                    {true});
      });
  mirror_upper(sums);
  return sums;
}

Matrix moment_directions(const InputTable& table, const Matrix& covariance,
                         const WeightedRows& rows, const Matrix& responses, Index count) {
  const Index m = covariance.rows(), n = responses.rows(), q = responses.cols();
  // The ridge is the size of the sampling error in the covariance's eigenvalues, squared.
  const Matrix ridged = covariance + Matrix::Identity(m, m) * (double(m) / double(n));
  const Matrix whitener = inverse_cholesky(ridged, Vector::Zero(m)).whitener;
  const Vector roots = roots_of(rows);
  const Matrix weighted = roots.asDiagonal() * responses;
  const Matrix cross = sum_row_blocks(n, m * q, m, q, [&](Index begin, Index end, Matrix& sum) {
    add_product(sum, weighted_block(table, m, rows, roots, {begin, end}).transpose(),
                weighted.middleRows(begin, end - begin));
  });
  const Matrix slopes = product(whitener.transpose(), cross);
  const Matrix coefficients = product(whitener, slopes);
  Matrix kernel = gram(Matrix(slopes.transpose()));
  for (Index k = 0; k < std::min(q, most_hessians); ++k) {
    const Eigen::RowVectorXf own = coefficients.col(k).cast<float>();
    Vector residuals = responses.col(k);
    for (Index i = 0; i < n; ++i) residuals[i] -= table.z.row(rows.rows[i]).head(m).dot(own);
    residuals.array() -= roots.cwiseAbs2().dot(residuals);
    const Matrix hessian = table_moment(table, m, rows, residuals);
    kernel += gram(product(whitener.transpose(), product(hessian, whitener))) / 2;
  }
  return product(whitener, principal_axes(kernel, std::min<Index>(kernel.rows(), count)).vectors);
}

Matrix with_forward_directions(const InputTable& table, const Matrix& covariance,
                               const WeightedRows& rows, const Matrix& responses,
                               const Matrix& others, std::uint64_t seed) try {
  constexpr Index count = 2, most_responses = 4;
  const Matrix z = table.z(rows.rows, Eigen::indexing::all).cast<double>();
  const Matrix y = responses.leftCols(std::min<Index>(responses.cols(), most_responses));
  MaveOptions options{{count}};
  options.max_iterations = 10;  // training goes on from there
  options.seed = seed;
  const Array found = fit(options, {z, y, rows.weights}).reduction.components;
  const Matrix both = side_by_side(to_matrix(found).transpose(), others);
  const Matrix products = product(both.transpose(), product(covariance, both));
  return product(both, inverse_cholesky(products, 0.01 * products.diagonal()).whitener);
} catch (const InvalidArgument&) {  // too few rows, or wild cells, which a network can bear
  return others;
}

}  // namespace suffice
