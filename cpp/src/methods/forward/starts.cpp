#include "methods/forward/starts.hpp"

#include <algorithm>
#include <cmath>

#include "engines/row_blocks.hpp"
#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"
#include "methods/forward/gradients.hpp"

namespace suffice {
namespace {

constexpr Index pooled_features = 12;
constexpr Index most_curved_responses = 6;
constexpr Index kept_axes = 32;  // well beyond the most directions that a start can have

// Row weights, summing to 1, that keep remote rows from ruling the moments.
Vector tamed_weights(const Rows& sample) {
  const Eigen::ArrayXd radius = sample.z.rowwise().squaredNorm().cast<double>();
  const auto p = static_cast<double>(sample.features());
  const Vector weights =
      sample.weights.array() / (radius / (p + 2 * std::sqrt(2 * p))).max(1).square();
  return weights / weights.sum();
}

// The p x q least squares slopes. z is white only on all the rows, and a part of them can leave
// some direction constant, which the faint ridge then sets to 0.
Matrix least_squares_slopes(const Rows& sample) {
  const Index p = sample.features();
  Matrix both = row_covariances(sample, sample.weights / sample.weights.sum());
  both.diagonal().array() += 1e-5 * (both.diagonal().maxCoeff() + 1e-100);
  const Matrix root = inverse_cholesky(both.leftCols(p), Vector::Zero(p)).whitener;
  return product(root, product(root.transpose(), both.rightCols(both.cols() - p)));
}

// sum_k b_k b_k' and sum_k H_k^2 / 2, for the slope b_k of response k (OLS, SIR) and the Hessian
// H_k of its residual (pHd, SAVE). For normal z each measures the variance explained along a
// direction.
std::pair<Matrix, Matrix> moment_kernels(const Rows& sample) {
  const Index n = sample.size(), p = sample.features(), q = sample.responses.cols();
  const Vector weights = tamed_weights(sample);
  Matrix residuals = sample.responses.rowwise() - weights.transpose() * sample.responses;
  const Matrix slopes = sum_row_blocks(n, p * q, p, q, [&](Index begin, Index end, Matrix& sums) {
    add_product(sums, sample.block(begin, end).transpose(),
                weights.segment(begin, end - begin).asDiagonal() *
                    residuals.middleRows(begin, end - begin));
  });
  residuals -= sample.index(slopes);
  residuals.rowwise() -= (weights.transpose() * residuals).eval();
  Matrix curved = Matrix::Zero(p, p);
  for (Index k = 0; k < std::min(q, most_curved_responses); ++k) {
    const Vector scales = weights.cwiseProduct(residuals.col(k));
    Matrix hessian = sum_row_blocks(n, p * p / 16, p, p, [&](Index begin, Index end, Matrix& sums) {
      const Matrix z = sample.block(begin, end);
      add_product(sums, z.transpose(), scales.segment(begin, end - begin).asDiagonal() * z, 1,
                  {true});
    });
    mirror_upper(hessian);
    curved += gram(hessian) / 2;
  }
  return {gram(Matrix(slopes.transpose())), curved};
}

Axes leading_axes_of(const Matrix& kernel) {
  return principal_axes(kernel, std::min<Index>(kernel.rows(), kept_axes));
}

Matrix factor_of(const Axes& axes) {
  const Vector roots = axes.values.head(axes.vectors.cols()).cwiseAbs().cwiseSqrt();
  return roots.asDiagonal() * axes.vectors.transpose();
}

// Structure-adaptive OPG, within the leading span of `pooled` when the predictors are many.
Matrix gradient_factor(const Rows& pilot, const Axes& pooled) {
  const Index p = pilot.features();
  constexpr Index rounds = 7, anchors = 160;
  const Matrix span = p <= most_local_features ? Matrix(Matrix::Identity(p, p))
                                               : Matrix(pooled.vectors.leftCols(pooled_features));
  Rows reduced = pilot.projected(span);
  reduced.local_covariance = false;
  const Matrix outer = adaptive_gradients(reduced, rounds, anchors).outer;
  return product(factor_of(principal_axes(outer)), Matrix(span.transpose()));
}

}  // namespace

Matrix row_covariances(const Rows& sample, const Vector& shares) {
  const Index p = sample.features(), q = sample.responses.cols(), width = padded_width(p + q + 1);
  const RowReader z({sample.z.data(), sample.size(), p}, Vector::Zero(p));
  const RowReader responses(sample.responses, Vector::Zero(q));
  // The products of z with z, the responses and 1, each row times the root of its share.
  const Vector roots = shares.cwiseSqrt();
  const Matrix sums = sum_row_blocks(
      sample.size(), p * width / 16, p, width, [&](Index begin, Index end, Matrix& total) {
        Matrix rows = Matrix::Zero(end - begin, width);
        z.read({begin, end}, rows, nullptr, &roots[begin]);
        responses.read({begin, end}, rows.middleCols(p, q), nullptr, &roots[begin]);
        rows.col(p + q) = roots.segment(begin, end - begin);
        add_product(total, rows.leftCols(p).transpose(), rows, 1, {true});
      });
  Matrix result = sums.leftCols(p + q), means(1, p + q);
  mirror_upper(result.leftCols(p));
  means << sums.col(p + q).transpose(), shares.transpose() * sample.responses;
  add_product(result, means.leftCols(p).transpose(), means, -1);
  return result;
}

Starts::Starts(const Rows& sample, const Rows& pilot) : slopes_(least_squares_slopes(sample)) {
  const auto [linear, curved] = moment_kernels(sample);
  const Axes pooled = leading_axes_of(linear + curved);
  const Matrix exact = gram(Matrix(slopes_.transpose()));
  // Curvature only fills the dimensions that least squares leaves open.
  factors_ = {gradient_factor(pilot, pooled), factor_of(pooled),
              factor_of(leading_axes_of(exact + 1e-4 * curved))};
}

std::vector<Matrix> Starts::candidates(Index d, const Matrix& kept, const Matrix& excluded) const {
  const Matrix taken = side_by_side(excluded, kept);
  std::vector<Matrix> bases;
  for (Matrix factor : factors_) {
    if (taken.cols() > 0)
      add_product(factor, product(factor, taken), Matrix(taken.transpose()), -1);
    const Matrix more = Spectrum::of_factor(factor).vectors(d - kept.cols()).transpose();
    bases.push_back(orthonormal_in_order(side_by_side(taken, more)).rightCols(d));
  }
  return bases;
}

Matrix without_rare_directions(const Rows& sample, const Matrix& basis) {
  const Index p = sample.features();
  const Matrix covariance = row_covariances(sample, tamed_weights(sample)).leftCols(p);
  const Spectrum spectrum(covariance);
  const Index common = (spectrum.values().array() > 0.02).count();
  if (common == p || common < basis.cols()) return basis;
  const Matrix axes = spectrum.vectors(common);
  const Matrix kept = product(axes.transpose(), product(axes, basis)), dropped = basis - kept;
  // The bulk of a heavy-tailed column is narrow too, but an index that uses it would change.
  const auto scatter = [&](const Matrix& part) {
    return product(part.transpose(), product(covariance, part), {true});
  };
  const bool idle = scatter(dropped).trace() < 0.02 * Spectrum(scatter(kept)).values().minCoeff();
  return idle ? nearest_orthonormal(kept) : basis;
}

}  // namespace suffice
