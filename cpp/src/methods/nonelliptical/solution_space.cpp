// Central solution space estimators (Li & Dong 2009; Dong & Li 2010): the search for the least
// value of their Criteria, and for the dimension.
#include <algorithm>
#include <map>

#include "base/random.hpp"
#include "engines/optimiser.hpp"
#include "engines/significance.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/analysis.hpp"
#include "methods/nonelliptical/criteria.hpp"
#include "suffice/nonelliptical.hpp"

namespace suffice {
namespace {

constexpr Index start_rows = 2000, forward_rows = 16'000;
constexpr Index most_tried = 4;  // directions, in which the polynomial already has 84 terms
// All the rows if there are at most twice `most`, or else that many at random; in order of slices.
WhiteRows sliced_rows(const Standardized& z, std::uint64_t seed, Index most) {
  std::vector<Index> rows = counted_rows(*z.sample);
  if (length(rows) / 2 > most) {
    Random(seed).shuffle(rows.data(), length(rows));
    rows.resize(most);
  }
  std::stable_sort(rows.begin(), rows.end(),
                   [&](Index i, Index j) { return (*z.slice_of)(i) < (*z.slice_of)(j); });
  return {*z.sample, z.whitening, std::move(rows)};
}

// Curvature in X adds a false direction to the classical fit and mixes it with the true ones, so
// the starts turn the last of them towards the next.
Matrix find_start(const Criteria& criteria, const Spectrum& classical, Index d) {
  const Matrix axes =
      classical.vectors(std::min<Index>(d + 1, classical.values().size())).transpose();
  const SubspaceObjective objective = criteria.unexplained();
  std::vector<SubspaceOptimum> optima(d < axes.cols() ? 4 : 1);
  parallel_for(length(optima), [&](Index k) {
    const double angle = 0.7853981633974483 * static_cast<double>(k);
    Matrix start = axes.leftCols(d);
    start.col(d - 1) = std::cos(angle) * axes.col(d - 1) + std::sin(angle) * axes.rightCols(1);
    optima[k] = minimise_over_subspaces(objective, start, {100, 1e-4});
  });
  // Within the noise, the earlier start wins, so that rounding decides nothing.
  Index best = 0;
  for (Index k = 1; k < length(optima); ++k) {
    if (optima[k].value < optima[best].value - 1e-5) best = k;
  }
  return optima[best].basis;
}

}  // namespace

TestedReduction fit(const SolutionSpaceOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const Kernel kernel = options.kernel;
  if (kernel != Kernel::sir && kernel != Kernel::smoothed_sir && kernel != Kernel::parametric &&
      kernel != Kernel::save) {
    fail("The central solution space takes the kernel sir, smoothed_sir, parametric or save.");
  }
  require_between("degree", options.degree, 1, 6);
  const Analysis classical({kernel, options.n_components, options.slicing}, data);
  const Standardized& z = classical.z();
  const MomentResult plain = classical.problem().solve();
  Index most = plain.dimension;
  // Without a direction to refine, too few rows for the polynomial are no error.
  const bool fits = PolynomialFit::term_count(1, options.degree) < z.moments.mass.count;
  if (most == 0 && !fits && options.n_tests == 0) return {plain, {}};
  if (options.n_components == automatic) most = std::min(most, most_tried);
  const Index n = z.moments.mass.count;
  const WhiteRows rows = sliced_rows(z, options.seed, n),
                  few = sliced_rows(z, options.seed, start_rows),
                  some = sliced_rows(z, options.seed, forward_rows);
  const Criteria criteria(z, rows, options.degree), rough(z, few, options.degree),
      closer(z, some, options.degree);
  // With few rows the minimum is found to the last digits; with many, far within its own error.
  const auto descend = [&](const SubspaceObjective& objective, const Matrix& start, Index steps) {
    const bool precise = few.size() == n;
    SubspaceOptimum optimum = minimise_over_subspaces(
        objective, start, {steps, precise ? 1e-7 : 0.005 / std::sqrt(static_cast<double>(n))});
    if (precise) polish_minimum(objective, optimum.basis);
    return optimum;
  };

  // The SAVE form is tested at its start, which also fits the slice means as well as it can.
  std::map<Index, Matrix> tested;
  const auto minimise = [&](Index d) {
    if (PolynomialFit::term_count(d, options.degree) >= rows.size()) {
      fail<InsufficientData>("A polynomial of degree ", options.degree, " in ",
                             counted(d, "direction", "directions"),
                             " needs more than n_samples=", rows.size(), ".");
    }
    Matrix basis = find_start(rough, classical.estimate().spectrum, d);
    basis = descend(closer.unexplained(), basis, 200).basis;
    const bool is_tested = options.n_tests > 0 || options.n_components == automatic;
    if (kernel == Kernel::save && is_tested && some.size() < n)
      basis = descend(criteria.unexplained(), basis, 200).basis;
    const SubspaceOptimum optimum = descend(criteria.around(basis), basis, 1000);
    tested[d] = kernel == Kernel::save ? basis : optimum.basis;
    return optimum;
  };
  // The classical dimension is an upper bound.
  const bool search = options.n_components == automatic;
  const double size = z.moments.mass.size();
  Index d = search ? 1 : std::max<Index>(most, 1);
  SubspaceOptimum best = minimise(d);
  for (; d < most; best = minimise(++d)) {
    const ChiSquare misfit = criteria.misfit(tested[d], size);
    if (!significant(misfit.corrected, misfit.freedom, size)) break;
  }
  const Spectrum& spectrum = classical.estimate().spectrum;
  const Matrix order = principal_axes(product(best.basis.transpose(),
                                              product(spectrum.matrix(), best.basis), {true}))
                           .vectors;
  TestedReduction result;
  tested[0] = Matrix(rows.z.cols(), 0);
  for (Index k = 0; k < std::min(options.n_tests, classical.problem().most_directions()); ++k) {
    if (tested.count(k) == 0) minimise(k);
    result.tests.push_back(criteria.misfit(tested[k], size));
  }
  static_cast<Reduction&>(result) = z.whitening.reduction(
      Matrix(product(best.basis, order).transpose()), spectrum.values(), std::min(d, most));
  if (most > 0) result.status = {best.converged, best.iterations};
  return result;
}

}  // namespace suffice
