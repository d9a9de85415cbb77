#include <algorithm>
#include <numeric>

#include "linalg/bases.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/forward/problem.hpp"
#include "methods/forward/responses.hpp"
#include "methods/forward/step.hpp"
#include "suffice/forward_blocks.hpp"

namespace suffice {
namespace {

// Responses coded by rank: a row of the block takes those of the sample's next larger y.
void copy_coding(const Matrix& y, const Sample& block, Rows& rows) {
  const Index n = y.rows();
  std::vector<Index> order(n);
  std::iota(order.begin(), order.end(), Index{0});
  std::sort(order.begin(), order.end(), [&](Index a, Index b) { return y(a, 0) < y(b, 0); });
  const std::vector<double> sorted = to_std(y.col(0)(order));
  if (rows.location.size() > 0) rows.location.conservativeResize(rows.size(), 1);
  for_row_blocks(block.rows(), 200, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const Index match =
          order[std::lower_bound(sorted.begin(), sorted.end() - 1, block.y[i]) - sorted.begin()];
      rows.responses.row(n + i) = rows.responses.row(match);
      if (rows.location.size() > 0) rows.location(n + i, 0) = rows.location(match, 0);
    }
  });
}

// Appends the block to the problem's rows with weight 0, so that it has no say in the local fits.
// Returns the weighted mean of its X.
Vector append_block(const Sample& block, bool ranked, ForwardProblem& problem) {
  Rows& rows = problem.rows();
  const Whitening& whitening = problem.whitening();
  const Index n = rows.size(), more = block.rows(), p = block.cols();
  rows.z.conservativeResize(n + more, Eigen::NoChange);
  rows.responses.conservativeResize(n + more, Eigen::NoChange);
  const RowReader reader(block.x, whitening.mean());
  const Matrix sum =
      sum_row_blocks(more, p * (p + 32) / 16, 1, p, [&](Index begin, Index end, Matrix& total) {
        Matrix x(end - begin, p);
        reader.read({begin, end}, x);
        for (Index i = begin; i < end; ++i) {
          total += block.weight(i) * x.row(i - begin);
          if (block.weight(i) == 0) x.row(i - begin).setZero();
        }
        rows.z.middleRows(n + begin, end - begin) =
            product(x, whitening.map(), {false, whitening.band()}).cast<float>();
      });
  if (!sum.allFinite() || !rows.z.allFinite()) fail_on_values(block.x, "X");
  if (ranked) {
    copy_coding(problem.y(), block, rows);
  } else {
    rows.responses.bottomRows(more) =
        response_scaling(problem.y(), rows.weights)
            .apply(Eigen::Map<const Matrix>(block.y, more, block.responses));
  }
  rows.weights.conservativeResizeLike(Vector::Zero(n + more));
  return whitening.mean() + sum.transpose() / block.mass.weight;
}

}  // namespace

BlockStep step_on_block(const Data& sample, const Data& block, const MatrixView& directions,
                        const BlockOptions& options, const Context& context) {
  ForwardOptions start;
  start.start = directions;
  ForwardProblem problem(sample, start, "A fit on blocks", context);
  const Sample part(block);
  const Index d = directions.rows(), n = problem.rows().size();
  const bool ranked = options.method != BlockMethod::mave;
  if (ranked) problem.require_one_response();
  if (part.cols() != sample.x.cols() || part.responses != problem.y().cols() ||
      part.classes != sample.classes) {
    fail("A block must have the columns of the sample, in X and in y, and its classes.");
  }
  const Vector bandwidth =
      Eigen::Map<const Vector>(options.bandwidth.data(), length(options.bandwidth));
  if (d == 0 || bandwidth.size() != d || !(bandwidth.array() > 0).all()) {
    fail("Each direction needs a positive bandwidth.");
  }
  if (options.method == BlockMethod::sliced_regression && !problem.categorical()) {
    use_slices(problem.y(), options.n_slices, problem.rows());
  } else {
    problem.aim_at({ranked ? Target::central : Target::mean});
  }
  const Matrix basis = problem.whitened_start();
  const Vector mean = append_block(part, ranked, problem);

  Rows& rows = problem.rows();
  const Vector fitted_on = rows.weights;
  const Matrix index = rows.index(basis);
  const RowCells cells =
      cell_tree_for(index.topRows(n), fitted_on.head(n), bandwidth).assign(index);
  const Smoother smoother(index, fitted_on, cells, bandwidth, rows.adaptivity());
  double share = -1;
  const Score score = mixed_score(rows, smoother, share);
  const StepSolver solver(step_sums(rows, smoother, score, true).normal,
                          total_information(smoother, score), fitted_on.sum(), basis);

  const double total = fitted_on.sum();
  rows.weights.head(n).setZero();
  for (Index i = 0; i < part.rows(); ++i) {
    rows.weights[n + i] = total * part.weight(i) / part.mass.weight;
  }
  const Matrix gradient = step_sums(rows, smoother, score, false).gradient;
  const Matrix step = solver.solve(gradient - (gradient * basis) * basis.transpose());
  const Matrix moved = product(problem.whitening().map(), basis + step.transpose());
  return {to_array(Matrix(moved.transpose())), to_std(mean), part.mass.weight};
}

Reduction reduction_along(const Data& sample, const MatrixView& directions,
                          const Context& context) {
  ForwardOptions start;
  start.start = directions;
  const ForwardProblem problem(sample, start, "A fit on blocks", context);
  return problem.whitening().reduction(Matrix(problem.whitened_start().transpose()), Vector(),
                                       directions.rows());
}

}  // namespace suffice
