#include "methods/wide/outcome.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "base/random.hpp"
#include "engines/slicing.hpp"
#include "linalg/scaling.hpp"
#include "linalg/spectrum.hpp"
#include "methods/wide/columns.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

constexpr Index default_slices = 10, most_exact_classes = 128, sketch_width = 64;

[[noreturn]] void fail_on_constant() {
  fail<InsufficientData>("y is constant, so there is nothing to explain.");
}

// Rows 1, 2, ... are polynomials of that degree in the logit of each slice's mid-rank, which is
// close to a multiple of its normal score.
Matrix polynomials(const std::vector<double>& shares) {
  const Index count = length(shares);
  const Vector points = mid_ranks(to_matrix(shares));
  Matrix rows = Matrix::Ones(count, count);
  for (Index k = 0; k < count; ++k) {
    for (Index h = 0; k > 0 && h < count; ++h) {
      const double point = std::clamp(points[h], 1e-9, 1 - 1e-9);
      rows(k, h) = rows(k - 1, h) * std::log(point / (1 - point));
    }
    orthonormalize_row(rows, k);
  }
  return rows;
}

}  // namespace

StandardResponse standard_response(const Sample& sample) {
  const Vector roots = root_shares(sample);
  const Index r = sample.responses;
  const Index heaviest = std::max_element(roots.data(), roots.data() + roots.size()) - roots.data();
  StandardResponse y{Matrix(sample.rows(), r), Vector(r), Vector(r)};
  for (Index k = 0; k < r; ++k) {
    const double origin = sample.y[heaviest * r + k] / 2;
    Vector column(sample.rows());
    for (Index i = 0; i < sample.rows(); ++i)
      column[i] = roots[i] * (sample.y[i * r + k] / 2 - origin);
    const double offset = roots.dot(column);
    column -= offset * roots;
    const double spread = column.blueNorm();
    y.values.col(k) = column / (spread > 0 ? spread : 1);
    y.mean[k] = 2 * (origin + offset);
    y.scale[k] = 2 * spread;
  }
  if (y.scale.isZero(0)) fail_on_constant();
  return y;
}

Outcome::Outcome(const Sample& sample, bool censored, std::string method)
    : sample_(sample),
      censored_(censored),
      method_(std::move(method)),
      order_(sample.rows()),
      value_of_(sample.rows()) {
  const Index r = sample.responses;
  if (censored) {
    require_censored(sample);
  } else if (r != 1) {
    fail(method_, " takes a y of one column, or of two for a censored time and whether its event ",
         "was seen, but y has ", r, ".");
  }
  std::iota(order_.begin(), order_.end(), 0);
  const auto end = std::stable_partition(order_.begin(), order_.end(),
                                         [&](Index i) { return sample.weight(i) > 0; });
  // At a tie, events come before censored times. Sorting the values themselves spares the cache.
  std::vector<std::tuple<double, double, Index>> sorted;
  for (auto row = order_.begin(); row != end; ++row) {
    sorted.emplace_back(sample.y[*row * r], -sample.y[*row * r + r - 1], *row);
  }
  Index comparisons = 0;
  std::sort(sorted.begin(), sorted.end(), [&](const auto& a, const auto& b) {
    if (++comparisons % (1 << 20) == 0) poll();
    return a < b;
  });
  for (Index k = 0; k < length(sorted); ++k) order_[k] = std::get<2>(sorted[k]);
  for (auto row = order_.begin(); row != end; ++row) {
    const double value = sample.y[*row * r];
    if (censored && sample.y[2 * *row + 1] == 0) {
      value_of_[*row] = distinct();
      continue;
    }
    if (values_.empty() || values_.back() != value) values_.push_back(value), shares_.push_back(0);
    value_of_[*row] = distinct() - 1;
    shares_.back() += sample.weight(*row) / sample.mass.weight;
  }
  if (values_.empty()) fail<InsufficientData>("Every time in y is censored.");
  if (censored) weigh_lifetimes();
  if (distinct() == 1) fail_on_constant();
}

void Outcome::weigh_lifetimes() {
  const Index events = distinct();
  // First the share censored just before each event time, and then the share at risk.
  std::vector<double> lost(events + 1), at_risk(events + 1);
  for (Index i = 0; i < sample_.rows(); ++i) {
    if (sample_.y[2 * i + 1] == 0) lost[value_of_[i]] += sample_.weight(i) / sample_.mass.weight;
  }
  for (Index v = events - 1; v >= 0; --v) at_risk[v] = at_risk[v + 1] + lost[v + 1] + shares_[v];
  double alive = 1;
  for (Index v = 0; v < events; ++v) {
    shares_[v] *= alive / at_risk[v];
    alive *= (at_risk[v + 1] + lost[v + 1]) / at_risk[v];
  }
  if (lost[events] == 0) return;
  values_.push_back(std::nextafter(values_.back(), std::numeric_limits<double>::max()));
  shares_.push_back(alive);
}

// From one row for each function and one column for each value, to a column for each row of X.
Matrix Outcome::at_rows(const Matrix& at_values) const {
  Matrix result(at_values.rows(), sample_.rows());
  std::vector<double> later(censored_ ? distinct() : 0);
  for (Index k = 0; k < result.rows(); ++k) {
    double sum = 0, share = 0;
    for (Index v = length(later) - 1; v >= 0; --v) {
      sum += shares_[v] * at_values(k, v);
      share += shares_[v];
      later[v] = share > 0 ? sum / share : at_values(k, v);
    }
    for (Index i = 0; i < sample_.rows(); ++i) {
      const bool lost = censored_ && sample_.y[2 * i + 1] == 0;
      result(k, i) = lost ? later[value_of_[i]] : at_values(k, value_of_[i]);
    }
  }
  return result;
}

// The first function must be constant.
Scores Outcome::scores_of(const Matrix& at_values, bool ordered) const {
  // Unless times are censored, the rows that share a value can stand together until the end.
  const Vector roots = root_shares(sample_);
  const Vector of_values = to_matrix(shares_).cwiseSqrt();
  Matrix rows = censored_ ? Matrix(at_rows(at_values) * roots.asDiagonal())
                          : Matrix(at_values * of_values.asDiagonal());
  Index kept = 0;
  for (Index k = 0; k < rows.rows(); ++k) {
    poll();
    rows.row(kept) = rows.row(k);
    kept += orthonormalize_row(rows, kept) > 1e-9;
  }
  if (kept < 2) fail<InsufficientData>("Every value of y falls in one slice.");
  Matrix values(roots.size(), kept - 1);
  for (Index i = 0; i < roots.size(); ++i) {
    const Index v = censored_ ? i : value_of_[i];
    const double factor = censored_ ? 1 : roots[i] > 0 ? roots[i] / of_values[v] : 0;
    values.row(i) = factor * rows.col(v).segment(1, kept - 1).transpose();
  }
  return {std::move(values), ordered};
}

Matrix Outcome::class_sums(const Matrix& values) const {
  const Vector roots = root_shares(sample_);
  Matrix sums = Matrix::Zero(distinct(), values.cols());
  for (Index i = 0; i < roots.size(); ++i) {
    if (roots[i] == 0) continue;
    sums.row(value_of_[i]) += roots[i] / std::sqrt(shares_[value_of_[i]]) * values.row(i);
  }
  return sums;
}

Scores Outcome::class_means(const Matrix& values) const {
  const Vector factors = to_matrix(shares_).cwiseSqrt().cwiseInverse();
  Matrix functions = Matrix::Ones(1 + values.cols(), distinct());
  functions.bottomRows(values.cols()) = class_sums(values).transpose() * factors.asDiagonal();
  return scores_of(functions, false);
}

Vector Outcome::mid_ranks() const {
  return at_rows(suffice::mid_ranks(to_matrix(shares_)).transpose()).transpose();
}

Scores Outcome::ranks() const {
  Matrix functions = Matrix::Ones(2, distinct());
  functions.row(1) = suffice::mid_ranks(to_matrix(shares_)).transpose();
  return scores_of(functions, true);
}

Scores Outcome::slices(const Slicing& slicing, Index directions) const {
  const double size = sample_.mass.rows(), values = static_cast<double>(distinct());
  const bool few = distinct() <= default_slices && 2 * values <= size;
  const auto usual = static_cast<Index>(std::clamp<double>(size / 4, 2, default_slices));
  const SlicePlan plan(slicing, few ? default_slices : usual, labelled());
  // The rule for a few well-filled values counts rows, so it must see them.
  const Slices cut = censored_ ? slice_rows(values_.data(), shares_.data(), distinct(), plan)
                               : slice_rows(sample_.y, sample_.weights, sample_.rows(), plan);
  const Index count = length(cut.bins);
  if (count > 2 && 2 * static_cast<double>(count) > size) {
    fail<InsufficientData>(method_,
                           " needs two rows for each class or slice on average, but y has ", count,
                           " for n_samples=", sample_.mass.count, ".");
  }
  const Index width = std::max(sketch_width, directions + sketch_width / 4);
  const bool sketched = labelled() && count > std::max(most_exact_classes, width + 1);
  require_memory(4.0 * static_cast<double>((sketched ? width : count) * sample_.rows()), method_);
  if (sketched) {
    Random random(0);
    Matrix contrasts = Matrix::Ones(1 + width, distinct());
    for (Index k = distinct(); k < contrasts.size(); ++k) contrasts.data()[k] = random.normal();
    return {scores_of(contrasts, false).values, false, true};
  }
  std::vector<Index> slice_of(distinct());
  for (Index v = 0; censored_ && v < distinct(); ++v) slice_of[v] = cut.of_row(v);
  for (Index i = 0; !censored_ && i < sample_.rows(); ++i) {
    if (sample_.weight(i) > 0) slice_of[value_of_[i]] = cut.of_row(i);
  }
  std::vector<double> shares(count);
  for (Index v = 0; v < distinct(); ++v) shares[slice_of[v]] += shares_[v];

  const bool ordered = censored_ || count < distinct();
  Matrix of_slices = ordered ? polynomials(shares) : Matrix(Matrix::Identity(count, count));
  of_slices.row(0).setOnes();
  Matrix functions(count, distinct());
  for (Index v = 0; v < distinct(); ++v) functions.col(v) = of_slices.col(slice_of[v]);
  return scores_of(functions, ordered);
}

Scores Outcome::splines(Index knots, Index directions) const {
  if (labelled() || distinct() <= default_slices) return slices({}, directions);
  const Vector points = suffice::mid_ranks(to_matrix(shares_));
  Matrix functions(4 + knots, distinct());
  for (Index k = 0; k < functions.rows(); ++k) {
    const double knot = static_cast<double>(k - 3) / static_cast<double>(knots + 1);
    for (Index v = 0; v < distinct(); ++v) {
      functions(k, v) = k < 4 ? std::pow(points[v] - 0.5, static_cast<double>(k))
                              : std::pow(std::max(0.0, points[v] - knot), 3);
    }
  }
  return scores_of(functions, true);
}

void Outcome::require_directions(Index n_components, const Scores& scores) const {
  const Index most = scores.values.cols();
  if (n_components <= most) return;
  fail(method_, " finds at most ", counted(most, "direction", "directions"), " from ",
       scores.ordered ? counted(most, "function of y", "functions of y")
                      : counted(most + 1, "class", "classes"),
       ", but n_components=", n_components, ". SparseMAVE can find more.");
}

}  // namespace suffice
