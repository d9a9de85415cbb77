// The B that maximises the mutual information mean log f(y | B'z) / f(y), with leave-one-out kernel
// densities (Yin & Cook 2005). For class labels it is the kernel discriminant.
#include "linalg/bases.hpp"
#include "methods/forward/kernel_criterion.hpp"
#include "methods/forward/problem.hpp"
#include "methods/forward/responses.hpp"

namespace suffice {
namespace {

// With responses weighted by their local covariance, refine() solves the likelihood equation of y
// given the index, which is this criterion's.
Finisher maximiser(const ForwardProblem& problem, bool classes) {
  return [&problem, classes](Search& search, RefineOptions options, IndexFit& fit) {
    const Rows& rows = search.sample();
    options.location_scale = false;
    if (rows.size() > most_paired_rows || !rows.classes.empty()) return refine(rows, options, fit);
    minimise_criterion(KernelLoss::log_score, rows,
                       soft_classes(problem.y(), rows.weights, classes), options, fit);
  };
}

// Each direction maximises the criterion alone, among those whose scores are uncorrelated with the
// earlier ones. It starts from the strongest part of the joint start that is still free.
Finisher one_at_a_time(const Finisher& maximise) {
  return [maximise](Search& search, RefineOptions options, IndexFit& joint) {
    const Index d = joint.basis.cols();
    const Matrix kernel = joint.basis * joint.information * joint.basis.transpose();
    joint.spectrum.resize(d);
    joint.bandwidth.resize(d);
    joint.converged = true;
    for (Index k = 0; k < d; ++k) {
      const Matrix leading =
          principal_axes(confined_to_complement(kernel, options.excluded), 1).vectors;
      IndexFit single(orthonormal_in_order(side_by_side(options.excluded, leading)).rightCols(1));
      maximise(search, options, single);
      options.excluded = side_by_side(options.excluded, single.basis);
      joint.spectrum[k] = single.information(0, 0);
      joint.bandwidth[k] = single.bandwidth[0];
      joint.iterations += single.iterations;
      joint.converged &= single.converged;
    }
    joint.basis = options.excluded;
  };
}

}  // namespace

ForwardFit fit(const KullbackLeiblerOptions& options, const Data& data, const Context& context) {
  ForwardProblem problem(data, options, "KullbackLeibler", context);
  problem.require_one_response();
  problem.aim_at({Target::central});
  const Finisher maximise = maximiser(problem, problem.categorical());
  return problem.solve(options.sequential ? one_at_a_time(maximise) : maximise);
}

ForwardFit fit(const KernelDiscriminantOptions& options, const Data& data, const Context& context) {
  ForwardProblem problem(data, options, "KernelDiscriminant", context);
  problem.require_one_response();
  use_classes(problem.y(), problem.rows());
  return problem.solve(maximiser(problem, true));
}

}  // namespace suffice
