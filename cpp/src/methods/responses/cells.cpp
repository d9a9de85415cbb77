#include "methods/responses/cells.hpp"

#include <numeric>

#include "engines/kmeans.hpp"
#include "linalg/scaling.hpp"

namespace suffice {
namespace {

SlicePlan with_slices(SlicePlan plan, Index slices) {
  plan.few_values_apart &= slices == plan.slicing.n_slices;
  plan.slicing.n_slices = slices;
  return plan;
}

}  // namespace

void require_numbers(const Sample& sample) {
  if (!sample.classes.empty())
    fail("This needs a numeric y, but y holds labels such as ", sample.classes[0], ".");
}

SlicePlan cell_plan(const MomentOptions& method, bool categorical) {
  validate(method);
  const Method chosen = method_for(method);
  if (chosen.default_slices == 0)
    fail(chosen.name, " does not slice y. Use a method that does, such as SIR.");
  return {method.slicing, std::min<Index>(chosen.default_slices, 10), categorical};
}

std::vector<Index> slice_within(const Sample& sample, Index column,
                                const std::vector<Index>& group_of,
                                const std::function<SlicePlan(Index)>& plans) {
  std::vector<std::vector<Index>> members(1 + *std::max_element(group_of.begin(), group_of.end()));
  for (const Index row : counted_rows(sample)) members[group_of[row]].push_back(row);
  std::vector<Index> result(sample.rows());
  for (Index g = 0, taken = 0; g < length(members); ++g) {
    poll();
    if (members[g].empty()) continue;
    std::vector<double> y, weights;
    for (const Index row : members[g]) {
      y.push_back(sample.y[row * sample.responses + column]);
      weights.push_back(sample.weight(row));
    }
    const SlicePlan plan = plans(g);
    const Slices slices = slice_rows(y.data(), weights.data(), length(y), plan);
    std::vector<Index> ends(slices.bins.size());
    std::iota(ends.begin(), ends.end(), 1);
    if (!plan.categorical) join_small_groups(slices.bins, ends, 2, length(ends));
    const std::vector<Index> joined = memberships(ends);
    for (Index i = 0; i < length(y); ++i) result[members[g][i]] = taken + joined[slices.of_row(i)];
    taken += length(ends);
  }
  return result;
}

Cells as_cells(const MomentOptions& method, const Sample& sample,
               const std::vector<Index>& group_of, double least_rows) {
  std::vector<Bin> groups(1 + *std::max_element(group_of.begin(), group_of.end()));
  for (Index i = 0; i < sample.rows(); ++i) groups[group_of[i]].mass.add(sample.weight(i));
  std::vector<Index> ends(groups.size());
  std::iota(ends.begin(), ends.end(), 1);
  join_small_groups(groups, ends, least_rows, length(ends));
  const std::vector<Index> cell_of = memberships(ends);
  Cells cells;
  for (const Index group : group_of) cells.codes.push_back(static_cast<double>(cell_of[group]));
  for (Index k = 0; method_for(method).response == Method::Response::sliced && k < length(ends);
       ++k) {
    cells.classes.push_back(std::to_string(k));
  }
  return cells;
}

Cells slices_within(const MomentOptions& method, const Sample& sample,
                    const std::vector<Index>& level_of) {
  const SlicePlan plan = cell_plan(method, !sample.classes.empty());
  return as_cells(method, sample, slice_within(sample, 0, level_of, [&](Index) { return plan; }),
                  method_for(method).needs.slice_scatter ? 2 : 1);
}

MomentOptions for_cells(MomentOptions method) {
  method.slicing = {};
  return method;
}

Matrix standardised_response(const Sample& sample) {
  require_numbers(sample);
  const std::vector<Index> rows = counted_rows(sample);
  const Vector shares = Vector::NullaryExpr(
      length(rows), [&](Index i) { return sample.weight(rows[i]) / sample.mass.weight; });
  const Eigen::Map<const Matrix> y(sample.y, sample.rows(), sample.responses);
  Matrix result = Matrix::Zero(y.rows(), y.cols());
  result(rows, Eigen::placeholders::all) = standardised(y(rows, Eigen::placeholders::all), shares);
  if (result.isZero(0) && length(rows) > 1)
    fail<InsufficientData>("y is constant, so there is nothing to explain.");
  return result;
}

// As in R's dr: each column is cut in ceil(H^(1/r)).
Cells hypercube_cells(const MomentOptions& method, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const Sample sample(data);
  const SlicePlan plan = cell_plan(method, !sample.classes.empty());
  const double r = static_cast<double>(sample.responses);
  const double each = std::ceil(std::pow(static_cast<double>(plan.slicing.n_slices), 1 / r) - 1e-9);
  if (r > 1 && std::pow(each, r) > std::min(sample.mass.rows() / 2, 10'000.0)) {
    fail<InsufficientData>("Hypercubes in ", r, " responses make ", std::pow(each, r),
                           " cells: too many for n_samples=", sample.mass.count,
                           ". Use k-means or projections.");
  }
  std::vector<Index> group_of(sample.rows());
  for (Index j = 0; j < sample.responses; ++j) {
    group_of = slice_within(sample, j, group_of,
                            [&](Index) { return with_slices(plan, static_cast<Index>(each)); });
  }
  return as_cells(method, sample, group_of, 2);
}

// Setodji & Cook (2004). Outlying values of y get clusters of their own, too small to be slices.
Cells kmeans_cells(const MomentOptions& method, const Data& data, std::uint64_t seed,
                   const Context& context) {
  const ContextScope scope(context);
  const Sample sample(data);
  const Index clusters = cell_plan(method, false).slicing.n_slices;
  const std::vector<Index> rows = counted_rows(sample);
  const Vector weights =
      Vector::NullaryExpr(length(rows), [&](Index i) { return sample.weight(rows[i]); });
  const Matrix y = standardised_response(sample)(rows, Eigen::placeholders::all);
  const std::vector<Index> members = kmeans(y.array().asinh(), weights, clusters, seed);
  std::vector<Index> group_of(sample.rows());
  for (Index i = 0; i < length(rows); ++i) group_of[rows[i]] = members[i];
  return as_cells(
      method, sample, group_of,
      std::max(2.0, std::min(sample.mass.rows() / static_cast<double>(5 * clusters), 50.0)));
}

// Double slicing (Li, Wang & Chen 1999). Events and censored rows share the slices by their weight.
Cells censored_cells(const MomentOptions& method, const Data& data, const Context& context) {
  const ContextScope scope(context);
  const Sample sample(data);
  require_censored(sample);
  std::vector<Index> group_of(sample.rows());
  double shares[2] = {0, 0};
  for (Index i = 0; i < sample.rows(); ++i) {
    shares[group_of[i] = sample.y[2 * i + 1] == 0] += sample.weight(i) / sample.mass.weight;
  }
  if (shares[0] == 0) fail<InsufficientData>("Every time in y is censored.");
  const SlicePlan plan = cell_plan(method, false);
  const auto plans = [&](Index g) {
    return with_slices(
        plan, std::max<Index>(
                  2, std::llround(shares[g] * static_cast<double>(plan.slicing.n_slices) + 1e-9)));
  };
  return as_cells(method, sample, slice_within(sample, 0, group_of, plans), 2);
}

}  // namespace suffice
