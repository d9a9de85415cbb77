// Estimators from gradients of the regression, which all lie in the subspace sought.
#include <algorithm>
#include <cmath>

#include "linalg/bases.hpp"
#include "methods/forward/gradients.hpp"
#include "methods/forward/problem.hpp"

namespace suffice {
namespace {

// All pairs of rows in a small sample; in a large one, enough anchors to average over.
Index anchors_for(const Rows& rows) { return std::clamp<Index>(1000000 / rows.size(), 128, 1000); }

void take_leading(const Gradients& gradients, IndexFit& fit) {
  const Axes axes = principal_axes(gradients.outer, fit.basis.cols());
  const Matrix shares = (axes.vectors.transpose() * fit.basis).cwiseAbs2();
  if (fit.bandwidth.size() > 0) fit.bandwidth = shares * fit.bandwidth;
  fit.basis = axes.vectors;
  fit.spectrum = axes.values.cwiseAbs();
  fit.information = fit.spectrum.head(fit.basis.cols()).asDiagonal();
}

void finish_refined(Search& search, const RefineOptions& options, IndexFit& fit) {
  take_leading(refine_gradients(search.sample(), options, false, fit), fit);
}

void finish_plain(Search& search, const RefineOptions& options, IndexFit& fit) {
  const Rows& rows = search.sample();
  const Gradients gradients = adaptive_gradients(rows, 1, anchors_for(rows), options.bandwidth);
  take_leading(gradients, fit);
  fit.bandwidth.setConstant(fit.basis.cols(), gradients.bandwidth);
  fit.converged = true;
}

}  // namespace

ForwardFit fit(const OpgOptions& options, const Data& data, const Context& context) {
  ForwardProblem problem(data, options, "OPG", context);
  problem.aim_at(options.target);
  return options.refined ? problem.solve(finish_refined) : problem.solve(finish_plain, true);
}

// Once its kernel is flat across the leading directions, the iteration is that of refined OPG.
ForwardFit fit(const StructureAdaptiveOptions& options, const Data& data, const Context& context) {
  ForwardProblem problem(data, options, "StructureAdaptive", context);
  problem.aim_at({});
  const auto finish = [&](Search& search, const RefineOptions& refinement, IndexFit& fit) {
    if (options.start.rows() == 0) {
      const Subsample rows = search.subsample(10 * search.pilot_rows());
      const Gradients gradients = adaptive_gradients(*rows, 8, anchors_for(*rows));
      fit = IndexFit(principal_axes(gradients.outer, fit.basis.cols()).vectors);
      measure_information(*rows, fit);
      search.tune(refinement, fit);
    }
    finish_refined(search, refinement, fit);
  };
  return problem.solve(finish, true);
}

ForwardFit fit(const AverageDerivativeOptions& options, const Data& data, const Context& context) {
  if (std::max(options.n_components, options.start.rows()) > 1) {
    fail("AverageDerivative finds 1 direction, but n_components=",
         std::max(options.n_components, options.start.rows()), ". OPG and MAVE can find more.");
  }
  ForwardOptions single = options;
  single.max_components = 1;
  ForwardProblem problem(data, single, "AverageDerivative", context);
  problem.require_one_response();
  problem.aim_at({});
  Matrix mean;
  const auto finish = [&](Search& search, const RefineOptions& refinement, IndexFit& fit) {
    if (options.start.rows() == 0) {
      const Subsample rows = search.subsample(10 * search.pilot_rows());
      fit = IndexFit(rows->features() > most_local_features
                         ? search.starts(search.pilot_rows()).slopes()
                         : adaptive_gradients(*rows, 1, anchors_for(*rows)).mean);
    }
    fit.stretch.setConstant(
        0.5);  // averaging removes the variance of the slopes, but not their bias
    mean = refine_gradients(search.sample(), refinement, true, fit).mean;
  };
  ForwardFit result = problem.solve(finish, true);
  const Rows& rows = problem.rows();
  const Vector centred = problem.y().col(0).array() - problem.y()(0, 0);
  const double deviation =
      rows.weights.cwiseProduct(rows.responses.col(0)).dot(centred) / rows.weights.sum();
  result.average_derivative = to_std(deviation * problem.in_x(mean));
  return result;
}

}  // namespace suffice
