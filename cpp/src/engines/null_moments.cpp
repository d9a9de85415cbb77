#include <cmath>

#include "engines/null_rows.hpp"
#include "engines/proportional_draw.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "suffice/validation.hpp"

namespace suffice {
namespace {

// Column k holds `whole` less the first k columns of `parts`, as far as there are any.
Table remainders(const Values& whole, const Matrix& parts, Index count) {
  Table left(whole.size(), count);
  left.col(0) = whole;
  for (Index k = 1; k < count; ++k) {
    left.col(k) = left.col(k - 1);
    if (k <= parts.cols()) left.col(k) -= parts.col(k - 1).array();
  }
  return left;
}

// Functions of y, unlike slices, may rest on a few rows, towards which the axes then lean. So each
// row's scores are divided by 1 less its leverage. Empty where that does not apply.
Table jackknife(const NullProblem& problem, const NullRows& rows) {
  if (!problem.first || problem.first->by_slice()) return {};
  const Table along_axes = (-rows.radius).colwise() + rows.radius.col(0);
  return (1 - along_axes.colwise() * (rows.scale / problem.sample.mass.size())).max(0.1).inverse();
}

// |g_i|^2. `explained` holds the values of the problem's combinations of features.
Table own_products(const NullProblem& problem, const Matrix& explained, const NullRows& rows) {
  Table own = Table::Zero(rows.size(), rows.radius.cols());
  const Values squares = rows.scale.square();
  Values second, y;
  if (problem.first) {
    const std::vector<Index>& places = rows.places(*problem.first);
    const Table lengths =
        remainders(problem.first->squares()(places),
                   explained(places, Eigen::placeholders::all).cwiseAbs2(), own.cols());
    own = (lengths * rows.radius).colwise() * squares;
  }
  if (const Table gains = jackknife(problem, rows); gains.size() > 0) own *= gains.square();
  if (problem.second)
    second = squares * problem.second->squares()(rows.places(*problem.second)).array();
  if (problem.nuisance == Nuisance::centre) y = rows.values(*problem.second);
  for (Index k = 0; k < own.cols() && second.size() > 0; ++k) {
    const Products products(problem, k);
    const Values r = rows.radius.col(k);
    own.col(k) += second * products.quadratic(r, r, r);
    if (y.size() == 0) continue;
    const Values t = rows.trend.col(k);
    own.col(k) += products.centring(r, r, r, y, y, t, t, rows.scale, rows.scale);
  }
  return own;
}

// The sums of |g_i|^2 over all the rows, with the variances of their errors.
struct Totals {
  Values sums, errors;
  Values importance;  // the part of each row of the sample, under the first hypothesis
};

Totals sum_rows(const NullProblem& problem, const Matrix& explained, const RowReader& reader) {
  const Index size = problem.sample.rows(), count = length(problem.hypotheses);
  Values importance(size);
  const Partition tasks(size, std::max<Index>(256, 20'000 / problem.map.rows()));
  Table sums = Table::Zero(count, tasks.size());
  parallel_for(tasks.size(), [&](Index task) {
    for_each_block(tasks[task], 256, [&](Range block) {
      const NullRows rows(problem, reader, block, nullptr);
      const Table own = own_products(problem, explained, rows).colwise() * rows.copies;
      sums.col(task) += own.colwise().sum().transpose();
      importance.segment(block.begin, block.size()) = own.col(0).max(0);
    });
  });
  return {sums.rowwise().sum(), Values::Zero(count), std::move(importance)};
}

// From a part of the rows, by the regression estimator (Cassel, Sarndal & Wretman 1976): the sums
// of the weights, their squares, |v|^2 and the squared features are known for all rows.
Totals estimate_sums(const NullProblem& problem, const Matrix& explained, const RowReader& reader) {
  const NullRows rows(problem, reader, {0, problem.sample.rows()}, nullptr);
  const Table own = own_products(problem, explained, rows).colwise() * rows.represented();
  const Features& features = problem.second ? *problem.second : *problem.first;
  const Values weights = rows.represented() * rows.scale / problem.sample.mass.size();
  const Vector doubt = (1 - rows.chance).sqrt();
  Totals totals{own.colwise().sum(), Values(own.cols()), own.col(0).max(0)};
  // Each column sums to 1 over all rows.
  Matrix known(rows.size(), 4);
  known.col(0) = weights;
  known.col(1) = weights * rows.scale;
  known.col(2) = weights * features.squares()(rows.places(features)).array() / features.variance();
  for (Index k = 0; k < own.cols(); ++k) {
    known.col(3) = weights * rows.radius.col(k) / problem.hypotheses[k].trace;
    const Matrix design = doubt.asDiagonal() * known, inner = gram(design);
    const Matrix root = inverse_cholesky(inner, Vector::Zero(4)).whitener;
    const Vector target = doubt.cwiseProduct(own.col(k).matrix());
    const Vector slopes = root * (root.transpose() * (design.transpose() * target));
    const double change = slopes.dot(Vector::Ones(4) - known.colwise().sum().transpose());
    const bool plausible = std::abs(change) < totals.sums(k);
    totals.sums(k) += plausible ? change : 0;
    totals.errors(k) = (plausible ? Vector(target - design * slopes) : target).squaredNorm();
  }
  return totals;
}

// The sum over ordered pairs of different observations of (g_i'g_j)^2.
Values pair_sums(const NullProblem& problem, const Matrix& explained, const NullRows& rows) {
  const Index count = length(problem.hypotheses), size = rows.size();
  const Matrix scores_t = rows.scores.transpose(), leading_t = rows.leading.transpose();
  Matrix explained_t;
  if (problem.first) {
    explained_t = explained(rows.places(*problem.first), Eigen::placeholders::all).transpose() *
                  rows.scale.matrix().asDiagonal();
  }
  const Values response =
      problem.nuisance == Nuisance::centre ? rows.values(*problem.second) : Values();
  const Values represented = rows.represented();
  const Table gains = jackknife(problem, rows);
  const Partition tasks(size, size <= 128 ? size : 16);
  Table sums = Table::Zero(count, tasks.size());
  parallel_for(tasks.size(), [&](Index task) {
    const Index begin = tasks[task].begin, height = tasks[task].size(), width = size - begin;
    const auto with_later = [&](const std::optional<Features>& features) -> Matrix {
      if (!features) return {};
      // Among many slices, too few of the pairs would share one. All get the mean square instead.
      if (features->are_indicators() && features->count() > std::max<Index>(32, size / 4)) {
        return std::sqrt(features->variance()) *
               rows.scale.segment(begin, height)
                   .matrix()
                   .lazyProduct(rows.scale.tail(width).matrix().transpose());
      }
      const auto first = rows.places(*features).begin() + begin;
      return rows.scale.segment(begin, height).matrix().asDiagonal() *
             features->products({first, first + height}, {first, first + width}) *
             rows.scale.tail(width).matrix().asDiagonal();
    };
    Matrix dots = product(rows.scores.middleRows(begin, height), scores_t.rightCols(width));
    Matrix a = with_later(problem.first);
    const Matrix c = with_later(problem.second);
    Values buffer(width);
    for (Index k = 0; k < count; ++k) {
      const Products products(problem, k);
      // A row's products with all rows sum to 0, so those with the others have a mean to remove.
      const Values radii = rows.radius.col(k);
      const Values shifts =
          products.quadratic(radii, radii, radii) * rows.scale / (2 * problem.sample.mass.size());
      for (Index r = 0, i = begin; r < height; ++r, ++i) {
        const Index later = size - i - 1;
        const auto after = [&](auto&& row) { return row.tail(later).transpose().array(); };
        const auto from = [&](const double* own) {
          return Eigen::Map<const Values>(own + 1, later);
        };
        auto s = after(dots.row(r));
        auto g = buffer.head(later);
        const double* radius = &rows.radius(i, k);
        if (k > 0) s -= leading_t(k - 1, i) * after(leading_t.row(k - 1));
        if (k > 0 && k <= explained_t.rows()) {
          after(a.row(r)) -= explained_t(k - 1, i) * after(explained_t.row(k - 1));
        }
        if (a.size() > 0) {
          g = after(a.row(r)) * s;
          if (gains.size() > 0) g *= gains(i, k) * from(&gains(i, k));
        } else {
          g.setZero();
        }
        if (c.size() > 0)
          g += after(c.row(r)) *
               (products.quadratic(s, *radius, from(radius)) + shifts(i) + from(&shifts(i)));
        if (problem.nuisance == Nuisance::centre) {
          const double *y = &response(i), *t = &rows.trend(i, k), *w = &rows.scale(i);
          g += products.centring(s, *radius, from(radius), *y, from(y), *t, from(t), *w, from(w));
        }
        sums(k, task) += 2 * represented(i) * (g.square() * represented.tail(later)).sum();
      }
    }
  });
  const Values repeats = represented * (rows.copies - 1);
  const Table own = own_products(problem, explained, rows);
  return sums.rowwise().sum() + (own.square().colwise() * repeats).colwise().sum().transpose();
}

}  // namespace

NullRows::NullRows(const NullProblem& problem, const RowReader& reader, Range range,
                   const Index* index)
    : scores(reader.mapped(range, problem.map, index, problem.band)),
      leading(product(scores, Matrix(problem.axes.transpose()))),
      indices(range.size()),
      slices(problem.slice ? range.size() : 0),
      copies(Values::Ones(range.size())),
      scale(copies),
      chance(copies) {
  const Sample& sample = problem.sample;
  const double unit = sample.mass.size() / sample.mass.weight;
  for (Index r = 0; r < range.size(); ++r) {
    const Index i = index ? index[range.begin + r] : range.begin + r;
    indices[r] = i;
    if (problem.slice) slices[r] = problem.slice[i];
    if (problem.chances) chance(r) = problem.chances[i];
    (sample.mass.frequencies() || sample.weight(i) == 0 ? copies : scale)(r) =
        unit * sample.weight(i);
  }
  const Index count = length(problem.hypotheses);
  radius = remainders(scores.rowwise().squaredNorm(), leading.cwiseAbs2(), count);
  if (problem.nuisance != Nuisance::centre) return;
  const Vector along = problem.axes * problem.trend;
  trend = remainders(scores * problem.trend, leading * along.asDiagonal(), count).colwise() * scale;
}

Products::Products(const NullProblem& problem, Index k)
    : m_(problem.hypotheses[k].trace),
      squares_(problem.hypotheses[k].squares),
      level_(squares_ / m_),
      trace_(problem.hypotheses[k].with_trace ? 0 : 1 / m_) {
  if (problem.nuisance != Nuisance::centre) return;
  slope_ = problem.trend.squaredNorm() - (problem.axes.topRows(k) * problem.trend).squaredNorm();
}

NullMoments null_moments(const NullProblem& problem, Index pair_rows) {
  const Sample& sample = problem.sample;
  if (sample.groups) {
    if (const Units units(sample); units.clustered()) return grouped_null_moments(problem, units);
  }
  const Index count = length(problem.hypotheses);
  const RowReader reader(sample.x, problem.mean);
  const Matrix explained =
      problem.first ? problem.first->evaluate(Matrix(problem.explained.transpose())) : Matrix();
  const Totals totals = (problem.chances ? estimate_sums : sum_rows)(problem, explained, reader);
  const Values weights = Values::NullaryExpr(sample.rows(), [&](Index i) {
    return sample.weight(i) / (problem.chances ? problem.chances[i] : 1);
  });
  const ProportionalDraw drawn = draw_in_proportion(weights, totals.importance, pair_rows, 0);
  NullRows rows(problem, reader, {0, length(drawn.rows)}, drawn.rows.data());
  rows.chance *= drawn.chances;

  const double n = sample.mass.size();
  Values own = totals.sums, pairs(count), factor = Values::Ones(count);
  if (problem.nuisance == Nuisance::regression) {
    parallel_for(count, [&](Index k) {
      const RegressionSums sums = project_out_regression(problem, rows, k);
      own(k) += sums.own_change;
      pairs(k) = sums.pairs;
    });
  } else {
    own *= n / std::max(n - 1, 1.0);  // the features and the scores are centred
    pairs = pair_sums(problem, explained, rows);
  }
  for (Index k = 0; k < count; ++k) {
    if (problem.nuisance != Nuisance::none) factor(k) = fitting_factor(problem, rows, k);
    // Each axis takes one more degree of freedom from first moments.
    if (!problem.second) factor(k) = 1 + k / std::max(n - 1 - k, 1.0);
  }
  return {factor * own / n, (2 * pairs + totals.errors) * (factor / n).square()};
}

}  // namespace suffice
