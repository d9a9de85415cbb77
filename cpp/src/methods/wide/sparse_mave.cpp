// Sparse MAVE (after Wang & Yin 2008), by penalised scoring steps.
//
// With the index u, the link's gradients g and the residuals e, one step of MAVE regresses the
// working responses u + e g' inverse(E g g') on X. That regression takes the penalty, and can bring
// in any of the p columns; MAVE itself is only ever fitted to the few that are selected.
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "methods/wide/screening.hpp"
#include "methods/wide/selection.hpp"
#include "suffice/prediction.hpp"
#include "validation/design_effect.hpp"

namespace suffice {
namespace {

constexpr Index most_steps = 8, most_automatic = 5, central_scores = 4, largest_start = 60;
// On so many rows, cross-validation can tell the dimension of a start before any column is dropped.
constexpr double ample_size = 4000;

struct AssessedColumns {
  ColumnList columns;  // independent
  Reduction fit;
  Matrix directions;  // in Z_columns
  Matrix index, step;
  double left_out = 0;  // the link's leave-one-out squared error, summed over the responses
};

// MAVE's own cross-validation on some columns, and the criterion that follows from it.
struct Verdict {
  Index dimension = 0;
  double value = std::numeric_limits<double>::infinity();  // for at least one direction
};

class SubsetSearch {
 public:
  SubsetSearch(Selection& selection, const WideData& data, const Sample& sample, Matrix responses,
               std::uint64_t seed)
      : selection_(selection),
        weights_(data.weights),
        groups_(data.groups),
        size_(sample.mass.size()),
        roots_(selection.pool().source().roots()),
        y_(without_roots(responses, roots_)),
        seed_(seed) {}

  const AssessedColumns& assess(const ColumnList& given, Index d) {
    const ColumnList columns = selection_.independent(given).columns;
    const auto [entry, fresh] = seen_.try_emplace({columns, d});
    AssessedColumns& candidate = entry->second;
    const Index count = length(columns);
    if (!fresh || count < d) return candidate;
    const Matrix z = selection_.pool().values(columns), x = without_roots(z, roots_);
    ForwardOptions options;
    options.n_components = d;
    options.seed = seed_;
    try {
      candidate.fit = fit_mave({x, y_, weights_, {}, groups_}, options).reduction;
    } catch (const InsufficientData&) {
      return candidate;
    }
    candidate.columns = columns;
    candidate.directions = to_matrix(candidate.fit.components).transpose();
    candidate.index = product(z, candidate.directions);
    const Matrix index = without_roots(candidate.index, roots_);
    const Smoothed link = smooth({index, y_, weights_, {}, groups_}, {0, seed_});
    candidate.left_out =
        (roots_.asDiagonal() * (y_ - to_matrix(link.leave_one_out))).squaredNorm() + 1e-5;
    candidate.step = scoring_step(link, candidate.left_out, count * d, d);
    return candidate;
  }

  const Verdict& judge(const ColumnList& columns, Index most_d) {
    const auto [entry, fresh] = verdicts_.try_emplace(columns);
    if (!fresh) return entry->second;
    const Matrix x = without_roots(selection_.pool().values(columns), roots_);
    ForwardOptions options;
    options.max_components = std::min(most_d, length(columns));
    options.max_iterations = 1;  // only the losses are read, and they come first
    options.seed = seed_;
    const ForwardFit fit = fit_mave({x, y_, weights_, {}, groups_}, options);
    const Index d = std::max<Index>(1, fit.reduction.dimension);
    return entry->second = {fit.reduction.dimension, criterion(columns, d, fit.losses[d])};
  }

  // By the leave-one-out error of the link alone, with the directions taken as given.
  double own_value(const AssessedColumns& candidate) {
    return criterion(candidate.columns, candidate.directions.cols(),
                     candidate.left_out / (roots_.asDiagonal() * y_).squaredNorm());
  }

  Index dimension_of(const ColumnList& given, Index most_d) {
    const ColumnList columns = selection_.independent(given).columns;
    try {
      return columns.empty() ? 0 : judge(columns, most_d).dimension;
    } catch (const InsufficientData&) {
      return 0;
    }
  }

  WorkingResponses responses_of(const AssessedColumns& candidate) const {
    return selection_.with_noise(candidate.index + candidate.step, gram(candidate.step), true);
  }

  // Steps from these columns until they repeat. Null if MAVE cannot be fitted to them.
  const AssessedColumns* descend(ColumnList columns, Index d) {
    const AssessedColumns* last = nullptr;
    for (Index step = 0; step < most_steps; ++step) {
      const AssessedColumns& current = assess(columns, d);
      if (current.columns.empty()) break;
      if (length(current.columns) <= selection_.most()) last = &current;
      const auto [next, fresh] = successors_.try_emplace(&current);
      if (fresh) next->second = successor(current, d);
      columns = next->second;
    }
    return last;
  }

 private:
  // `loss` is a share of the constant's. The mean loss of r responses has 1 / sqrt(r) of the noise
  // of one.
  double criterion(const ColumnList& columns, Index d, double loss) {
    return size_ * std::sqrt(static_cast<double>(y_.cols())) * std::log(std::max(loss, 1e-5)) +
           selection_.complexity()(length(columns), d, d) +
           selection_.independent(columns).surcharge();
  }

  // The residuals are scaled up to the error on new rows, lest an overfitted index seem precise.
  Matrix scoring_step(const Smoothed& link, double left_out, Index parameters, Index d) const {
    const Matrix residuals = roots_.asDiagonal() * (y_ - to_matrix(link.values));
    const Matrix gradients = to_matrix(link.gradients);
    Matrix scores = Matrix::Zero(y_.rows(), d), information = Matrix::Zero(d, d);
    for (Index r = 0; r < y_.cols(); ++r) {
      scores += residuals.col(r).asDiagonal() * gradients.middleCols(r * d, d);
      information += gram(roots_.asDiagonal() * gradients.middleCols(r * d, d));
    }
    information.diagonal().array() += 1e-5 * information.trace() + 1e-12;
    const Matrix root = inverse_cholesky(information, Vector::Zero(d)).whitener;
    const double unused = std::max(0.1, 1 - static_cast<double>(parameters) / size_);
    Matrix step = product(scores, gram(root.transpose())) *
                  std::sqrt(left_out / (residuals.squaredNorm() + 1e-5) / unused);
    add_product(step, roots_, product(roots_.transpose(), step), -1);
    return step;
  }

  ColumnList successor(const AssessedColumns& current, Index d) {
    const WorkingResponses responses = responses_of(current);
    ColumnList best;
    double lowest = std::numeric_limits<double>::infinity();
    for (const Knot& knot : selection_.explore(responses, current.columns)) {
      const ColumnList kept =
          selection_.best_stage(selection_.eliminate(knot.columns, responses, d), d);
      const double value = kept.empty() ? lowest : selection_.value(kept, responses);
      if (value < lowest) lowest = value, best = kept;
    }
    return best;
  }

  Selection& selection_;
  MatrixView weights_, groups_;
  double size_;
  const Vector& roots_;
  Matrix y_;
  std::uint64_t seed_;
  std::map<std::pair<ColumnList, Index>, AssessedColumns> seen_;
  std::map<const AssessedColumns*, ColumnList> successors_;
  std::map<ColumnList, Verdict> verdicts_;
};

Scores responses_for(const Sample& sample, const Outcome& outcome, Target target) {
  if (target != Target::mean && target != Target::central) {
    fail("SparseMAVE's target must be the mean or the central subspace.");
  }
  if (target == Target::mean && !outcome.labelled() && !outcome.censored()) {
    return {standard_response(sample).values};
  }
  const Scores scores = outcome.slices({});
  if (!scores.ordered) return scores;
  return {scores.values.leftCols(std::min<Index>(central_scores, scores.values.cols()))};
}

ColumnList selected_by_sir(const WideData& data, const SparseOptions& options) {
  SparseOptions plain;
  plain.forced = options.forced;
  plain.level = options.level;
  try {
    return fit_sparse_sir(data, plain).selected;
  } catch (const InsufficientData&) {  // as when the link and X are exactly symmetric
    return {};
  }
}

}  // namespace

SparseFit fit(const SparseMaveOptions& given, const WideData& data, const Context& context) {
  const ContextScope scope(context);
  const SparseOptions& options = given.sparse;
  const Target target = given.target;
  const std::uint64_t seed = given.seed;
  Sample sample = wide_sample(data, "SparseMAVE");
  count_evidence(sample, std::get_if<SparseView>(&data.x));
  validate(options, sample.cols());
  const bool estimated = options.n_components == automatic;
  if (!estimated) require_between("n_components", options.n_components, 1, most_forward_components);
  const Outcome outcome(sample, data.censored, "SparseMAVE");
  Columns columns(data, sample);
  columns.measure(nullptr, {});
  const double size = sample.mass.size();
  const Index most_d = estimated ? most_automatic : options.n_components;
  ProgressMeter meter(most_d);
  const Scores scores = responses_for(sample, outcome, target);
  Selection selection(columns, size, options, "SparseMAVE", {scores, columns.roots(), size});
  SubsetSearch search(selection, data, sample, scores.values, seed);

  // Starts: the leading columns by distance correlation, which sees symmetric links, and those of
  // sparse SIR, which sees columns that matter only beside others.
  const auto start_size = static_cast<Index>(std::clamp<double>(size / 5, 1, largest_start));
  const ColumnList ranked =
      largest(distance_correlations(columns, sample, outcome), std::max(start_size, 2 * most_d));
  const ColumnList of_sir = varying_among(selected_by_sir(data, options), columns);
  const bool ample = size >= ample_size;
  const AssessedColumns* best = nullptr;
  Verdict verdict;
  for (Index d = 1; d <= most_d; ++d, meter.advance()) {
    const ColumnList known = best ? best->columns : ColumnList();
    for (const Index count : {Index{0}, 2 * d, start_size / 4, start_size / 2, start_size}) {
      if (ample && count == start_size / 2) continue;
      ColumnList start = count == 0 ? of_sir : ColumnList();
      start.insert(start.end(), known.begin(), known.end());
      start.insert(start.end(), ranked.begin(), ranked.begin() + std::min(count, length(ranked)));
      // MAVE is slowest along a direction that is not there, and ever more so with more rows.
      if (ample && best && search.dimension_of(start, most_d) < d) continue;
      // A direction that fits only noise holds on to columns, so a set must do without it.
      const AssessedColumns* found = search.descend(start, d);
      while (found && found->directions.cols() >
                          std::max<Index>(1, search.judge(found->columns, most_d).dimension)) {
        found = search.descend(found->columns, found->directions.cols() - 1);
      }
      if (!found || search.judge(found->columns, most_d).value >= verdict.value) continue;
      best = found;
      verdict = search.judge(found->columns, most_d);
    }
    if (estimated && verdict.dimension < d) break;
  }
  // A held-out loss includes the error of the loadings, which the penalty then counts again. Sparse
  // SIR's columns have passed their own criterion, so they are judged by the link's error alone.
  if (verdict.dimension <= 1 && length(of_sir) <= selection.most() &&
      search.dimension_of(of_sir, most_d) > 0) {
    const AssessedColumns& plain = search.assess(of_sir, 1);
    const double to_beat = best && verdict.value < 0 ? std::min(0.0, search.own_value(*best)) : 0;
    if (!plain.columns.empty() && search.own_value(plain) < to_beat) {
      best = &plain;
      verdict = {1, search.own_value(plain)};
    }
  }
  if (!best) selection.fail_on_too_few_columns(estimated ? 1 : most_d);

  Index d = estimated ? std::max<Index>(1, verdict.dimension) : most_d;
  ColumnList start = best->columns;
  for (Index k = 0; k < length(ranked) && length(start) < d; ++k) {
    start.push_back(ranked[k]);
    start = selection.independent(start).columns;
  }
  best = &search.assess(start, d);
  if (best->columns.empty()) selection.fail_on_too_few_columns(d);
  // Near the best fit, the working responses judge columns better than the loss does: they allow
  // for errors that are largest where the link is steepest.
  const WorkingResponses responses = search.responses_of(*best);
  const double offset = verdict.value - selection.value(best->columns, responses);
  SparseFit fit = selection.choose(responses, best->columns, d, [&](const ColumnList& kept) {
    return selection.value(kept, responses) + offset;
  });
  if (estimated) d = std::clamp<Index>(length(selection.independent(fit.selected).columns), 1, d);
  const AssessedColumns* chosen = &search.assess(fit.selected, d);
  const bool fitted = !chosen->columns.empty();
  if (!fitted && !estimated) selection.fail_on_too_few_columns(d);
  const bool found = fitted && ((verdict.dimension > 0 && verdict.value < 0) || !estimated ||
                                options.alpha != automatic);
  if (!fitted) chosen = best;
  selection.finish(fit, chosen->columns, chosen->directions.leftCols(found ? d : 1),
                   to_matrix(chosen->fit.eigenvalues), found ? d : 0);
  fit.status = chosen->fit.status;
  return fit;
}

}  // namespace suffice
