#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "engines/null_rows.hpp"
#include "linalg/product.hpp"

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

// The squared lengths of the features. Those of groups are worked out once.
class Lengths {
 public:
  explicit Lengths(const NullProblem& problem) : problem_(problem) {
    if (!problem.group) return;
    std::vector<Index> all(std::max(problem.first.rows(), problem.second.rows()));
    std::iota(all.begin(), all.end(), 0);
    first_ = compute_first(all);
    second_ = compute_second(all);
  }

  Table first(const std::vector<Index>& groups) const {
    return problem_.group ? Table(first_(groups, Eigen::placeholders::all)) : compute_first(groups);
  }
  Values second(const std::vector<Index>& groups) const {
    return problem_.group ? Values(second_(groups)) : compute_second(groups);
  }

  // Of all a row's features, times its weight in the mean.
  double gain(Index row) const {
    const Sample& sample = problem_.sample;
    const double weight = sample.weight(row);
    const double length = problem_.group
                              ? first_(problem_.group[row], 0) + second_(problem_.group[row])
                              : squares(problem_.first, row) + squares(problem_.second, row);
    return (sample.mass.whole ? weight : weight * weight) * length;
  }

  double total_gain() const {
    const Sample& sample = problem_.sample;
    if (!problem_.group && !sample.weights)
      return problem_.first.squaredNorm() + problem_.second.squaredNorm();
    double total = 0;
    for (Index i = 0; i < sample.rows(); ++i) total += gain(i);
    return total;
  }

 private:
  static double squares(const Matrix& table, Index row) {
    return table.size() > 0 ? table.row(row).squaredNorm() : 0;
  }

  Table compute_first(const std::vector<Index>& groups) const {
    Values whole(groups.size());
    Matrix parts(groups.size(), problem_.explained.cols());
    for (Index r = 0; r < whole.size(); ++r) {
      whole(r) = squares(problem_.first, groups[r]);
      if (parts.size() > 0) parts.row(r) = problem_.explained.row(groups[r]).cwiseAbs2();
    }
    return remainders(whole, parts, length(problem_.hypotheses));
  }

  Values compute_second(const std::vector<Index>& groups) const {
    return Values::NullaryExpr(length(groups),
                               [&](Index r) { return squares(problem_.second, groups[r]); });
  }

  const NullProblem& problem_;
  Table first_;
  Values second_;
};

// Functions of y, unlike slices, may rest on a few rows, towards which the axes then lean. So each
// row's scores are divided by 1 less its leverage. Empty where that does not apply.
Table jackknife(const NullProblem& problem, const NullRows& rows) {
  if (problem.first.size() == 0 || problem.group) return {};
  const Table along_axes = (-rows.radius).colwise() + rows.radius.col(0);
  return (1 - along_axes.colwise() * (rows.scale / problem.sample.mass.size())).max(0.1).inverse();
}

// |g_i|^2.
Table own_products(const NullProblem& problem, const Lengths& lengths, const NullRows& rows) {
  Table own = Table::Zero(rows.size(), rows.radius.cols());
  const Values squares = rows.scale.square();
  Values second, y;
  if (problem.first.size() > 0)
    own = (lengths.first(rows.groups) * rows.radius).colwise() * squares;
  if (const Table gains = jackknife(problem, rows); gains.size() > 0) own *= gains.square();
  if (problem.second.size() > 0) second = squares * lengths.second(rows.groups);
  if (problem.nuisance == Nuisance::centre) y = rows.features(problem.second);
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

// The pass that gives the mean.
struct Pass {
  std::vector<Index> index;   // the rows read; empty if all were
  Values importance, radius;  // for each, its |g|^2 times its copies, and |z|^2
  Values totals;
  double fraction = 1;  // of the features' squared length that the rows read hold

  Index row(Index r) const { return index.empty() ? r : index[r]; }
};

Pass read_rows(const NullProblem& problem, const Lengths& lengths, const RowReader& reader,
               Index wanted) {
  constexpr Index run = 16;
  const Index n = problem.sample.rows(), step = n / wanted;
  Pass pass;
  if (step >= 2) pass.index.resize(n / (step * run) * run);
  for (Index r = 0; r < length(pass.index); ++r) pass.index[r] = r / run * run * step + r % run;
  const Index size = pass.index.empty() ? n : length(pass.index);
  pass.importance.resize(size);
  pass.radius.resize(size);
  const Partition tasks(size, std::max<Index>(256, 20'000 / problem.map.rows()));
  Table totals = Table::Zero(length(problem.hypotheses), tasks.size());
  parallel_for(tasks.size(), [&](Index task) {
    for_each_block(tasks[task], 256, [&](Range block) {
      const NullRows rows(problem, reader, block, pass.index.empty() ? nullptr : pass.index.data());
      const Table own = own_products(problem, lengths, rows).colwise() * rows.copies;
      totals.col(task) += own.colwise().sum().transpose();
      pass.importance.segment(block.begin, block.size()) = own.col(0).max(0);
      pass.radius.segment(block.begin, block.size()) = rows.radius.col(0);
    });
  });
  pass.totals = totals.rowwise().sum();
  return pass;
}

// The features are known for every row, so the rows read need only say how v goes with them.
void assess_subsample(const NullProblem& problem, const Lengths& lengths, Pass& pass,
                      NullMoments& moments) {
  const Sample& sample = problem.sample;
  Values gains(pass.radius.size()), weights(pass.radius.size());
  for (Index r = 0; r < gains.size(); ++r) {
    gains(r) = lengths.gain(pass.index[r]);
    weights(r) = sample.weight(pass.index[r]);
  }
  if (!(gains.sum() > 0 && pass.importance.sum() > 0)) {
    pass.fraction = 0;
    return;
  }
  pass.fraction = gains.sum() / lengths.total_gain();
  moments.error = (pass.importance / pass.importance.sum() - gains / gains.sum()).square().sum();
  // That is too small when a few rows hold most of the features, so the spread over all is a floor.
  const Values each = problem.second.size() > 0 ? Values(pass.radius.square()) : pass.radius;
  const double spread = each.square().mean() / (each.mean() * each.mean()) - 1;
  moments.error = std::max(moments.error, spread * (gains / gains.sum()).square().sum());
  // For normal scores |z|^2 has mean `trace` and variance 2 `squares`.
  const Hypothesis& all = problem.hypotheses[0];
  const Values excess = (pass.radius - all.trace) / std::sqrt(2 * all.squares);
  weights /= weights.sum();
  const double share = static_cast<double>(gains.size()) / static_cast<double>(sample.rows());
  moments.doubtful = std::abs((weights * excess).sum()) > 4 * weights.matrix().norm() ||
                     (weights * excess.square()).sum() > 1.5 || moments.error > 0.01 ||
                     pass.fraction < share / 3;
}

// Systematic sampling with chances in proportion to importance, a third of them spread evenly.
// Taken in order of importance, the choice does not depend on the order of the rows.
std::vector<Index> draw_rows(const Sample& sample, const Pass& pass, Index wanted,
                             std::vector<double>& chances) {
  const Index size = pass.importance.size();
  const bool all = std::min(size, sample.mass.count) <= wanted, sorted = !all && size <= 4096;
  std::vector<std::pair<double, Index>> order(sorted ? size : 0);
  for (Index r = 0; r < length(order); ++r) order[r] = {pass.importance(r), r};
  std::sort(order.begin(), order.end());
  double weight = 0;
  for (Index r = 0; r < size; ++r) weight += sample.weight(pass.row(r));
  const double third = static_cast<double>(wanted) / 3;
  const double even = third / weight, uneven = 2 * third / std::max(pass.importance.sum(), 1e-300);

  std::vector<Index> drawn;
  Random random(0);
  double reached = 0, stratum = 0, next = random.uniform();
  for (Index place = 0; place < size; ++place) {
    const Index r = sorted ? order[place].second : place, row = pass.row(r);
    if (sample.weight(row) == 0) continue;
    const double chance = all ? 1 : even * sample.weight(row) + uneven * pass.importance(r);
    if (chance < 1) {
      if ((reached += chance) <= next) continue;
      next = ++stratum + random.uniform();
    }
    drawn.push_back(row);
    chances.push_back(std::min(chance, 1.0) * pass.fraction);
  }
  return drawn;
}

// The sum over ordered pairs of different observations of (g_i'g_j)^2.
Values pair_sums(const NullProblem& problem, const Lengths& lengths, const NullRows& rows) {
  const Index count = length(problem.hypotheses), size = rows.size();
  const Matrix first = rows.features(problem.first), second = rows.features(problem.second);
  const Matrix scores_t = rows.scores.transpose(), first_t = first.transpose();
  const Matrix second_t = second.transpose(), leading_t = rows.leading.transpose();
  const Matrix explained_t = rows.features(problem.explained).transpose();
  const Values represented = rows.represented();
  const Table gains = jackknife(problem, rows);
  const Partition tasks(size, size <= 128 ? size : 16);
  Table sums = Table::Zero(count, tasks.size());
  parallel_for(tasks.size(), [&](Index task) {
    const Index begin = tasks[task].begin, height = tasks[task].size(), width = size - begin;
    const auto with_later = [&](const Matrix& values, const Matrix& transposed) {
      if (values.size() == 0) return Matrix();
      return product(values.middleRows(begin, height), transposed.rightCols(width));
    };
    Matrix dots = with_later(rows.scores, scores_t), a = with_later(first, first_t);
    const Matrix c = with_later(second, second_t);
    Values buffer(width);
    for (Index k = 0; k < count; ++k) {
      const Products products(problem, k);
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
        if (c.size() > 0) g += after(c.row(r)) * products.quadratic(s, *radius, from(radius));
        if (problem.nuisance == Nuisance::centre) {
          const double *y = &second(i, 0), *t = &rows.trend(i, k), *w = &rows.scale(i);
          g += products.centring(s, *radius, from(radius), *y, from(y), *t, from(t), *w, from(w));
        }
        sums(k, task) += 2 * represented(i) * (g.square() * represented.tail(later)).sum();
      }
    }
  });
  const Values repeats = represented * (rows.copies - 1);
  const Table own = own_products(problem, lengths, rows);
  return sums.rowwise().sum() + (own.square().colwise() * repeats).colwise().sum().transpose();
}

}  // namespace

NullRows::NullRows(const NullProblem& problem, const RowReader& reader, Range range,
                   const Index* index)
    : scores(reader.mapped(range, problem.map, index, problem.band)),
      leading(product(scores, Matrix(problem.axes.transpose()))),
      groups(range.size()),
      copies(Values::Ones(range.size())),
      scale(copies) {
  const Sample& sample = problem.sample;
  const double unit = sample.mass.size() / sample.mass.weight;
  for (Index r = 0; r < range.size(); ++r) {
    const Index i = index ? index[range.begin + r] : range.begin + r;
    groups[r] = problem.group ? problem.group[i] : i;
    if (!sample.weights) continue;
    (sample.mass.whole || sample.weights[i] == 0 ? copies : scale)(r) = unit * sample.weights[i];
  }
  const Index count = length(problem.hypotheses);
  radius = remainders(scores.rowwise().squaredNorm(), leading.cwiseAbs2(), count);
  if (problem.nuisance != Nuisance::centre) return;
  const Vector along = problem.axes * problem.trend;
  trend = remainders(scores * problem.trend, leading * along.asDiagonal(), count).colwise() * scale;
}

Matrix NullRows::features(const Matrix& table) const {
  Matrix own(size(), table.cols());
  for (Index r = 0; r < size() && table.size() > 0; ++r)
    own.row(r) = scale(r) * table.row(groups[r]);
  return own;
}

Products::Products(const NullProblem& problem, Index k)
    : m_(problem.hypotheses[k].trace),
      squares_(problem.hypotheses[k].squares),
      level_(squares_ / m_),
      trace_(problem.hypotheses[k].with_trace ? 0 : 1 / m_) {
  if (problem.nuisance != Nuisance::centre) return;
  slope_ = problem.trend.squaredNorm() - (problem.axes.topRows(k) * problem.trend).squaredNorm();
}

NullBudget NullBudget::thorough(const Sample& sample) {
  return {sample.rows(), sample.mass.count > 1024 && sample.cols() <= 40 ? 512 : 1024};
}

NullMoments null_moments(const NullProblem& problem, NullBudget budget) {
  const Sample& sample = problem.sample;
  const Index count = length(problem.hypotheses);
  const RowReader reader(sample.x, problem.mean);
  const Lengths lengths(problem);
  NullMoments moments;
  Pass pass = read_rows(problem, lengths, reader, budget.mean_rows);
  if (!pass.index.empty()) assess_subsample(problem, lengths, pass, moments);
  if (pass.fraction == 0) return null_moments(problem, {sample.rows(), budget.pair_rows});

  std::vector<double> chances;
  const std::vector<Index> drawn = draw_rows(sample, pass, budget.pair_rows, chances);
  NullRows rows(problem, reader, {0, length(drawn)}, drawn.data());
  rows.chance = Eigen::Map<const Values>(chances.data(), rows.size());

  const double n = sample.mass.size();
  Values own = pass.totals / pass.fraction, pairs(count), factor = Values::Ones(count);
  if (problem.nuisance == Nuisance::regression) {
    parallel_for(count, [&](Index k) {
      const RegressionSums sums = project_out_regression(problem, rows, k);
      own(k) += sums.own_change;
      pairs(k) = sums.pairs;
    });
  } else {
    own *= n / std::max(n - 1, 1.0);  // the features and the scores are centred
    pairs = pair_sums(problem, lengths, rows);
  }
  for (Index k = 0; k < count; ++k) {
    if (problem.nuisance != Nuisance::none) factor(k) = fitting_factor(problem, rows, k);
    // Each axis takes one more degree of freedom from first moments.
    if (problem.second.size() == 0) factor(k) = 1 + k / std::max(n - 1 - k, 1.0);
  }
  moments.mean = factor * own / n;
  moments.variance = 2 * pairs * (factor / n).square();
  return moments;
}

}  // namespace suffice
