// The inverse regression estimator (Cook & Ni 2005): the subspace of least Discrepancy. It is
// efficient, and its minimum is chi-square for any X.
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/analysis.hpp"
#include "methods/inverse/discrepancy.hpp"
#include "methods/inverse/forward_check.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

// Gamma has a row for each entry of the slice means, and each step costs the cube of their number.
constexpr Index most_entries = 5000, few_classes = 20, most_entries_of_many = 1000;

using Minimum = Discrepancy::Minimum;

MomentOptions slices_for(const IreOptions& options, const RowProblem& problem) {
  MomentOptions sir{Kernel::sir, 1, options.slicing};
  if (options.slicing.n_slices != automatic) return sir;
  const double room =
      problem.sample.mass.rows() / static_cast<double>(10 * problem.whitening.rank());
  sir.slicing.n_slices = static_cast<Index>(std::clamp(1 + room, 2.0, 10.0));
  return sir;
}

Analysis sir_analysis(const IreOptions& options, const Data& data) {
  return {slices_for(options, {"IRE", options.n_components, data, false}), data};
}

Index entries_of(const Standardized& z) { return z.whitening.rank() * (z.slice_count() - 1); }

// Classes cannot be made fewer, as slices can.
bool has_too_many_classes(const Standardized& z) {
  const Index most = z.slice_count() <= few_classes
                         ? most_entries
                         : std::min(most_entries_of_many, z.moments.mass.count - 2);
  return z.categorical && entries_of(z) > most;
}

class Ire {
 public:
  Ire(const IreOptions& options, const Analysis& means)
      : sir(means), all(Matrix::Identity(sir.z().whitening.rank(), sir.z().whitening.rank())) {
    const Index slices = sir.z().slice_count(), entries = entries_of(sir.z());
    if (has_too_many_classes(sir.z())) {
      fail<TooLarge>("IRE's tests need the covariance of all ", entries, " entries of the ", slices,
                     " class means. With so many it equals SIR, so test a fit of SIR.");
    }
    require_components("IRE", options.n_components, most(),
                       message("from ", slices, " slices or classes"));
    if (sir.sample().mass.count <= entries + 1) {
      fail<InsufficientData>("IRE estimates the covariance of ", entries,
                             " slice means, and needs more rows than that, but has n_samples=",
                             sir.sample().mass.count, ". Use fewer slices, or SIR.");
    }
    if (entries > most_entries) {
      fail<TooLarge>("IRE inverts the covariance of all ", entries,
                     " slice means, and takes at most ", most_entries,
                     ". Use fewer slices, or SIR.");
    }
    require_memory(12 * std::pow(static_cast<double>(entries), 2), "IRE");
  }

  Index most() const { return sir.problem().most_directions(); }

  // Gamma is estimated first without the constraint of dimension d, and then under it.
  std::pair<Minimum, Discrepancy> at(Index d) {
    Matrix basis = sir.estimate().spectrum.vectors(d).transpose();
    if (d > 0) basis = unconstrained().minimise(basis, all).basis;
    Discrepancy constrained(sir.z(), basis);
    Minimum minimum = constrained.minimise(basis, all);
    return {std::move(minimum), std::move(constrained)};
  }

  const Discrepancy& unconstrained() {
    if (!unconstrained_) unconstrained_.emplace(sir.z(), all);
    return *unconstrained_;
  }

  const Analysis& sir;
  const Matrix all;

 private:
  std::optional<Discrepancy> unconstrained_;
};

}  // namespace

TestedReduction fit(const IreOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const Analysis means = sir_analysis(options, data);
  const Standardized& z = means.z();
  const MomentOptions sir{Kernel::sir, options.n_components, z.options.slicing};
  // If all classes are given one covariance, Gamma is a Kronecker product and the minimum is SIR's
  // estimate (Cook & Ni 2005), whose cost is linear in the classes.
  if (has_too_many_classes(z) && options.n_tests == 0) return {fit(sir, data), {}};
  Ire ire(options, means);
  TestedReduction result;
  std::vector<Minimum> minima;
  const auto test = [&](Index k) {
    const auto [minimum, discrepancy] = ire.at(k);
    return allow_for_groups(discrepancy.test_dimension(minima.emplace_back(minimum).value, k), z,
                            k);
  };
  const Index dimension = test_sequentially(options.n_components, options.n_tests, ire.most(),
                                            ire.sir.sample().mass.size(), test, result.tests);
  // A rare dummy is constant in most slices, so its part of Gamma is unknown and seems to be 0.
  // SIR's rule does not invert Gamma.
  const bool chosen = options.n_components == automatic;
  if (chosen && !spiky_coordinates(*z.sample, z.whitening, ire.all).empty()) {
    const MomentResult safer = fit(sir, data);
    if (safer.dimension < dimension) return {safer, result.tests};
  }
  const Index d = std::max<Index>(dimension, 1);
  const Minimum best = d < length(minima) ? minima[d] : ire.at(d).first;
  // Within the subspace, directions are ordered as SIR would order them.
  const Matrix order = Spectrum::of_factor(product(z.weighted_means(), best.basis)).vectors(d);
  Choice choice{product(order, Matrix(best.basis.transpose())), dimension};
  if (chosen) choice = checked_forward(z, {}, choice);
  static_cast<Reduction&>(result) =
      result_of(z.whitening, means.estimate().spectrum.values(), choice);
  if (dimension > 0 && !choice.forward) result.status = best.status;
  return result;
}

ChiSquare coordinate_test(const IreOptions& options, const Data& data,
                          const std::vector<Index>& kept, const Context& context) {
  const ContextScope scope(context);
  const Analysis means = sir_analysis(options, data);
  Ire ire(options, means);
  const Matrix covariances = ire.sir.covariances();
  Matrix within(ire.all.rows(), 0);
  for (const Index column : kept) {
    require_between("A kept column", column, 0, data.x.cols() - 1);
    const Matrix axis = covariances.row(column).stableNormalized().transpose();
    if (within.cols() == 0 ? axis.norm() > 0 : separation(within, axis) > 1e-11)
      within = orthonormal_in_order(side_by_side(within, axis));
  }
  const Index dropped = ire.all.rows() - within.cols(), d = options.n_components;
  const Discrepancy& discrepancy = ire.unconstrained();
  if (d == automatic)
    return allow_for_groups(
        discrepancy.test(discrepancy.at(within), dropped * (ire.sir.z().slice_count() - 1)),
        ire.sir.z(), 1);
  // Both minima need one Gamma, or their difference is chi-square only in very large samples.
  require_components("IRE", d, within.cols(), "in the columns that are kept");
  const Minimum free =
      discrepancy.minimise(ire.sir.estimate().spectrum.vectors(d).transpose(), ire.all);
  const Matrix start =
      Spectrum::of_factor(product(ire.sir.z().weighted_means(), within)).vectors(d).transpose();
  const double confined = discrepancy.minimise(product(within, start), within).value;
  return allow_for_groups(discrepancy.test(std::max(confined - free.value, 0.0), dropped * d),
                          ire.sir.z(), d);
}

}  // namespace suffice
