// The Fourier method (Zhu & Zeng 2006). With D = z_i - z_j and the normal score g = -z,
//   M = avg_ij J_ij exp(-s |D|^2 / 2) [s I + (g_i - s D)(g_j + s D)'].
// For the mean subspace J = y_i y_j. For the central one it is exp(-t (u_i - u_j)^2 / 2) for the
// ranks u, doubly centred, so that M vanishes whenever y is independent of X, normal or not.
#include "engines/pairs.hpp"
#include "engines/significance.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/inverse/analysis.hpp"
#include "methods/inverse/dimension_rule.hpp"
#include "methods/inverse/forward_check.hpp"
#include "methods/inverse/row_problem.hpp"
#include "suffice/checks.hpp"
#include "suffice/pairwise.hpp"
#include "suffice/validation.hpp"

namespace suffice {
namespace {

constexpr Index rank_bins = 32;
constexpr Index most_unordered = 10;  // so few values of y count as classes

// The sum in M over the pairs of these rows, for J the inner products of the weighted features.
Matrix sum_over_pairs(const Matrix& z, const Matrix& features, const FourierOptions& options) {
  const double s = options.predictor_scale;
  const PairWeights weights(z, Profile::gaussian, features, std::sqrt(s / 2));
  PairSums sums = sum_pairs({&weights}, z, options.group_rows);
  // Each pair of distinct rows that was visited stands for others.
  const double n = static_cast<double>(z.rows()), factor = (n * n - n) / (sums.pairs - n);
  if (factor > 1) {
    const PairSums own{features.rowwise().squaredNorm(), {}, n};
    sums.cross = factor * sums.cross - (factor - 1) * own.of_rows(z);
    sums.degrees = factor * sums.degrees - (factor - 1) * own.degrees;
  }
  Matrix kernel = sums.cross - s * (1 + s) * sums.of_differences(z);
  kernel.diagonal().array() += s * sums.degrees.sum();
  return kernel;
}

// For many classes with shares f: J = 1{h = k} - f_h - f_k + c, with c = sum f^2. That is a sum
// within each class, plus aa' - bb' for b = f / sqrt(c) and a = sqrt(c) - b.
Matrix kernel_of_classes(const WhiteRows& rows, const Slices& classes,
                         const FourierOptions& options) {
  const Vector shares = to_matrix(classes.weights);
  const Vector b = shares(classes.of_row).cwiseProduct(rows.shares) / shares.norm();
  Matrix kernel = sum_over_pairs(rows.z, shares.norm() * rows.shares - b, options) -
                  sum_over_pairs(rows.z, b, options);
  std::vector<std::vector<Index>> members(shares.size());
  for (Index i = 0; i < rows.size(); ++i) members[classes.of_row(i)].push_back(i);
  for (const std::vector<Index>& some : members)
    kernel += sum_over_pairs(rows.z(some, Eigen::placeholders::all), rows.shares(some), options);
  return kernel;
}

// The ranks are binned, and J's small eigenvalues dropped.
Matrix central_kernel(const WhiteRows& rows, const FourierOptions& options) {
  const SlicePlan plan({rank_bins}, 0, !rows.classes.empty());
  const Slices slices = slice_rows(rows.y.data(), rows.shares.data(), rows.size(), plan);
  const Index count = length(slices.bins);
  if (count > rank_bins) return kernel_of_classes(rows, slices, options);
  require_memory(3 * static_cast<double>(count * rows.size()), "Fourier");
  const double t = options.response_scale;
  const Vector shares = to_matrix(slices.weights);
  const Vector ranks = standardised(mid_ranks(shares), shares);
  Matrix j = Matrix::Identity(count, count);
  for (Index h = 0; !plan.categorical && count > most_unordered && h < count; ++h)
    j.row(h) = (-t / 2 * (ranks.array() - ranks(h)).square()).exp();
  for (int side = 0; side < 2; ++side) {
    j.colwise() -= Vector(j * shares);
    j.transposeInPlace();
  }
  const Spectrum spectrum(j);
  const Index kept = (spectrum.values().array() > 1e-4 * spectrum.values()(0)).count();
  const Matrix table =
      spectrum.vectors(kept).transpose() * spectrum.values().head(kept).cwiseSqrt().asDiagonal();
  return sum_over_pairs(
      rows.z, rows.shares.asDiagonal() * table(slices.of_row, Eigen::placeholders::all), options);
}

// The directions of the Hessian of the residuals, and one more if the slope lies outside them by
// more than twice the noise that normal X and a quadratic mean would give it and them.
Index mean_dimension(const Analysis& phd, const Data& data) {
  const Standardized& z = phd.z();
  const Index curved = SequentialRule(z, phd.problem().summary().kept).dimension();
  const Index rank = z.whitening.rank();
  const Index linear = fit(MomentOptions{Kernel::ols}, data).dimension;
  if (linear == 0 || curved == rank) return curved;
  const double size = data.groups.rows() > 0 ? Units(data).size() : z.moments.mass.size(),
               freedom = static_cast<double>(rank);
  if (curved == 0) {  // either test could find a direction in noise, so this one has a lower level
    const double explained = z.slope().squaredNorm();
    return normal_score(size * explained / (freedom * std::max(1 - explained, 1e-12)),
                        2 / freedom) > critical_score(size) + 0.7;
  }
  const Spectrum& hessian = phd.estimate().spectrum;
  const Eigen::ArrayXd along = (hessian.vectors(curved) * z.slope()).array().square();
  const double variance = residual_variance(z);
  const double noise =
      variance + (along * (2 + variance / hessian.values().head(curved).array().square())).sum();
  const double outside = z.slope().squaredNorm() - along.sum();
  return curved +
         significant(size * outside / (2 * noise), static_cast<double>(rank - curved), size);
}

}  // namespace

Reduction fit(const FourierOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const double s = options.predictor_scale, t = options.response_scale;
  if (!(s >= 0 && s <= 100)) fail("predictor_scale must be between 0 and 100, but is ", s, ".");
  if (!(t >= 1e-3 && t <= 1000))
    fail("response_scale must be between 0.001 and 1000, but is ", t, ".");
  if (options.group_rows < 64)
    fail("group_rows must be at least 64, but is ", options.group_rows, ".");
  const RowProblem problem("Fourier", options.n_components, data, options.mean_only);
  const WhiteRows rows(problem.sample, problem.whitening, options.seed);
  if (!options.mean_only) {
    return reduce_like(Kernel::directional_regression, options.n_components, problem,
                       Spectrum(central_kernel(rows, options)));
  }
  const Spectrum spectrum(sum_over_pairs(
      rows.z, rows.shares.asDiagonal() * standardised(rows.y, rows.shares), options));
  if (options.n_components != automatic)
    return reduce_like(Kernel::phd_residual, options.n_components, problem, spectrum);
  const Analysis phd({Kernel::phd_residual}, data);
  const Index counted = mean_dimension(phd, data);
  Choice choice = choose_like(Kernel::phd_residual, std::max<Index>(counted, 1), problem, spectrum);
  choice.dimension = counted;
  if (choice.directions.cols() == phd.z().whitening.rank())
    choice = checked_forward(phd.z(), {}, choice);
  return result_of(problem.whitening, spectrum.values(), choice);
}

}  // namespace suffice
