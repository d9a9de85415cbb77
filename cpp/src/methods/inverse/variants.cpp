#include "methods/inverse/variants.hpp"

#include "methods/inverse/evidence.hpp"

namespace suffice {
namespace {

using Response = Method::Response;
using Third = MomentNeeds::Third;

MomentResult solve_like_classical(const Problem& problem, InflationRecord* record) {
  const Standardized& z = problem.standardized();
  return leading(z.whitening, problem.method().estimate(z).spectrum,
                 classical_dimension(problem, record));
}

Index every_direction(const Standardized& z) { return z.whitening.rank(); }

// Its slices are only the grid on which y is resolved.
Method on_fine_slices(const char* name, Kernel kernel, Estimate (*estimate)(const Standardized&)) {
  if (classical_form(kernel) == Kernel::sir) {
    return {name,  Response::ordered,    {},       100, estimate, Evidence::first,
            false, solve_like_classical, contrasts};
  }
  return {name,     Response::ordered, {true}, 40,
          estimate, Evidence::both,    false,  solve_like_classical};
}

Method on_basis(const char* name, const MomentOptions& options,
                MomentResult (*solve)(const Problem&, InflationRecord*)) {
  const bool spline = options.basis == Basis::spline, slices = options.basis == Basis::slices;
  const MomentNeeds needs{spline, false, Third::none, slices ? 1 : options.degree};
  const Index fine = spline ? 8 * (options.n_knots + 1) : 50;
  return {name,       Response::sliced, needs, slices ? 10 : fine,
          parametric, Evidence::first,  false, solve};
}

}  // namespace

Method variant_for(const MomentOptions& options) {
  const Kernel kernel = options.kernel;
  switch (kernel) {
    case Kernel::smoothed_sir:
    case Kernel::smoothed_save:
    case Kernel::smoothed_dr:
      return on_fine_slices("KernelInverseRegression", kernel, smoothed);
    case Kernel::expected_sir:
    case Kernel::expected_save:
    case Kernel::expected_dr:
      return on_fine_slices("DiscretizationExpectation", kernel, discretization_expectation);
    case Kernel::sir_alpha:
      return {"SIRAlpha", Response::sliced, {true}, 5, hybrid, Evidence::both, false, solve_hybrid};
    case Kernel::hybrid_save:
      return {"Hybrid", Response::sliced, {true}, 5, hybrid, Evidence::both, false, solve_hybrid};
    case Kernel::hybrid_phd:
      return {
          "Hybrid", Response::ordered, {true, true, Third::by_response}, 10, hybrid, Evidence::both,
          false,    solve_hybrid};
    case Kernel::parametric:
      return on_basis("ParametricInverseRegression", options, nullptr);
    case Kernel::pfc:
      return on_basis("PFC", options, solve_by_likelihood);
    case Kernel::cov_k:
      return {"CovK", Response::numeric, {false, false, Third::none, options.degree}, 0,
              cov_k,  Evidence::first};
    case Kernel::iht:
    case Kernel::iht_residual: {
      const Third third = kernel == Kernel::iht ? Third::by_response : Third::by_all;
      return {"IHT", Response::numeric, {false, true, third}, 0, iht, Evidence::first,
              false, solve_iht,         every_direction};
    }
    case Kernel::lad:
    case Kernel::core:
      return {kernel == Kernel::lad ? "LAD" : "CORE",
              Response::sliced,
              {true},
              5,
              directional_regression,
              Evidence::both,
              false,
              solve_by_likelihood};
    default:
      fail("Unknown kernel.");
  }
}

Kernel classical_form(Kernel kernel) {
  switch (kernel) {
    case Kernel::sir:
    case Kernel::cumulative_sir:
    case Kernel::smoothed_sir:
    case Kernel::expected_sir:
      return Kernel::sir;
    case Kernel::core:
      return Kernel::sir_ii;
    case Kernel::save:
    case Kernel::smoothed_save:
    case Kernel::expected_save:
      return Kernel::save;
    default:
      return Kernel::directional_regression;
  }
}

Index classical_dimension(const Problem& problem, InflationRecord* record) {
  const Standardized& z = problem.standardized();
  if (z.options.n_components != automatic) return z.options.n_components;
  const MomentOptions options{classical_form(z.options.kernel), automatic, {}, z.options.shrinkage};
  Summary summary = problem.summary();
  summary.bins = z.slices;
  summary.moments = z.moments;
  return Problem(options, summary, z.sample, *z.slice_of).solve(record).dimension;
}

MomentResult leading(const Whitening& whitening, const Spectrum& spectrum, Index dimension) {
  MomentResult result;
  static_cast<Reduction&>(result) = whitening.reduction(
      spectrum.vectors(std::max<Index>(dimension, 1)), spectrum.values(), dimension);
  return result;
}

Estimate on_windows(const Standardized& z, std::vector<Group> windows) {
  Moments moments;
  moments.predictors = z.moments.predictors;
  moments.total = {z.moments.total.weight, z.moments.total.mean, {}};
  moments.slices = std::move(windows);
  const MomentOptions options{classical_form(z.options.kernel)};
  return method_for(options).estimate({options, moments, z.whitening, z.slices});
}

}  // namespace suffice
