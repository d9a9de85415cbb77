// Null moments for rows in groups. With g summed within each group they have the same form as for
// independent rows. Unions of independent groups are independent too, so the groups are dealt into
// a few parts, whose sums of g are small enough to hold.
#include "engines/null_rows.hpp"
#include "linalg/product.hpp"
#include "suffice/checks.hpp"
#include "suffice/validation.hpp"

namespace suffice {
namespace {

// The pairs within a part are lost to the test: 1 / 32 of them.
constexpr Index most_parts = 32;
constexpr double root_half = 0.7071067811865476;

// For each feature: a row of first moments, and a square of second moments laid out as a row.
struct PartSums {
  Matrix first, second;
};

// Over rows that are in order of their slices.
PartSums sum_part(const NullProblem& problem, const std::vector<Index>& rows) {
  const Sample& sample = problem.sample;
  const std::optional<Features>&first = problem.first, &second = problem.second;
  const Index rank = problem.map.cols();
  const auto height = [](const Features& features) {
    return features.by_slice() ? features.squares().size() : features.table().cols();
  };
  PartSums sums{Matrix::Zero(first ? height(*first) : 0, rank),
                Matrix::Zero(second ? height(*second) : 0, rank * rank)};
  const RowReader reader(sample.x, problem.mean);
  const double unit = std::sqrt(sample.mass.size()) / sample.mass.weight;
  const auto slice_of = [&](Index k) { return problem.slice ? problem.slice[rows[k]] : 0; };
  for (Index begin = 0, end = 0; begin < length(rows); begin = end) {
    poll();
    const Index h = slice_of(begin);
    while (end < std::min(length(rows), begin + 256) && slice_of(end) == h) ++end;
    const std::vector<Index> run(rows.begin() + begin, rows.begin() + end);
    const Matrix z = reader.mapped({0, length(run)}, problem.map, run.data(), problem.band);
    const Vector weights =
        Vector::NullaryExpr(length(run), [&](Index i) { return unit * sample.weight(run[i]); });
    const Matrix weighted = weights.asDiagonal() * z;
    const Vector total = weighted.colwise().sum();
    if (first && first->by_slice()) sums.first.row(h) += total;
    if (first && !first->by_slice()) {
      const Matrix values = first->table()(run, Eigen::placeholders::all);
      add_product(sums.first, values.transpose(), weighted);
    }
    for (Index t = 0; second && t < (second->by_slice() ? 1 : second->count()); ++t) {
      Vector factors = root_half * weights;
      if (!second->by_slice()) factors.array() *= second->table()(run, t).array();
      Eigen::Map<Matrix> square(&sums.second(second->by_slice() ? h : t, 0), rank, rank);
      add_product(square, z.transpose(), Matrix(factors.asDiagonal() * z));
      square -= factors.sum() * problem.covariance;
    }
    if (problem.nuisance != Nuisance::centre) continue;
    Eigen::Map<Matrix>(sums.second.data(), rank, rank) -=
        root_half * (total.lazyProduct(problem.trend.transpose()) +
                     problem.trend.lazyProduct(total.transpose()));
  }
  if (first && first->by_slice()) sums.first = first->combine(sums.first);
  if (second && second->by_slice()) sums.second = second->combine(sums.second);
  return sums;
}

// Takes the unit vector out of each row.
void remove_from_rows(MatrixRef rows, const Matrix& unit) {
  add_product(rows, product(rows, Matrix(unit.transpose())), unit, -1);
}

// From hypothesis k - 1 to hypothesis k.
void remove_axis(const NullProblem& problem, Index k, PartSums& sums) {
  const Matrix axis = problem.axes.row(k - 1);
  if (problem.first) remove_from_rows(sums.first, axis);
  if (problem.first && k <= problem.explained.rows()) {
    const Matrix combination = problem.explained.row(k - 1);
    add_product(sums.first, combination.transpose(), product(combination, sums.first), -1);
  }
  for (Index t = 0; t < sums.second.rows(); ++t) {
    Eigen::Map<Matrix> square(&sums.second(t, 0), axis.size(), axis.size());
    remove_from_rows(square, axis);
    add_product(square, axis.transpose(), product(axis, square), -1);
  }
}

}  // namespace

NullMoments grouped_null_moments(const NullProblem& problem, const Units& units) {
  const Index count = length(problem.hypotheses), rank = problem.map.cols();
  const Index parts = std::min(units.count(), most_parts);
  const double places =
      static_cast<double>((problem.first ? problem.first : problem.second)->count());
  require_memory(places * static_cast<double>(parts * rank * (problem.second ? rank : 1)),
                 "A test that allows for groups");
  std::vector<std::vector<Index>> members(parts);
  for (Index i = 0; i < units.rows(); ++i) {
    if (units.labels()[i] >= 0) members[units.labels()[i] % parts].push_back(i);
  }
  std::vector<PartSums> sums(parts);
  parallel_for(parts, [&](Index part) {
    if (problem.slice) {
      std::stable_sort(members[part].begin(), members[part].end(),
                       [&](Index i, Index j) { return problem.slice[i] < problem.slice[j]; });
    }
    sums[part] = sum_part(problem, members[part]);
  });

  NullMoments moments{Values::Zero(count), Values::Zero(count)};
  for (Index k = 0; k < count; ++k) {
    Matrix traces(parts, sums[0].second.rows()), inner = Matrix::Zero(parts, parts);
    parallel_for(parts, [&](Index a) {
      if (k > 0) remove_axis(problem, k, sums[a]);
      for (Index t = 0; t < traces.cols(); ++t)
        traces(a, t) = Eigen::Map<const Matrix>(&sums[a].second(t, 0), rank, rank).trace();
    });
    const Hypothesis& hypothesis = problem.hypotheses[k];
    parallel_for(parts, [&](Index a) {
      for (Index b = 0; b <= a; ++b) {
        inner(a, b) = sums[a].first.cwiseProduct(sums[b].first).sum() +
                      sums[a].second.cwiseProduct(sums[b].second).sum();
        if (!hypothesis.with_trace)
          inner(a, b) -= traces.row(a).dot(traces.row(b)) / hypothesis.trace;
      }
    });
    // Centring takes one unit's worth of noise, and so does each axis.
    const double factor = units.size() / std::max(units.size() - 1 - static_cast<double>(k), 1.0);
    moments.mean(k) = factor * inner.trace();
    inner.diagonal().setZero();
    moments.variance(k) = 4 * factor * factor * inner.squaredNorm();
  }
  return moments;
}

}  // namespace suffice
