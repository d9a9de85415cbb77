// Gathering, merging and saving the cells of a ResponseStream.
#include <algorithm>

#include "methods/responses/cell_summary.hpp"
#include "methods/responses/partial.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

// What is gathered in each cell.
Method gathered(const ResponseOptions& options) {
  Method method = method_for(options.method);
  if (is_partial_ols(options)) {
    method.needs = {true, true};
    method.default_slices = 1;
  }
  return method;
}

void validate(const ResponseOptions& options) {
  if (is_partial_ols(options)) {
    validate(options.method);
    if (options.method.shrinkage != 0) fail("Partial OLS takes no shrinkage.");
    return;
  }
  cell_plan(options.method, false);
  if (const std::optional<VectorOptions> averaged = averaging(options))
    require_kernel(*averaged, 1);
  if (method_for(options.method).needs.response)
    fail("The hybrid with pHd needs the slices of y beforehand, so it cannot take batches here.");
}

bool compatible(const ResponseOptions& a, const ResponseOptions& b) {
  return a.kind == b.kind && compatible(a.method, b.method);
}

void require_alike(const CellSummary& seen, const CellSummary& more) {
  require_same_variables(
      {seen.summary.moments.predictors, seen.cells.y.cols(), !seen.classes.empty()},
      {more.summary.moments.predictors, more.cells.y.cols(), !more.classes.empty()});
  if (seen.levels.empty() != more.levels.empty())
    fail("groups must hold labels in every batch, or numbers in every batch.");
}

// True if there are no names.
bool are_positions(const Vector& codes, const std::vector<std::string>& names) {
  const auto values = codes.array();
  return names.empty() ||
         (values >= 0 && values < static_cast<double>(names.size()) && values == values.floor())
             .all();
}

template <class Codes>
void recode(Codes&& codes, std::vector<std::string>& known,
            const std::vector<std::string>& labels) {
  if (labels.empty()) return;
  const std::vector<double> positions = adopt(known, labels);
  for (double& code : codes) code = positions[static_cast<Index>(code)];
}

// Forms the cells of both, and puts the moments of `seen` in them. Returns where those of `more`
// belong.
std::vector<Index> make_room(const ResponseOptions& options, CellSummary& seen, CellSummary& more) {
  if (seen.cells.size() > 0) require_alike(seen, more);
  recode(more.cells.y.col(0), seen.classes, more.classes);
  recode(more.cells.levels, seen.levels, more.levels);
  const bool scatters = gathered(options).needs.slice_scatter;
  std::optional<SlicePlan> plan;
  if (!is_partial_ols(options)) {
    plan = cell_plan(options.method, !seen.classes.empty());
    plan->slicing.n_slices *= scatters ? 6 : 8;
    plan->slicing.rule = SlicingRule::balanced;
  }
  const Index most = std::max<Index>(scatters ? 64 : 256, plan ? plan->slicing.n_slices / 2 : 0);
  Quantised joint = quantise(seen.cells, more.cells, plan, most);
  seen.cells = std::move(joint.cells);
  regroup_as_codes(seen.summary, joint.of_earlier, seen.cells.size());
  return std::move(joint.of_later);
}

// The rows of positive weight as points, without their moments.
CellSummary as_points(const ResponseOptions& options, const Sample& batch, const Levels& levels,
                      const std::vector<Index>& rows) {
  const ResponseKind kind = options.kind;
  if (kind == ResponseKind::censored) require_censored(batch);
  if (kind == ResponseKind::partial)
    require_response("A partial method", batch, is_partial_ols(options));
  if (kind != ResponseKind::hypercube && kind != ResponseKind::partial) require_numbers(batch);
  if (kind == ResponseKind::hypercube)
    require_response("A method on hypercubes", batch,
                     method_for(options.method).response != Method::Response::sliced, true);
  const Eigen::Map<const Matrix> y(batch.y, batch.rows(), batch.responses);
  CellSummary points{{}, {}, batch.classes, levels.names};
  points.summary.moments.predictors = batch.cols();
  points.cells = {
      y.leftCols(kind == ResponseKind::censored ? 1 : y.cols())(rows, Eigen::placeholders::all),
      Vector::NullaryExpr(length(rows), [&](Index i) { return batch.weight(rows[i]); }),
      Vector::Zero(length(rows))};
  if (kind == ResponseKind::censored) points.cells.levels = y.col(1)(rows);
  if (levels.values.rows() == 0 && levels.values.cols() == 0 && levels.names.empty()) return points;
  if (kind != ResponseKind::partial) fail("Only a partial method takes levels.");
  points.cells.levels = checked_levels(batch, levels.values)(rows);
  if (!are_positions(points.cells.levels, levels.names)) fail("A level is not among their names.");
  return points;
}

}  // namespace

ResponseStream::ResponseStream(ResponseOptions options) : options_(std::move(options)) {
  validate(options_);
}

void ResponseStream::add(const Data& data, const Levels& levels, const Context& context) {
  const ContextScope scope(context);
  CountedSample batch(Sample(data), needs_size(options_.method));
  const std::vector<Index> rows = counted_rows(batch);
  CellSummary seen = summary_ ? *summary_ : CellSummary();
  CellSummary points = as_points(options_, batch, levels, rows);
  const std::vector<Index> cell_of = make_room(options_, seen, points);

  const Index count = seen.cells.size();
  Slices cells{{}, std::vector<double>(count), {}, SliceIds::Zero(batch.rows())};
  for (Index k = 0; k < length(rows); ++k) {
    cells.of_row(rows[k]) = static_cast<std::int32_t>(cell_of[k]);
    cells.weights[cell_of[k]] += batch.weight(rows[k]);
    seen.summary.bins[cell_of[k]].mass.add(batch.weight(rows[k]));
  }
  cells.bins = seen.summary.bins;
  const Method method = gathered(options_);
  require_memory(3 * accumulation_size(batch.rows(), batch.cols(), count, method.needs),
                 message(method.name, " in ", count, " cells of y"));
  const Vector codes = cells.of_row.cast<double>();
  if (!is_partial_ols(options_)) batch.y = codes.data(), batch.responses = 1;
  std::optional<Moments> earlier;
  if (summary_) earlier = std::move(seen.summary.moments);
  seen.summary.moments =
      condition(batch, &cells, method.needs, shrinkage_for(options_.method), std::move(earlier))
          .moments;
  if (options_.method.n_components == automatic && !is_partial_ols(options_))
    keep_rows(options_.method, batch, seen.summary);
  summary_ = std::make_shared<const CellSummary>(std::move(seen));
}

void ResponseStream::merge(const ResponseStream& other, const Context& context) {
  const ContextScope scope(context);
  if (!compatible(options_, other.options_))
    fail("Only fits of the same method, with the same strategy and slicing, can be merged.");
  if (!summary_ || !other.summary_) {
    if (!summary_) summary_ = other.summary_;
    return;
  }
  CellSummary seen = *summary_, more = *other.summary_;
  const std::vector<Index> cell_of = make_room(options_, seen, more);
  regroup_as_codes(more.summary, cell_of, seen.cells.size());
  for (Index c = 0; c < seen.cells.size(); ++c)
    seen.summary.bins[c].mass += more.summary.bins[c].mass;
  merge_moments(options_.method, seen.summary, std::move(more.summary));
  summary_ = std::make_shared<const CellSummary>(std::move(seen));
}

Reduction ResponseStream::result(const Context& context) const {
  const ContextScope scope(context);
  if (!summary_) fail<InsufficientData>("No rows have been added.");
  return solve(options_, *summary_);
}

double ResponseStream::rows() const { return summary_ ? summary_->summary.moments.mass.rows() : 0; }

void ResponseStream::set_options(ResponseOptions options) {
  validate(options);
  if (summary_ && !compatible(options_, options))
    fail("The method, its strategy and slicing cannot change between batches. Start a new fit.");
  options_ = std::move(options);
}

// The lists of the summary, and those of the cells. The names of the levels follow the classes.
StreamState ResponseStream::state() const {
  if (!summary_) return {};
  const CellSummary& seen = *summary_;
  StreamState state = state_of(seen.summary, gathered(options_));
  state.numbers["cell_responses"] = to_array(seen.cells.y).values;
  state.numbers["cell_levels"] = to_std(seen.cells.levels);
  state.numbers["cell_weights"] = to_std(seen.cells.weights);
  state.numbers["cell_classes"] = {static_cast<double>(seen.classes.size())};
  state.classes = seen.classes;
  state.classes.insert(state.classes.end(), seen.levels.begin(), seen.levels.end());
  return state;
}

ResponseStream::ResponseStream(ResponseOptions options, const StreamState& state)
    : ResponseStream(std::move(options)) {
  if (state.numbers.empty()) return;
  StreamState rest{state.numbers, {}};
  const auto take = [&](const char* name) {
    const auto list = rest.numbers.extract(name);
    require_intact(list && !list.mapped().empty() && all_finite(list.mapped()), name);
    return Vector(to_matrix(list.mapped()));
  };
  const Vector y = take("cell_responses"), levels = take("cell_levels"),
               weights = take("cell_weights");
  const double classes = take("cell_classes")(0);
  CellSummary seen{summary_from(rest, gathered(options_)), {}, {}, {}};
  const Index count = length(seen.summary.bins), r = y.size() / count;
  const bool levelled =
      options_.kind == ResponseKind::censored || options_.kind == ResponseKind::partial;
  require_intact(y.size() % count == 0 && (r == 1 || !levelled), "cell_responses");
  require_intact(weights.size() == count && weights.minCoeff() > 0, "cell_weights");
  require_intact(classes >= 0 && classes <= static_cast<double>(state.classes.size()),
                 "cell_classes");
  const auto split = state.classes.begin() + static_cast<Index>(classes);
  seen.classes.assign(state.classes.begin(), split);
  seen.levels.assign(split, state.classes.end());
  require_intact(are_positions(y, seen.classes), "cell_responses");
  require_intact(levels.size() == count && are_positions(levels, seen.levels) &&
                     std::is_sorted(levels.begin(), levels.end()),
                 "cell_levels");
  seen.cells = {Eigen::Map<const Matrix>(y.data(), count, r), weights, levels};
  summary_ = std::make_shared<const CellSummary>(std::move(seen));
}

}  // namespace suffice
