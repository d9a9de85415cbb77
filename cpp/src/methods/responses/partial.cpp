// Partial SIR (Chiaromonte, Cook & Li 2002) and its relatives: X is centred, and y sliced, within
// each level, and the covariance of X is taken to be the same in all.
#include "base/memory.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/panel.hpp"
#include "methods/inverse/analysis.hpp"
#include "methods/responses/cells.hpp"

namespace suffice {
namespace {

// The levels that have weight, numbered from 0.
std::vector<Index> number_levels(const Sample& sample, const MatrixView& levels) {
  if (levels.rows() != sample.rows() || levels.cols() != 1) {
    fail("groups needs one value for each of X's ", sample.rows(), " rows, but has the shape ",
         levels.rows(), " x ", levels.cols(), ".");
  }
  require_finite(levels, "groups");
  const Matrix values = to_matrix(levels);
  const SlicePlan plan({}, 2, true);
  const Slices slices =
      slice_rows(values.data(), sample.weights, sample.rows(),
                 [&](const std::vector<Bin>& bins) { return cut_into_slices(bins, plan); });
  if (length(slices.bins) > std::clamp<Index>(sample.mass.count / 4, 1, 2000)) {
    fail<InsufficientData>("groups has ", slices.bins.size(),
                           " levels: too many for n_samples=", sample.mass.count, ".");
  }
  return {slices.of_row.begin(), slices.of_row.end()};
}

// A fit to centred rows knows only the spread within the levels. This describes X as it was given.
void describe_all_rows(Reduction& reduction, const Sample& sample) {
  const Index p = sample.cols(), d = reduction.components.rows;
  const RowReader reader(sample.x, to_matrix(reduction.mean));
  const Matrix directions = to_matrix(reduction.components).transpose();
  const Matrix sums =
      sum_row_blocks(sample.rows(), p * d, d + 1, p + d, [&](Index begin, Index end, Matrix& part) {
        Matrix rows(end - begin, p + d);
        reader.read({begin, end}, rows);
        rows.rightCols(d) = product(rows.leftCols(p), directions);
        for (Index i = begin; i < end; ++i)
          rows.row(i - begin) *= std::sqrt(sample.weight(i) / sample.mass.weight);
        add_product(part.topRows(d), rows.rightCols(d).transpose(), rows);
        part.row(d) += rows.colwise().squaredNorm();
      });
  const Matrix root = inverse_cholesky(sums.topRightCorner(d, d), Vector::Zero(d)).whitener;
  reduction.reconstruction =
      to_array(product(root, product(root.transpose(), sums.topLeftCorner(d, p))));
  reduction.scale = to_std(sums.row(d).head(p).cwiseSqrt());
}

}  // namespace

PartialRows partial_rows(const MomentOptions& method, const Data& data, const MatrixView& levels,
                         const Context& context) {
  const ContextScope scope(context);
  const Sample sample(data);
  require_response("A partial method", sample, false);
  const SlicePlan plan = cell_plan(method, !sample.classes.empty());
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

  const double least = method_for(method).needs.slice_scatter ? 2 : 1;
  result.cells = as_cells(method, sample,
                          slice_within(sample, 0, level_of, [&](Index) { return plan; }), least);
  return result;
}

TestedReduction fit(const PartialOptions& options, const Data& data, const MatrixView& levels,
                    const Context& context) {
  const ContextScope scope(context);
  MomentOptions method = for_cells(options.method);
  const Index given = method.n_components;
  if (method.kernel == Kernel::ols) {
    if (method.shrinkage != 0) fail("Partial OLS takes no shrinkage.");
    const RowProblem problem("Partial OLS", given, data, true);
    return grouped_ols(problem, number_levels(problem.sample, levels), false, given,
                       options.n_tests);
  }
  const PartialRows rows = partial_rows(options.method, data, levels);
  const Data cells{rows.x, rows.cells.codes, data.weights, rows.cells.classes};
  const Index contrasts =
      1 + static_cast<Index>(*std::max_element(rows.cells.codes.begin(), rows.cells.codes.end())) -
      rows.levels;
  if (contrasts < 1)
    fail<InsufficientData>(
        "y is constant within each level of groups, or there is one row (n_samples=1).");
  TestedReduction result;
  if (method.kernel != Kernel::sir || method.shrinkage != 0) {
    static_cast<Reduction&>(result) = fit(method, cells);
    describe_all_rows(result, Sample(data));
    return result;
  }
  // Centring costs the slice means a degree of freedom in each level.
  method.n_components = automatic;
  const Analysis sir(method, cells);
  const Spectrum& spectrum = sir.estimate().spectrum;
  const Index rank = sir.z().whitening.rank(), most = std::min(rank, contrasts);
  require_components("Partial SIR", given, most, "from these slices and columns");
  const double size = sir.sample().mass.size() - static_cast<double>(rows.levels - 1);
  const auto test = [&](Index k) {
    return ChiSquare{size * spectrum.values().tail(rank - k).sum(),
                     static_cast<double>((rank - k) * (contrasts - k))};
  };
  const Index dimension = test_sequentially(given, options.n_tests, most, size, test, result.tests);
  static_cast<Reduction&>(result) = leading(sir.z().whitening, spectrum, dimension);
  describe_all_rows(result, Sample(data));
  return result;
}

}  // namespace suffice
