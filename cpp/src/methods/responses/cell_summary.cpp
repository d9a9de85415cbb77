// The cells stand in for the rows: they are sliced as rows would be, and their moments are joined.
#include "methods/responses/cell_summary.hpp"

#include <cmath>

#include "linalg/product.hpp"
#include "methods/inverse/problem.hpp"
#include "methods/responses/partial.hpp"

namespace suffice {
namespace {

// Some response at each cell, with whole weights that count the rows.
class CellData {
 public:
  CellData(const CellSummary& seen, Matrix y, std::vector<std::string> classes = {})
      : y_(std::move(y)), classes_(std::move(classes)) {
    const Mass& mass = seen.summary.moments.mass;
    counts_ = (seen.cells.weights * (mass.rows() / mass.weight)).array().round().max(1);
  }

  operator Data() const { return {y_, y_, counts_, classes_}; }

 private:
  Matrix y_;
  Vector counts_;
  std::vector<std::string> classes_;
};

std::vector<Index> numbers_of(const Cells& slices) {
  std::vector<Index> numbers;
  for (const double code : slices.codes) numbers.push_back(static_cast<Index>(code));
  return numbers;
}

Summary regrouped(Summary summary, const Cells& slices) {
  const std::vector<Index> slice_of = numbers_of(slices);
  regroup_as_codes(summary, slice_of, 1 + *std::max_element(slice_of.begin(), slice_of.end()));
  summary.classes = slices.classes;
  return summary;
}

std::vector<Index> level_numbers(const CellSummary& seen) {
  std::vector<Index> level_of(seen.cells.size());
  for (Index c = 1; c < seen.cells.size(); ++c)
    level_of[c] = level_of[c - 1] + (seen.cells.levels(c) != seen.cells.levels(c - 1));
  return level_of;
}

// The slices on which the dimension is estimated.
Cells slices_of(const ResponseOptions& options, const CellSummary& seen) {
  const MomentOptions& method = options.method;
  const Points& cells = seen.cells;
  if (options.kind == ResponseKind::censored) {
    Matrix y(cells.size(), 2);
    y << cells.y, cells.levels;
    return censored_cells(method, CellData(seen, y));
  }
  const CellData data(seen, cells.y, seen.classes);
  if (options.kind == ResponseKind::hypercube) return hypercube_cells(method, data);
  if (options.kind == ResponseKind::kmeans || cells.y.cols() > 1)
    return kmeans_cells(method, data, options.seed);
  return slices_within(method, Sample(data), level_numbers(seen));
}

// For each cell, the mean of its level less that of all rows, in the moments' coordinates.
Matrix level_offsets(const CellSummary& seen) {
  const Moments& moments = seen.summary.moments;
  const std::vector<Index> level_of = level_numbers(seen);
  std::vector<Group> levels(level_of.back() + 1);
  for (Index c = 0; c < seen.cells.size(); ++c)
    levels[level_of[c]].merge({moments.slices[c].weight, moments.slices[c].mean, {}});
  Matrix offsets = Matrix::Zero(seen.cells.size(), moments.variables());
  for (Index c = 0; c < offsets.rows(); ++c) {
    offsets.row(c).head(moments.predictors) =
        (levels[level_of[c]].mean - moments.total.mean).head(moments.predictors);
  }
  return offsets;
}

// The spread within the levels is a difference, which may keep no digits though the cells' means
// show that there is some.
void require_resolved(const Moments& within, const Vector& between) {
  const Vector noise = within.noise();
  Vector shown = Vector::Zero(between.size());
  for (const Group& cell : within.slices)
    shown += cell.weight * (cell.mean - within.total.mean).cwiseAbs2();
  for (Index j = 0; j < within.predictors; ++j) {
    const double floor = std::max(1e-24 * between(j), within.total.weight * noise(j));
    if (within.total.scatter(j, j) > 1e-11 * between(j) || shown(j) <= floor) continue;
    fail<InsufficientData>("In X's column ", j,
                           " the levels lie too far apart, beside the spread within them, for "
                           "moments in batches. Subtract a rough mean from each level.");
  }
}

// What the method is applied to. A partial one has X centred within the levels.
Summary arranged(const ResponseOptions& options, const CellSummary& seen, const Cells& slices) {
  Summary summary = seen.summary;
  if (options.kind == ResponseKind::partial) {
    Moments& moments = summary.moments;
    Matrix offsets = level_offsets(seen);
    for (Index c = 0; c < offsets.rows(); ++c) moments.slices[c].mean -= offsets.row(c);
    const Matrix between = gram(seen.cells.weights.cwiseSqrt().asDiagonal() * offsets);
    moments.total.scatter -= between;
    require_resolved(moments, between.diagonal());
    moments.error += 1e-13 * between.diagonal();  // all that is left of a column of the levels
    moments.frame.leave(offsets);
    KeptRows& kept = summary.kept;
    for (Index i = 0; i < kept.size(); ++i)
      kept.x.row(i) -= offsets.row(bin_of(summary.bins, kept.y(i, 0))).head(moments.predictors);
  }
  return regrouped(std::move(summary), slices);
}

Reduction solve_partial(const ResponseOptions& options, const CellSummary& seen) {
  const MomentOptions method = for_cells(options.method);
  const Moments& moments = seen.summary.moments;
  const Index levels = level_numbers(seen).back() + 1;
  require_few_levels(levels, moments.mass);
  if (is_partial_ols(options)) {
    const Whitening whitening(moments, 0, "Partial OLS");
    return slopes_within({method, moments, whitening, seen.summary.bins}, false, 0);
  }
  const Summary summary = arranged(options, seen, slices_of(options, seen));
  require_contrasts(length(summary.bins), levels);
  const Problem problem(method, summary);
  Reduction result = partial_reduction(problem, levels, 0);

  const Index p = moments.predictors;
  Matrix covariance = moments.total.scatter / moments.total.weight;
  moments.frame.leave(covariance);
  covariance.transposeInPlace();
  moments.frame.leave(covariance);
  describe_by(result, product(result.components, covariance.topLeftCorner(p, p)),
              covariance.diagonal().head(p).cwiseMax(0));
  return result;
}

}  // namespace

std::optional<VectorOptions> averaging(const ResponseOptions& options) {
  VectorOptions vector{VectorStrategy::projective, options.method, options.n_projections,
                       options.seed};
  if (options.kind == ResponseKind::pooled) vector.strategy = VectorStrategy::pooled;
  if (options.kind == ResponseKind::random_splits) vector.strategy = VectorStrategy::random_splits;
  return options.kind <= ResponseKind::random_splits ? std::optional(vector) : std::nullopt;
}

Reduction solve(const ResponseOptions& options, const CellSummary& seen) {
  if (options.kind == ResponseKind::partial) return solve_partial(options, seen);
  const MomentOptions method = for_cells(options.method);
  const auto on_slices = [&] { return arranged(options, seen, slices_of(options, seen)); };
  const std::optional<VectorOptions> averaged = averaging(options);
  if (!averaged) return Problem(method, on_slices()).solve();

  const auto kernel_of = [&](const MomentOptions& sliced, const Vector& values) {
    const CellData data(seen, values);
    const Summary summary =
        regrouped({seen.summary.classes, seen.summary.bins, seen.summary.moments},
                  slices_within(sliced, Sample(data), std::vector<Index>(values.size())));
    const Problem problem(method, summary);
    return problem.method().estimate(problem.standardized()).spectrum.matrix();
  };
  require_kernel(*averaged, seen.cells.y.cols());
  const Whitening whitening(seen.summary.moments, method.shrinkage, method_for(method).name);
  const CellData data(seen, seen.cells.y);
  return from_kernel(
      method, whitening, mean_kernel(*averaged, data, whitening.rank(), kernel_of),
      [&](const Proposal& propose) { return Problem(method, on_slices()).choose(propose); });
}

}  // namespace suffice
