#include "linalg/product.hpp"
#include "methods/forward/held_fits.hpp"
#include "suffice/forward_blocks.hpp"

namespace suffice {

BlockStep step_on_block(const Data& sample, const Data& block, const MatrixView& directions,
                        const BlockOptions& options, const Context& context) {
  ForwardOptions start;
  start.start = directions;
  ForwardProblem problem(sample, start, "A fit on blocks", context);
  const Sample part(block);
  const Index d = directions.rows();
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
  const HeldFits::Pass pass =
      HeldFits(problem, basis, bandwidth).pass(part, Listing::as_given(part), basis);
  const Matrix moved = product(problem.whitening().map(), basis + pass.step.step.transpose());
  return {to_array(Matrix(moved.transpose())), to_std(pass.mean), part.mass.weight};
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
