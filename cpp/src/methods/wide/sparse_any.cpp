// A sparse version of any method, by a least squares approximation (Wang & Leng 2007; Bondell & Li
// 2009): the scores of the method on all columns are regressed on X under the penalty.
//
// With unit, uncorrelated scores, the error of the directions has about the covariance
// V (x) inverse(S) / n. V is measured by refitting with perturbed weights, so the criterion is a
// Wald statistic whatever the method, and no scale of its kernel need be known.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "engines/whitening.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/wide/selection.hpp"
#include "validation/design_effect.hpp"

namespace suffice {
namespace {

// Each unit's weight moves up or down by this share of it.
constexpr double perturbation = 0.5;

// As columns, for Z_columns.
Matrix directions_in_z(const Reduction& fit, const Columns& columns, const ColumnList& used) {
  if (fit.components.cols != length(used) || fit.components.rows < 1) {
    fail("The refitted method must return directions in the ", used.size(),
         " columns it was given.");
  }
  require_finite(fit.components, "The refitted method's result");
  Matrix directions = to_matrix(fit.components).transpose();
  for (Index c = 0; c < length(used); ++c) {
    const double factor = columns.factors()[used[c]];
    directions.row(c) *= factor > 0 ? 1 / factor : 0;
  }
  return directions;
}

Matrix orthonormal_scores(const Reduction& fit, const Columns& columns, const ColumnList& all) {
  Matrix scores = columns.times(directions_in_z(fit, columns, all));
  scores.colwise().normalize();
  return orthonormal_in_order(scores);
}

}  // namespace

SparseFit fit(const SparseRefitOptions& method, const Data& rows, const Context& context) {
  const ContextScope scope(context);
  const Refitter& refit = method.refit;
  const SparseOptions& options = method.sparse;
  const std::vector<double> no_response(rows.x.rows());
  const MatrixView y = rows.y.cols() > 0 ? rows.y : MatrixView(no_response);
  const WideData data{rows.x, y, rows.weights, rows.classes, false, rows.groups};
  Sample sample = wide_sample(data, "Sparse");
  count_evidence(sample);
  const Units units(sample);
  validate(options, sample.cols());
  require_more_rows(sample.mass.count, sample.cols(), 0, "Sparse");
  const double size = sample.mass.size();
  ColumnList all(sample.cols());
  std::iota(all.begin(), all.end(), 0);
  const std::vector<double>& given = units.weights();

  const Reduction full = refit(all, given, options.n_components);
  Columns columns(data, sample);
  columns.measure(nullptr, {});
  Selection selection(columns, size, options, "Sparse");
  const Matrix scores = orthonormal_scores(full, columns, all);
  const Index d = scores.cols(), freedom = std::max<Index>(1, full.rank - d);

  // A fit that chooses its dimension may return other directions than one that is given it.
  const bool chosen = options.n_components == automatic && d > 1;
  const Matrix unmoved = chosen ? orthonormal_scores(refit(all, given, d), columns, all) : scores;
  const Matrix turn = nearest_orthonormal(product(unmoved.transpose(), scores));
  const Matrix plain = product(unmoved, turn);
  const Index count = std::clamp<Index>(300 / freedom, 8, 60);
  ProgressMeter meter(count);
  Matrix noise = Matrix::Zero(d, d);
  for (Index resample = 0; resample < count; ++resample, meter.advance()) {
    Random random(method.seed, static_cast<std::uint64_t>(resample));
    const std::vector<double> moved = units.perturbation(perturbation, random.bits());
    const Matrix other = orthonormal_scores(refit(all, moved, d), columns, all);
    noise += gram(plain - product(other, product(other.transpose(), plain)));
  }
  noise *= size / (static_cast<double>(count * freedom) * perturbation * perturbation);

  const WorkingResponses responses = selection.with_noise(scores, noise, false);
  const ColumnList varying = varying_among(all, columns);
  const ColumnList known = selection.best_stage(selection.eliminate(varying, responses, d), d);
  if (known.empty()) selection.fail_on_too_few_columns(d);
  SparseFit fit = selection.choose(responses, known, d, [&](const ColumnList& kept) {
    return selection.value(kept, responses);
  });
  ColumnList used = selection.independent(fit.selected).columns;
  if (options.n_components > length(used)) selection.fail_on_too_few_columns(d);
  const Index dimension = std::min(full.dimension, length(used));
  if (used.empty()) used = known;
  std::sort(used.begin(), used.end());
  Reduction last = refit(used, given, chosen ? automatic : std::max<Index>(1, dimension));
  if (chosen && last.dimension != dimension)
    last = refit(used, given, std::max<Index>(1, dimension));
  selection.finish(fit, used, directions_in_z(last, columns, used), to_matrix(last.eigenvalues),
                   dimension);
  fit.rank = full.rank;
  fit.status = last.status;
  return fit;
}

}  // namespace suffice
