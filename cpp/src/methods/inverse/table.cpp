// The table of the moment methods, and the kernels that are one short formula.
#include <deque>

#include "linalg/product.hpp"
#include "methods/inverse/likelihood.hpp"
#include "methods/inverse/variants.hpp"

namespace suffice {

// Sliced inverse regression (Li 1991): M = sum_h f_h m_h m_h'.
// Needs the linearity condition, and is blind to symmetric links.
Estimate sir(const Standardized& z) { return {Spectrum::of_factor(z.weighted_means())}; }

// Sliced average variance estimation (Cook & Weisberg 1991): M = sum_h f_h (I - V_h)^2.
// Sees symmetric links that SIR misses; needs the linearity and constant variance conditions.
Estimate save(const Standardized& z) {
  std::vector<Matrix> blocks;
  for (Index h = 0; h < z.slice_count(); ++h) {
    Matrix& block = blocks.emplace_back(z.slice_covariance(h));
    block = std::sqrt(z.share(h)) * (z.covariance() - block);
  }
  return {Spectrum(sum_of_squares(blocks)), std::move(blocks)};
}

// Directional regression (Li & Wang 2007): the sum over pairs of slices
//   M = sum_hk f_h f_k (2I - E[(z - z*)(z - z*)' | h, k])^2
//     = 2 sum_h f_h (V_h + m_h m_h' - I)^2 + 2 R^2 + 2 tr(R) R,  with R SIR's kernel.
// Sees what SIR and SAVE see; needs the linearity and constant variance conditions.
Estimate directional_regression(const Standardized& z) {
  const Matrix means = z.means(), between = gram(z.weighted_means());
  std::vector<Matrix> blocks;
  for (Index h = 0; h < z.slice_count(); ++h) {
    blocks.emplace_back(z.excess(h, means)) *= std::sqrt(z.share(h));
  }
  blocks.push_back(between);
  return {Spectrum(2 * (sum_of_squares(blocks) + between.trace() * between)), std::move(blocks)};
}

namespace {

// SIR-alpha (Li 1991): M = (1 - alpha) R^2 + alpha sum_h f_h (V_h - E V)^2, with R SIR's kernel and
// E V = I - R. The sum alone, alpha = 1, is SIR-II; alpha = 1/2 gives half of SAVE's kernel.
Estimate sir_alpha(const Standardized& z, double alpha) {
  const Matrix means = z.weighted_means(), between = gram(means);
  std::vector<Matrix> blocks;
  for (Index h = 0; h < z.slice_count(); ++h) {
    Matrix& block = blocks.emplace_back(z.slice_covariance(h));
    block = std::sqrt(z.share(h)) * (block - z.covariance() + between);
  }
  Spectrum spectrum((1 - alpha) * gram(between) + alpha * sum_of_squares(blocks));
  if (alpha == 0) return {std::move(spectrum)};
  // As evidence R counts no more than it does in SAVE, where its own noise is negligible.
  blocks.push_back(std::sqrt(std::min(1.0, (1 - alpha) / alpha)) * between);
  return {std::move(spectrum), std::move(blocks)};
}

// Ordinary least squares (Li & Duan 1989): M = bb' with b = E yz, so its eigenvalue is R^2.
// Under the linearity condition b lies in the central mean subspace.
Estimate ols(const Standardized& z) { return {Spectrum::of_factor(Matrix(z.slope().transpose()))}; }

void adjust_to_alpha(Method& method, const MomentOptions& options) {
  if (options.alpha == 0) method.evidence = Evidence::first;
  if (options.alpha == 1) method.evidence = Evidence::second;
  method.within_slices = options.alpha > 0;
  if (options.alpha != automatic) return;
  method.estimate = hybrid;
  method.solve = solve_hybrid;
  method.classical = Kernel::directional_regression;
}

void adjust_to_basis(Method& method, const MomentOptions& options) {
  const bool spline = options.basis == Basis::spline;
  method.has_basis = options.basis != Basis::slices;
  method.needs.slice_scatter = spline;
  method.needs.degree = method.has_basis ? options.degree : 1;
  // With a basis the slices are only the grid on which y is resolved.
  if (method.has_basis) method.default_slices = spline ? 8 * (options.n_knots + 1) : 50;
}

std::deque<Method> make_table() {
  using Response = Method::Response;
  using Third = MomentNeeds::Third;
  std::deque<Method> table;
  // A row starts as a copy of `like`.
  const auto add = [&](const char* kernel, const char* name, const Method& like = {}) {
    Method* const row = &table.emplace_back(like);
    row->kernel = kernel;
    row->name = name;
    return row;
  };

  Method means;
  means.default_slices = 10;
  Method covariances;
  covariances.needs.slice_scatter = true;
  covariances.default_slices = 5;
  covariances.evidence = Evidence::both;
  Method numeric;
  numeric.response = Response::numeric;
  numeric.needs.response = true;

  Method* m = add(Kernel::sir, "SIR", means);
  m->estimate = sir;

  m = add(Kernel::save, "SAVE", covariances);
  m->estimate = save;
  m->within_slices = true;

  m = add(Kernel::sir_ii, "SIRII", *m);
  m->estimate = [](const Standardized& z) { return sir_alpha(z, 1); };
  m->evidence = Evidence::second;

  m = add(Kernel::sir_alpha, "SIRAlpha", covariances);
  m->estimate = [](const Standardized& z) { return sir_alpha(z, z.options.alpha); };
  m->adjust = adjust_to_alpha;

  m = add(Kernel::directional_regression, "DirectionalRegression", covariances);
  m->estimate = directional_regression;

  m = add(Kernel::ols, "OLS", numeric);
  m->estimate = ols;

  for (const bool residuals : {false, true}) {
    m = add(residuals ? Kernel::phd_residual : Kernel::phd, "PHD", numeric);
    m->estimate = phd;
    m->evidence = Evidence::second;
    m->residuals = residuals;
    m->needs.third = residuals ? Third::by_all : Third::by_response;

    m = add(residuals ? Kernel::iht_residual : Kernel::iht, "IHT", *m);
    m->estimate = iht;
    m->evidence = Evidence::first;
    m->solve = solve_iht;
    m->most = [](const Standardized& z) { return z.whitening.rank(); };
  }

  // Each of these has the form of SIR, SAVE or directional regression, on fine slices.
  struct Forms {
    const char *classical, *cumulative, *smoothed, *expected;
  };
  for (const Forms& form :
       {Forms{Kernel::sir, Kernel::cumulative_sir, Kernel::smoothed_sir, Kernel::expected_sir},
        Forms{Kernel::save, Kernel::cumulative_save, Kernel::smoothed_save, Kernel::expected_save},
        Forms{Kernel::directional_regression, Kernel::cumulative_dr, Kernel::smoothed_dr,
              Kernel::expected_dr}}) {
    const bool first = std::string_view(form.classical) == Kernel::sir;
    m = add(form.cumulative, "CumulativeSlicing", first ? means : covariances);
    m->estimate = cumulative_slicing;
    m->response = Response::ordered;
    m->default_slices = 20;

    m = add(form.smoothed, "KernelInverseRegression", *m);
    m->estimate = smoothed;
    m->classical = form.classical;
    m->default_slices = first ? 100 : 40;
    if (first) m->most = contrasts;

    m = add(form.expected, "DiscretizationExpectation", *m);
    m->estimate = discretization_expectation;
  }

  m = add(Kernel::hybrid_save, "Hybrid", covariances);
  m->estimate = hybrid;
  m->solve = solve_hybrid;
  m->classical = Kernel::directional_regression;

  m = add(Kernel::hybrid_phd, "Hybrid", *m);
  m->response = Response::ordered;
  m->needs.response = true;
  m->needs.third = Third::by_response;
  m->default_slices = 10;

  m = add(Kernel::parametric, "ParametricInverseRegression", means);
  m->estimate = parametric;
  m->adjust = adjust_to_basis;

  m = add(Kernel::pfc, "PFC", *m);
  m->solve = solve_by_likelihood;
  m->model = principal_fitted_components;

  m = add(Kernel::cov_k, "CovK");
  m->estimate = cov_k;
  m->response = Response::numeric;
  m->has_basis = true;
  m->adjust = [](Method& method, const MomentOptions& options) {
    method.needs.degree = options.degree;
  };

  m = add(Kernel::lad, "LAD", covariances);
  m->estimate = directional_regression;
  m->solve = solve_by_likelihood;
  m->model = slice_covariance_model;
  m->inverts_slices = true;
  m->classical = Kernel::directional_regression;

  m = add(Kernel::core, "CORE", *m);
  m->classical = Kernel::sir_ii;
  return table;
}

}  // namespace

Method method_for(const MomentOptions& options) {
  static const std::deque<Method> table = make_table();
  for (const Method& row : table) {
    if (row.kernel != options.kernel.name) continue;
    Method method = row;
    if (method.adjust) method.adjust(method, options);
    return method;
  }
  fail("There is no kernel named '", options.kernel.name, "'.");
}

}  // namespace suffice
