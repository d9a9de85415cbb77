#include "methods/wide/path.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "simd/descent.hpp"

namespace suffice {
namespace {

// The pool takes so many columns at a time, and is refilled once so many more are active.
constexpr Index refill = 96, growth_per_refill = 16;
// The most residuals that a pass checks.
constexpr Index batch_width = 24;
// Gradients below this are rounding.
constexpr double negligible = 1e-10;

// A Dantzig knot also holds -alpha times the multipliers, as further coefficients of responses
// that are 0. Their gradient shows whether a column outside the programme would lower its value.
class Tracer {
 public:
  Tracer(Pool& pool, const WorkingResponses& responses, const PathPlan& plan)
      : pool_(pool),
        responses_(responses),
        plan_(plan),
        d_(responses.values.cols()),
        width_(plan.dantzig ? 2 * d_ : d_),
        inverse_weights_(plan.weights.size() > 0 ? Vector(plan.weights.cwiseInverse())
                                                 : Vector(Vector::Ones(pool.source().cols()))) {
    for (const Index j : plan.unpenalised) inverse_weights_[j] = 0;
  }

  std::vector<Knot> trace() {
    std::vector<Knot> path{least_squares()};
    const Vector pulls = pulls_at(path).col(0);
    alphas_ = grid(pulls.maxCoeff());
    path[0].alpha = alphas_[0];
    pool_.add(largest(pulls, refill));
    // A programme costs more than a pass, and a batch that fails is largely wasted.
    const Index longest = plan_.dantzig ? 1 : std::max<Index>(2, batch_width / width_);
    Index most = longest;
    for (Knot start = path[0]; length(path) < length(alphas_) && !is_last(path.back());) {
      std::vector<Knot> batch;
      const Index enough = length(path.back().columns) * 3 / 2 + growth_per_refill;
      do {
        batch.push_back(start = step(start, length(path) + length(batch)));
      } while (length(path) + length(batch) < length(alphas_) && !is_last(start) &&
               length(start.columns) < enough && (!plan_.exact || length(batch) < most));
      const Index good = check(batch);
      most = std::min(longest, good < length(batch) ? good + 2 : 2 * most);
      start = batch[std::min(good, length(batch) - 1)];
      path.insert(path.end(), batch.begin(), batch.begin() + good);
    }
    for (Knot& knot : path) knot = active_part(knot);
    return path;
  }

 private:
  bool is_last(const Knot& knot) const {
    return length(active_part(knot).columns) > plan_.most_active;
  }

  std::vector<double> grid(double first) const {
    const double last = plan_.last_alpha;
    if (last >= first) return {last};
    std::vector<double> alphas{first};
    for (Index k = 1; first > negligible && k < plan_.knots; ++k) {
      const double place = static_cast<double>(k) / static_cast<double>(plan_.knots - 1);
      const double alpha = first * std::pow(plan_.last_share, place);
      if (alpha > last) alphas.push_back(alpha);
    }
    if (last != automatic) alphas.push_back(last);
    return alphas;
  }

  // The rows that are unpenalised, or not 0 in their first `width` coefficients.
  Knot nonzero_part(const Knot& knot, Index width) const {
    Knot part{knot.alpha, {}, {}};
    ColumnList places;
    for (Index c = 0; c < length(knot.columns); ++c) {
      const double* const row = &knot.coefficients(c, 0);
      if (inverse_weights_[knot.columns[c]] == 0 ||
          std::any_of(row, row + width, [](double value) { return value != 0; })) {
        places.push_back(c);
        part.columns.push_back(knot.columns[c]);
      }
    }
    part.coefficients = rows_of(knot.coefficients, places).leftCols(width);
    return part;
  }

  Knot active_part(const Knot& knot) const { return nonzero_part(knot, d_); }

  Knot least_squares() {
    const ColumnList& columns = plan_.unpenalised;
    Knot knot{0, columns, Matrix::Zero(length(columns), width_)};
    const Matrix root = pool_.whitener(columns);
    knot.coefficients.leftCols(d_) =
        product(root, product(root.transpose(), rows_of(responses_.cross, columns)));
    return knot;
  }

  // The alpha below which a column with this gradient would enter.
  template <class Gradient>
  double pull(Index column, Gradient gradient) const {
    double first = 0, second = 0;
    if (plan_.dantzig) {
      for (Index k = 0; k < d_; ++k) first += std::abs(gradient(k));
      for (Index k = d_; k < width_; ++k) second += std::abs(gradient(k));
    } else if (d_ == 1) {
      first = std::abs(gradient(0));
    } else {
      for (Index k = 0; k < d_; ++k) first += gradient(k) * gradient(k);
      first = std::sqrt(first);
    }
    first = std::max(first, second);
    return first > negligible ? first * inverse_weights_[column] : 0;
  }

  // For each of X's columns, and each knot.
  Matrix pulls_at(const std::vector<Knot>& knots) {
    const Columns& source = pool_.source();
    Matrix fitted = Matrix::Zero(source.rows(), width_ * length(knots));
    for (Index k = 0; k < length(knots); ++k) {
      add_product(fitted.middleCols(k * width_, width_), pool_.values(knots[k].columns),
                  knots[k].coefficients);
    }
    const bool empty = fitted.isZero(0);
    const Matrix explained =
        empty ? Matrix(Matrix::Zero(source.cols(), fitted.cols())) : source.cross(fitted);
    Matrix pulls(source.cols(), length(knots));
    for (Index j = 0; j < pulls.rows(); ++j) {
      for (Index k = 0; k < pulls.cols(); ++k) {
        pulls(j, k) = pull(j, [&](Index c) { return target(j, c) - explained(j, k * width_ + c); });
      }
    }
    return pulls;
  }

  double target(Index column, Index c) const { return c < d_ ? responses_.cross(column, c) : 0; }

  // The pull above which a column must enter. A linear programme is solved less exactly.
  double entry(double alpha) const { return alpha * (plan_.dantzig ? 1 + 1e-4 : 1 + 1e-9); }

  // Knot k. Among many columns, one step of the grid can bring in thousands: it is then shortened.
  Knot step(const Knot& start, Index k) {
    for (int cuts = 0;; ++cuts) {
      const Index crowd =
          cuts < 6 && alphas_[k] > 0 ? 2 * plan_.most_active + 16 : pool_.source().cols();
      Knot knot = solve(start, alphas_[k], crowd);
      if (length(active_part(knot).columns) <= crowd) return knot;
      alphas_.insert(alphas_.begin() + k, std::sqrt(alphas_[k - 1] * alphas_[k]));
    }
  }

  // Refills the pool, and returns how many knots stand. If the path is exact, those are the knots
  // before the first that a column outside the pool would have changed; or else all, with the last
  // solved again.
  Index check(std::vector<Knot>& batch) {
    if (pool_.complete()) return length(batch);
    const Index first = plan_.exact ? 0 : length(batch) - 1;
    const Matrix pulls = pulls_at({batch.begin() + first, batch.end()});
    Vector outside;
    Index k = first - 1;
    bool failed = false;
    while (!failed && k + 1 < length(batch)) {
      outside = pulls.col(++k - first);
      for (const Index j : pool_.members()) outside[j] = 0;
      failed = outside.maxCoeff() > entry(batch[k].alpha);
    }
    if (!failed && is_last(batch.back())) return length(batch);
    // Only columns that are near the threshold are worth their correlations.
    for (Index j = 0; j < outside.size(); ++j) outside[j] *= outside[j] > 0.7 * batch[k].alpha;
    pool_.add(largest(outside, refill + length(batch.back().columns)));
    if (failed && plan_.exact) return k;
    if (failed) batch[k] = solve(batch[k], batch[k].alpha, 2 * plan_.most_active);
    return length(batch);
  }

  // On the pool: the members that pull hardest join the working set until none is left to, or
  // until more than `crowd` are active.
  Knot solve(Knot knot, double alpha, Index crowd) {
    knot.alpha = alpha;
    for (bool solved = false;; solved = true) {
      poll();
      const Matrix explained = pool_.covariances(knot.columns, knot.coefficients);
      const ColumnList& members = pool_.members();
      in_set_.resize(pool_.source().cols());
      for (const Index j : knot.columns) in_set_[j] = true;
      Vector excess(length(members));
      for (Index s = 0; s < length(members); ++s) {
        const Index j = members[s];
        const auto gradient = [&](Index c) { return target(j, c) - explained(c, s); };
        excess[s] = in_set_[j] ? 0 : pull(j, gradient) - entry(alpha);
      }
      for (const Index j : knot.columns) in_set_[j] = false;
      const Index before = length(knot.columns);
      const Index more = 8 + (plan_.dantzig ? before / 8 : before);
      for (const Index s : largest(excess, more)) knot.columns.push_back(members[s]);
      if (solved && length(knot.columns) == before) return nonzero_part(knot, width_);
      Matrix longer = Matrix::Zero(length(knot.columns), width_);
      longer.topRows(before) = knot.coefficients;
      knot.coefficients.swap(longer);
      if (knot.columns.empty()) return knot;
      plan_.dantzig ? programme(knot) : descend(knot);
      if (length(knot.columns) > crowd && length(active_part(knot).columns) > crowd)
        return nonzero_part(knot, width_);
    }
  }

  std::vector<double> weights_of(const ColumnList& columns, double factor) const {
    std::vector<double> weights;
    for (const Index j : columns) {
      weights.push_back(inverse_weights_[j] > 0 ? factor / inverse_weights_[j] : 0);
    }
    return weights;
  }

  void descend(Knot& knot) {
    const Index size = length(knot.columns), stride = (size + 7) / 8 * 8;
    Matrix correlations = Matrix::Zero(size, stride);
    Matrix coefficients = Matrix::Zero(d_, stride), gradient = coefficients;
    correlations.leftCols(size) = pool_.correlations(knot.columns);
    coefficients.leftCols(size) = knot.coefficients.transpose();
    gradient.leftCols(size) = rows_of(responses_.cross, knot.columns).transpose();
    add_product(gradient, knot.coefficients.transpose(), correlations, -1);
    const std::vector<double> thresholds = weights_of(knot.columns, knot.alpha);
    const double tolerance = std::max((plan_.exact ? 1e-6 : 1e-2) * knot.alpha, negligible);
    constexpr Index sweeps = 100;
    for (Index done = 0; done < (plan_.exact ? 100 : 2) * sweeps; done += sweeps, poll()) {
      if (SUFFICE_DISPATCH(descend)({size, d_, stride, correlations.data(), thresholds.data(),
                                     plan_.scad, coefficients.data(), gradient.data()},
                                    tolerance, sweeps)) {
        break;
      }
    }
    knot.coefficients = coefficients.leftCols(size).transpose();
  }

  void programme(Knot& knot) {
    const DantzigSolution solution = (*plan_.dantzig)(
        to_array(pool_.correlations(knot.columns)),
        to_array(rows_of(responses_.cross, knot.columns)), weights_of(knot.columns, 1), knot.alpha);
    for (const Array* part : {&solution.coefficients, &solution.multipliers}) {
      if (part->rows != length(knot.columns) || part->cols != d_ ||
          length(part->values) != part->rows * d_) {
        fail("The Dantzig solver must return matrices of the shape of `cross`.");
      }
      require_finite(*part, "The Dantzig solver's result");
    }
    knot.coefficients = side_by_side(to_matrix(solution.coefficients),
                                     -knot.alpha * to_matrix(solution.multipliers));
  }

  Pool& pool_;
  const WorkingResponses& responses_;
  const PathPlan& plan_;
  Index d_, width_;
  Vector inverse_weights_;
  std::vector<double> alphas_;
  std::vector<char> in_set_;
};

}  // namespace

Matrix rows_of(const Matrix& matrix, const ColumnList& columns) {
  Matrix result(length(columns), matrix.cols());
  for (Index c = 0; c < result.rows(); ++c) result.row(c) = matrix.row(columns[c]);
  return result;
}

ColumnList largest(const Vector& values, Index count) {
  std::vector<std::pair<double, Index>> positive;
  for (Index j = 0; j < values.size(); ++j) {
    if (values[j] > 0) positive.emplace_back(-values[j], j);
  }
  const auto end = positive.begin() + std::min(count, length(positive));
  std::nth_element(positive.begin(), end, positive.end());
  std::sort(positive.begin(), end);
  ColumnList places;
  for (auto item = positive.begin(); item != end; ++item) places.push_back(item->second);
  return places;
}

std::vector<Knot> trace_path(Pool& pool, const WorkingResponses& responses, const PathPlan& plan) {
  return Tracer(pool, responses, plan).trace();
}

}  // namespace suffice
