// Estimators from gradients of the regression, which all lie in the subspace sought.
#include <algorithm>
#include <cmath>

#include "engines/row_blocks.hpp"
#include "linalg/bases.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "methods/forward/gradients.hpp"
#include "methods/forward/problem.hpp"
#include "methods/forward/responses.hpp"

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

// The fewest directions that hold 99% of the squared gradient.
Index dominant_count(const Vector& eigenvalues) {
  Index count = 0;
  for (double held = 0; held < 0.99 * eigenvalues.sum();) held += eigenvalues[count++];
  return count;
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
      fit = IndexFit(adaptive_gradients(*rows, 1, anchors_for(*rows)).mean);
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
  result.average_derivative = to_std(deviation * problem.whitening().map() * mean);
  return result;
}

ForwardFit fit(const KnownGradientOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const MatrixView &x = data.x, &gradients = data.y;
  const Index n_components = options.n_components;
  if (gradients.rows() != x.rows() || gradients.cols() != x.cols()) {
    fail("gradients must have the shape of X, ", x.rows(), " x ", x.cols(), ", but is ",
         gradients.rows(), " x ", gradients.cols(), ".");
  }
  const double unused = 0;
  const Sample sample({x, {&unused, x.rows(), 1, 0, 1}, data.weights});
  const Whitening whitening = whiten(sample, "OPG");
  require_within_rank(n_components, whitening);
  const Index p = x.cols();
  const Matrix to_z = whitened_directions(sample, whitening, Matrix::Identity(p, p)).transpose();
  const RowReader reader(gradients, Vector::Zero(p));
  const Index rank = whitening.rank();
  Matrix outer =
      sum_row_blocks(x.rows(), p * p / 8, rank, rank, [&](Index begin, Index end, Matrix& sums) {
        Matrix block = reader.mapped({begin, end}, to_z, nullptr, simd::unbounded);
        for (Index i = begin; i < end; ++i) {
          block.row(i - begin) *= std::sqrt(sample.weight(i) / sample.mass.weight);
        }
        add_product(sums, block.transpose(), block, 1, {true});
      });
  mirror_upper(outer);
  if (!outer.allFinite()) fail_on_values(gradients, "gradients");
  const Axes axes = principal_axes(outer);
  const Vector eigenvalues = axes.values.cwiseAbs();
  const Index dimension = n_components == automatic ? dominant_count(eigenvalues) : n_components;
  const Matrix directions = axes.vectors.leftCols(std::max<Index>(dimension, 1)).transpose();
  return {whitening.reduction(directions, eigenvalues, dimension), {}, {}, {}};
}

}  // namespace suffice
