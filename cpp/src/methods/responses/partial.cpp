// Partial SIR (Chiaromonte, Cook & Li 2002) and its relatives: X is centred, and y sliced, within
// each level, and the covariance of X is taken to be the same in all.
#include "methods/responses/partial.hpp"

#include "engines/row_blocks.hpp"
#include "engines/white_rows.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/forward_check.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

// The levels that have weight, numbered from 0.
std::vector<Index> number_levels(const Sample& sample, const MatrixView& levels) {
  const Vector values = checked_levels(sample, levels);
  const SlicePlan plan({}, 2, true);
  const Slices slices = slice_rows(values.data(), sample.weights, sample.rows(), plan);
  require_few_levels(length(slices.bins), sample.mass);
  return {slices.of_row.begin(), slices.of_row.end()};
}

void describe_all_rows(Reduction& reduction, const Sample& sample) {
  const Index p = sample.cols(), d = reduction.components.rows;
  const RowReader reader(sample.x, to_matrix(reduction.mean));
  const Matrix directions = to_matrix(reduction.components).transpose();
  const Matrix sums =
      sum_row_blocks(sample.rows(), p * d, d + 1, p, [&](Index begin, Index end, Matrix& part) {
        const Matrix rows = weighted_rows(sample, reader, {begin, end});
        add_product(part.topRows(d), product(rows, directions).transpose(), rows);
        part.row(d) += rows.colwise().squaredNorm();
      });
  describe_by(reduction, sums.topRows(d), sums.row(d));
}

}  // namespace

Vector checked_levels(const Sample& sample, const MatrixView& levels) {
  if (levels.rows() != sample.rows() || levels.cols() != 1) {
    fail("groups needs one value for each of X's ", sample.rows(), " rows, but has the shape ",
         levels.rows(), " x ", levels.cols(), ".");
  }
  require_finite(levels, "groups");
  return to_matrix(levels);
}

void require_few_levels(Index levels, const Mass& mass) {
  if (levels <= std::clamp<Index>(mass.count / 4, 1, 2000)) return;
  fail<InsufficientData>("groups has ", levels, " levels: too many for n_samples=", mass.count,
                         ".");
}

void require_contrasts(Index slices, Index levels) {
  if (slices > levels) return;
  fail<InsufficientData>(
      "y is constant within each level of groups, or there is one row (n_samples=1).");
}

TestedReduction partial_reduction(const Problem& problem, Index levels, Index n_tests) {
  const Standardized& z = problem.standardized();
  TestedReduction result;
  if (z.options.kernel != Kernel::sir || z.options.shrinkage != 0) {
    static_cast<Reduction&>(result) = problem.solve();
    return result;
  }
  // Centring costs the slice means a degree of freedom in each level.
  const Spectrum spectrum = sir(z).spectrum;
  const Index given = z.options.n_components, contrasts = z.slice_count() - levels;
  const Index rank = z.whitening.rank(), most = std::min(rank, contrasts);
  require_components("Partial SIR", given, most, "from these slices and columns");
  const double size = z.moments.mass.size() - static_cast<double>(levels - 1);
  const auto test = [&](Index k) {
    return allow_for_groups({size * spectrum.values().tail(rank - k).sum(),
                             static_cast<double>((rank - k) * (contrasts - k))},
                            z, k);
  };
  const Index dimension = test_sequentially(given, n_tests, most, size, test, result.tests);
  Choice choice = leading(spectrum, dimension);
  if (given == automatic) choice = checked_forward(z, problem.summary().kept, choice);
  static_cast<Reduction&>(result) = result_of(z.whitening, spectrum.values(), choice);
  return result;
}

void describe_by(Reduction& reduction, const Matrix& covariances, const Vector& variances) {
  const Matrix of_scores = product(reduction.components, Matrix(covariances.transpose()), {true});
  const Matrix root = inverse_cholesky(of_scores, Vector::Zero(of_scores.rows())).whitener;
  const Vector deviations = of_scores.diagonal().cwiseSqrt();
  reduction.reconstruction =
      to_array(deviations.asDiagonal() * product(root, product(root.transpose(), covariances)));
  reduction.score_scale = to_std(deviations);
  reduction.scale = to_std(variances.cwiseSqrt());
}

PartialRows partial_rows(const MomentOptions& method, const Data& data, const MatrixView& levels,
                         const Context& context) {
  const ContextScope scope(context);
  const Sample sample(data);
  require_response("A partial method", sample, false);
  cell_plan(method, !sample.classes.empty());
  const Index n = sample.rows(), p = sample.cols();
  require_memory(static_cast<double>(n) * static_cast<double>(p), "A centred copy of X");
  const Whitening whitening = whiten(sample, method_for(method).name, shrinkage_for(method));
  const std::vector<Index> level_of = number_levels(sample, levels), rows = counted_rows(sample);
  const Index count = 1 + *std::max_element(level_of.begin(), level_of.end());

  PartialRows result{{n, p, std::vector<double>(n * p)}, {}, count};
  Eigen::Map<Matrix> x(result.x.values.data(), n, p);
  RowReader(sample.x, Vector::Zero(p)).read({0, n}, x);
  // The copy hides the precision that X came in, by which redundant columns are told.
  for (Index j = 0; j < p; ++j) {
    if (whitening.map().row(j).isZero(0)) x.col(j).setConstant(whitening.mean()(j));
  }
  // About its heaviest row, a column that is constant in a level is exactly 0.
  Matrix origins(count, p), offsets = Matrix::Zero(count, p);
  Vector shares = Vector::Zero(count), heaviest = shares;
  for (const Index i : rows) {
    if (sample.weight(i) <= heaviest(level_of[i])) continue;
    heaviest(level_of[i]) = sample.weight(i);
    origins.row(level_of[i]) = x.row(i);
  }
  for (const Index i : rows) {
    const Index w = level_of[i];
    x.row(i) -= origins.row(w);
    offsets.row(w) += sample.weight(i) / sample.mass.weight * x.row(i);
    shares(w) += sample.weight(i) / sample.mass.weight;
  }
  offsets = shares.cwiseInverse().asDiagonal() * offsets;
  const Eigen::RowVectorXd mean = shares.transpose() * (origins + offsets);
  for (const Index i : rows) x.row(i) = (x.row(i) - offsets.row(level_of[i])) + mean;

  result.cells = slices_within(method, sample, level_of);
  return result;
}

TestedReduction fit(const PartialOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const MatrixView& levels = options.levels;
  const MomentOptions method = for_cells(options.method);
  const Index given = method.n_components;
  if (method.kernel == Kernel::ols) {
    if (method.shrinkage != 0) fail("Partial OLS takes no shrinkage.");
    const RowProblem problem("Partial OLS", given, data, true);
    return grouped_ols(problem, number_levels(problem.sample, levels), false, given,
                       options.n_tests);
  }
  const PartialRows rows = partial_rows(options.method, data, levels);
  const std::vector<double>& codes = rows.cells.codes;
  require_contrasts(1 + static_cast<Index>(*std::max_element(codes.begin(), codes.end())),
                    rows.levels);
  // Centring spreads a dummy's 0s a little, beside which its 1s would pass for wild cells.
  const CountedSample centred(
      Sample({rows.x, codes, data.weights, rows.cells.classes, data.groups, /*derived=*/true}),
      needs_size(method) || options.n_tests > 0);
  Summarized sums = summarize(method, centred);
  const Problem problem(method, sums, centred);
  TestedReduction result = partial_reduction(problem, rows.levels, options.n_tests);
  describe_all_rows(result, Sample(data));
  return result;
}

}  // namespace suffice
