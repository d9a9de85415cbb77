// SIR is the canonical correlation analysis of X with the scores of the slices. So given the d
// canonical scores, selecting columns is a penalised regression of those on X; and given the
// columns, the scores come from SIR. The two steps alternate while the criterion falls.
//
// Lasso-SIR (Lin, Zhao & Liu 2019) takes the scores once, from the slice means of all p columns,
// whose noise grows with p / n. Here they start from smooth functions of y.
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"
#include "methods/inverse/forward_check.hpp"
#include "methods/wide/outcome.hpp"
#include "methods/wide/selection.hpp"
#include "validation/design_effect.hpp"

namespace suffice {
namespace {

constexpr Index most_rounds = 20;
// Elimination from all columns costs their number cubed.
constexpr Index most_eliminated = 100;
// The criterion tries each number of ordered scores up to this, and all of them.
constexpr Index smooth_scores = 4;

// SIR on some columns, with the dimension and the number of scores that suit them best.
struct Candidate {
  ColumnList columns;
  double value = std::numeric_limits<double>::infinity();
  Matrix axes;  // scores x d: the canonical combinations
  Vector squared_correlations;
};

class Search {
 public:
  Search(Selection& selection, const Scores& scores, const Matrix& cross, const MatrixView& weights,
         double size, Index d)
      : selection_(selection),
        scores_(scores),
        cross_(cross),
        weights_(weights),
        size_(size),
        given_(d),
        most_d_(d == automatic ? cross.cols() : d) {}

  Index least() const { return std::max<Index>(given_, 1); }

  const Candidate& assess(const ColumnList& columns) {
    const auto [entry, fresh] = seen_.try_emplace(columns);
    Candidate& candidate = entry->second;
    if (!fresh) return candidate;
    candidate.columns = columns;
    const Subset subset = selection_.independent(columns);
    const Matrix kernel = gram(subset.explained(cross_));
    const Index q = kernel.rows(), count = length(subset.columns);
    for (Index used = scores_.ordered ? least() : q; used <= q; ++used) {
      if (used > std::max(smooth_scores, least() + 1)) used = q;
      const Spectrum spectrum(kernel.topLeftCorner(used, used));
      // The choice among the numbers of scores is penalised too: a prior of 1 / used^2.
      double misfit =
          subset.surcharge() + (scores_.ordered ? 4 * std::log(static_cast<double>(used)) : 0);
      for (Index d = 1; d <= std::min({used, count, most_d_}); ++d) {
        misfit += size_ * std::log(std::max(1 - spectrum.values()[d - 1], 1e-5));
        const double value = misfit + selection_.complexity()(count, used, d);
        if (d < least() || value >= candidate.value) continue;
        candidate.value = value;
        candidate.axes = Matrix::Zero(q, d);
        candidate.axes.topRows(used) = spectrum.vectors(d).transpose();
        candidate.squared_correlations = spectrum.values().head(d);
      }
    }
    if (candidate.value < best_.value - tie_margin && count <= selection_.most()) best_ = candidate;
    return candidate;
  }

  // The canonical scores, scaled so that their residuals have one variance.
  WorkingResponses responses_of(const Candidate& candidate) const {
    const Vector left = (1 - candidate.squared_correlations.array()).max(0.05);
    return combined(candidate.axes * (left[0] / left.array()).sqrt().matrix().asDiagonal());
  }

  // Where X is not elliptical, SIR sees further directions that are only nonlinear functions of the
  // first. Each must therefore lower the criterion given those functions, or the search is
  // repeated.
  const Candidate& run() {
    alternate();
    // Nearly equal columns whose difference matters enter a path too late. Elimination keeps them.
    const Columns& source = selection_.pool().source();
    if (source.varying() <= std::min(selection_.most(), most_eliminated)) {
      ColumnList all(source.cols());
      std::iota(all.begin(), all.end(), 0);
      const double before = best_.value;
      all = varying_among(all, source);
      for (const Index used : {least(), Index{cross_.cols()}}) {
        const Matrix axes = Matrix::Identity(cross_.cols(), used);
        polish(selection_.best_stage(eliminate(all, axes), std::min(used, least())));
      }
      if (best_.value < before) alternate();
    }
    for (Index d = 1; given_ == automatic && scores_.ordered && d < best_.axes.cols(); ++d) {
      if (adds_direction(best_, d)) continue;
      most_d_ = d;
      restart();
      alternate();
    }
    return best_;
  }

 private:
  // Whether the columns predict canonical score d beyond smooth functions of any d indexes. SIR's
  // own are biased where X is skewed, and a further direction then only makes up for that. So
  // MAVE's are tried too.
  bool adds_direction(const Candidate& candidate, Index d) {
    const Subset subset = selection_.independent(candidate.columns);
    const Matrix basis = product(selection_.pool().values(subset.columns), subset.whitener);
    const Matrix scores = product(scores_.values, candidate.axes);
    const Matrix directions =
        orthonormal_in_order(product(subset.explained(cross_), candidate.axes.leftCols(d)));
    const Index count = length(subset.columns);
    const double penalty =
        selection_.complexity()(count, d + 1, d + 1) - selection_.complexity()(count, d + 1, d);
    const auto helps_beside = [&](const Matrix& others) {
      return gain(scores.middleCols(d, 1), basis, product(basis, others)) > penalty;
    };
    return helps_beside(directions) && helps_beside(refined(directions, basis, scores));
  }

  // MAVE's orthonormal directions in `basis`, from this start.
  Matrix refined(const Matrix& start, const Matrix& basis, const Matrix& scores) const {
    if (start.cols() > most_forward_components) return start;
    const Vector& roots = selection_.pool().source().roots();
    const Matrix x = without_roots(basis, roots), y = without_roots(scores, roots);
    const Matrix rows = start.transpose();
    ForwardOptions options;
    options.start = rows;
    options.max_iterations = 15;
    options.tolerance = 0.2;
    try {
      const ForwardFit fit = fit_mave({x, y, weights_, {}, {}, true}, options);
      return orthonormal_in_order(to_matrix(fit.reduction.components).transpose());
    } catch (const InsufficientData&) {
      return start;
    }
  }

  // The fall in misfit when `basis` joins smooth functions of `index` in predicting `score`.
  double gain(const Matrix& score, const Matrix& basis, const Matrix& index) const {
    constexpr Index degree = 5;
    const Vector& roots = selection_.pool().source().roots();
    const Index d = index.cols();
    Matrix functions(roots.size(), 1 + d * degree + d * (d - 1) / 2);
    for (Index i = 0; i < roots.size(); ++i) {
      const auto squashed = [&](Index k) {
        return roots[i] > 0 ? std::tanh(index(i, k) / roots[i] / 2) : 0;
      };
      double* next = &functions(i, 0);
      *next++ = roots[i];
      for (Index k = 0; k < d; ++k) {
        const double value = squashed(k);
        double power = roots[i];
        for (Index e = 0; e < degree; ++e) *next++ = power *= value;
        for (Index other = 0; other < k; ++other) *next++ = roots[i] * value * squashed(other);
      }
    }
    const auto unexplained = [&](const Matrix& design) {
      const Matrix root = inverse_cholesky(gram(design), Vector::Zero(design.cols())).whitener;
      return std::max(
          1e-5, 1 - product(root.transpose(), product(design.transpose(), score)).squaredNorm());
    };
    functions = side_by_side(functions, index);
    return size_ * std::log(unexplained(functions) / unexplained(side_by_side(functions, basis)));
  }

  // After a change in the criterion.
  void restart() {
    const ColumnList columns = best_.columns;
    seen_.clear();
    best_ = {};
    polish(columns);
  }

  void alternate() {
    const Index q = cross_.cols();
    for (Index round = 0; round < most_rounds; ++round) {
      // A weak fit leaves a lone score much as it was.
      if (!best_.columns.empty() && (q > 1 || best_.squared_correlations[0] > 0.3) &&
          selection_.allow_for_residuals(best_.columns, product(scores_.values, best_.axes))) {
        restart();
      }
      if (best_.columns.empty()) best_.axes.resize(q, 0);
      const Candidate from = best_;
      const bool first = from.columns.empty();
      if (!first) follow(from, responses_of(from), from.axes);
      const Matrix others = beside(from.axes);
      const auto try_others = [&](Index count) {
        follow(from, combined(others.leftCols(count)),
               side_by_side(from.axes, others.leftCols(count)));
      };
      // A further direction most often shows in the next few scores.
      const Index room = from.axes.cols() < most_d_ ? others.cols() : 0;
      const Index few = std::min(room, std::max<Index>(first ? 3 : 2, given_ + 1));
      if (scores_.ordered && few > 1) try_others(1);
      if (scores_.ordered && few > 0) try_others(few);
      if (scores_.ordered ? room > few && first && best_.value > 0 : room > 0) try_others(room);
      if (!(best_.value < from.value)) break;
    }
    if (best_.columns.empty()) selection_.fail_on_too_few_columns(least());
  }

  WorkingResponses combined(const Matrix& axes) const {
    return {product(scores_.values, axes), product(cross_, axes), gram(axes)};
  }

  // The rest of an orthonormal basis, from the scores in order, but for those nearest the axes.
  Matrix beside(const Matrix& axes) const {
    const Index q = axes.rows(), d = axes.cols();
    ColumnList order(q);
    std::iota(order.begin(), order.end(), 0);
    const Vector near_axes = axes.rowwise().squaredNorm();
    std::stable_sort(order.begin(), order.end(),
                     [&](Index a, Index b) { return near_axes[a] > near_axes[b]; });
    std::sort(order.begin() + d, order.end());
    Matrix basis = Matrix::Zero(q, q);
    basis.leftCols(d) = axes;
    for (Index k = d; k < q; ++k) basis(order[k], k) = 1;
    return orthonormal_in_order(basis).rightCols(q - d);
  }

  Elimination eliminate(const ColumnList& columns, const Matrix& axes) {
    const Subset subset = selection_.independent(columns);
    return selection_.eliminate(subset, product(subset.explained(cross_), axes), gram(axes),
                                least());
  }

  // Assesses the knots of a path, each pruned by how well its columns fit the combinations `axes`.
  void follow(const Candidate& from, const WorkingResponses& responses, const Matrix& axes) {
    const Index m = axes.cols();
    ColumnList before;
    for (const Knot& knot : selection_.explore(responses, from.columns)) {
      if (knot.columns == std::exchange(before, knot.columns)) continue;
      const Elimination stages = eliminate(knot.columns, axes);
      polish(selection_.best_stage(stages, m));
      // The columns may serve fewer directions than there are scores.
      if (m > 1) polish(selection_.best_stage(stages, (m + 1) / 2));
    }
  }

  // Prunes new columns once more, by their own canonical scores.
  void polish(const ColumnList& columns) {
    if (columns.empty() || seen_.count(columns) > 0) return;
    const Matrix& axes = assess(columns).axes;
    if (axes.cols() == 0) return;
    assess(selection_.best_stage(eliminate(columns, axes), axes.cols()));
  }

  Selection& selection_;
  const Scores& scores_;
  const Matrix& cross_;
  MatrixView weights_;
  double size_;
  Index given_, most_d_;
  std::map<ColumnList, Candidate> seen_;
  Candidate best_;
};

}  // namespace

SparseFit fit(const SparseSirOptions& given, const WideData& data, const Context& context) {
  const ContextScope scope(context);
  const SparseOptions& options = given.sparse;
  Sample sample = wide_sample(data, "SparseSIR");
  count_evidence(sample, std::get_if<SparseView>(&data.x));
  validate(options, sample.cols());
  const Outcome outcome(sample, data.censored, "SparseSIR");
  const Scores scores = outcome.slices(given.slicing, options.n_components);
  outcome.require_directions(options.n_components, scores);
  Columns columns(data, sample);
  const Matrix cross = columns.measure(scores.values);
  Selection selection(columns, sample.mass.size(), options, "SparseSIR",
                      {scores, columns.roots(), sample.mass.size()});
  Search search(selection, scores, cross, data.weights, sample.mass.size(), options.n_components);

  const Candidate pilot = search.run();
  SparseFit fit =
      selection.choose(search.responses_of(pilot), pilot.columns, search.least(),
                       [&](const ColumnList& kept) { return search.assess(kept).value; });
  const Candidate* chosen = &search.assess(fit.selected);
  const bool estimated = options.n_components == automatic;
  if (chosen->axes.cols() == 0 && !estimated) selection.fail_on_too_few_columns(search.least());
  const bool found =
      chosen->axes.cols() > 0 && (chosen->value < 0 || !estimated || options.alpha != automatic);
  if (chosen->axes.cols() == 0) chosen = &pilot;

  const Subset subset = selection.independent(chosen->columns);
  const Spectrum spectrum = Spectrum::of_factor(
      scores.sketched
          ? outcome.class_sums(product(selection.pool().values(subset.columns), subset.whitener))
          : Matrix(subset.explained(cross).transpose()));
  Matrix directions = product(spectrum.vectors(found ? chosen->axes.cols() : 1),
                              Matrix(subset.whitener.transpose()));
  // As plain SIR would on these columns.
  if (estimated && directions.rows() > 1 && scores.ordered && !data.censored) {
    const Matrix x = without_roots(selection.pool().values(subset.columns), columns.roots());
    const Data kept{x, data.y, data.weights, {}, data.groups, true};
    if (const auto forward = forward_instead_of(directions, {}, kept))
      directions = to_matrix(forward->components);
  }
  selection.finish(fit, subset.columns, directions.transpose(), spectrum.values(),
                   found ? directions.rows() : 0);
  return fit;
}

}  // namespace suffice
