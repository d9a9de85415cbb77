#include "suffice/lars.hpp"

#include <algorithm>
#include <cmath>

#include "base/finite.hpp"
#include "base/parallel.hpp"
#include "linalg/product.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

constexpr double negligible = 1e-12;

// The active columns, their rows of the Gram matrix, and the Cholesky factor L of their own block.
class ActiveSet {
 public:
  ActiveSet(const Matrix& x, Index capacity)
      : x_(x),
        gram_(x.cols() <= 2 * capacity ? gram(x) : Matrix()),
        rows_(capacity + 1, x.cols()),
        factor_(capacity + 1, capacity + 1),
        signs_(capacity + 1) {}

  const std::vector<Index>& columns() const { return columns_; }
  Index size() const { return length(columns_); }
  double sign(Index position) const { return signs_(position); }

  // Returns false, changing nothing, if the active columns span this one.
  bool add(Index column, double sign) {
    const Index a = size();
    if (gram_.size() > 0) {
      rows_.row(a) = gram_.row(column);
    } else {
      rows_.row(a) = product(x_.col(column).transpose(), x_);
    }
    Vector cross = rows_.row(a)(columns_).transpose();
    lower().solveInPlace(cross);
    const double pivot = rows_(a, column) - cross.squaredNorm();
    if (!(pivot > negligible * rows_(a, column))) return false;
    factor_.row(a).head(a) = cross.transpose();
    factor_(a, a) = std::sqrt(pivot);
    signs_(a) = sign;
    columns_.push_back(column);
    return true;
  }

  // Deleting a row of L leaves one entry above the diagonal in each later row; rotations clear it.
  void drop(Index position) {
    columns_.erase(columns_.begin() + position);
    for (Index i = position; i < size(); ++i) {
      rows_.row(i) = rows_.row(i + 1);
      signs_(i) = signs_(i + 1);
      factor_.row(i).head(i + 2) = factor_.row(i + 1).head(i + 2);
    }
    for (Index i = position; i < size(); ++i) {
      const double norm = std::hypot(factor_(i, i), factor_(i, i + 1));
      const double c = factor_(i, i) / norm, s = factor_(i, i + 1) / norm;
      for (Index k = i; k < size(); ++k) {
        const double left = factor_(k, i), right = factor_(k, i + 1);
        factor_(k, i) = c * left + s * right;
        factor_(k, i + 1) = c * right - s * left;
      }
    }
  }

  // The change in the active coefficients that lowers each active correlation by 1.
  Vector direction() const {
    Vector solution = signs_.head(size());
    lower().solveInPlace(solution);
    lower().transpose().solveInPlace(solution);
    return solution;
  }

  // The fall in every correlation along that direction.
  Vector rates(const Vector& direction) const {
    return product(direction.transpose(), rows_.topRows(size())).transpose();
  }

 private:
  Eigen::TriangularView<const Eigen::Block<const Matrix>, Eigen::Lower> lower() const {
    const Eigen::Block<const Matrix> block = factor_.topLeftCorner(size(), size());
    return block.triangularView<Eigen::Lower>();
  }

  const Matrix& x_;
  const Matrix gram_;  // empty when only a few of its rows will be needed
  Matrix rows_, factor_;
  Vector signs_;
  std::vector<Index> columns_;
};

void check_lars(const MatrixView& x, const MatrixView& y, const Vector& penalties,
                const LarsOptions& options) {
  if (y.cols() != 1) fail("y must have one column, but has ", y.cols(), ".");
  require_finite(x, "X");
  require_finite(y, "y");
  if (x.rows() == 0 || x.cols() == 0) fail("X is empty.");
  if (y.rows() != x.rows()) fail("X has ", x.rows(), " rows, but y has ", y.rows(), ".");
  if (penalties.size() > 0 && penalties.size() != x.cols()) {
    fail("X has ", x.cols(), " columns, but there are ", penalties.size(), " weights.");
  }
  if (!(penalties.array() > 0).all()) fail("Penalty weights must be positive.");
  if (!(options.alpha_min >= 0)) fail("alpha_min must not be negative.");
  if (options.max_steps < 0) fail("max_steps must not be negative.");
}

}  // namespace

// Along the path |x_j'r| = level w_j for active columns, and is smaller for the others.
LarsPath lars_path(const MatrixView& design, const MatrixView& response, const LarsOptions& options,
                   const Context& context) {
  const ContextScope scope(context);
  const Vector penalties = to_matrix(options.penalties).reshaped();
  check_lars(design, response, penalties, options);
  const Matrix x = to_matrix(design);
  const Vector y = to_matrix(response).reshaped();
  const Index p = x.cols(), capacity = std::min<Index>({x.rows(), p, options.max_steps});
  const double n = static_cast<double>(x.rows());
  require_memory(4.0 * static_cast<double>(capacity) * static_cast<double>(p), "The LARS path");
  const Vector weights = penalties.size() > 0 ? penalties : Vector::Ones(p);
  Vector correlations = product(y.transpose(), x).transpose();
  if (!correlations.allFinite()) fail("X'y overflows. Rescale X or y.");

  enum State : char { inactive, active, spanned };
  std::vector<State> state(p, inactive);
  std::vector<Index> slot(p, -1);  // of each column in path.entered
  std::vector<std::vector<double>> knots(1);
  std::vector<double> coefficients;
  ActiveSet set(x, capacity);
  LarsPath path;

  Index entering = 0;
  double level = correlations.cwiseAbs().cwiseQuotient(weights).maxCoeff(&entering);
  const double floor = n * options.alpha_min;
  path.alphas.push_back(level / n);
  while (level > floor && length(knots) <= options.max_steps) {
    poll();
    if (entering >= 0) {
      const bool added =
          set.add(entering, std::copysign(weights(entering), correlations(entering)));
      state[entering] = added ? active : spanned;
      if (added && slot[entering] < 0) {
        slot[entering] = length(path.entered);
        path.entered.push_back(entering);
        coefficients.push_back(0);
      }
      if (!added && length(knots) > 1) {  // nothing bends here
        knots.pop_back();
        path.alphas.pop_back();
      }
    }
    const Vector direction = set.direction(), rates = set.rates(direction);

    // The step ends where a correlation reaches its bound, or a coefficient 0. An event that only
    // rounding separates from the end of the path is none.
    double step = (level - floor) * (1 - 1e3 * negligible);
    Index leaving = entering = -1;
    for (Index j = 0; j < p && set.size() < x.rows(); ++j) {
      if (state[j] != inactive) continue;
      for (const double sign : {1.0, -1.0}) {
        const double closing = weights(j) - sign * rates(j);
        const double gap = level * weights(j) - sign * correlations(j);
        if (closing > negligible * weights(j) && gap < step * closing) {
          step = std::max(gap, 0.0) / closing;
          entering = j;
        }
      }
    }
    for (Index i = 0; options.lasso && i < set.size(); ++i) {
      const double coefficient = coefficients[slot[set.columns()[i]]];
      const double reach = -coefficient / direction(i);
      if (direction(i) * set.sign(i) < 0 && reach < step) {
        step = std::max(reach, 0.0);
        leaving = i;
        entering = -1;
      }
    }
    const bool last = entering < 0 && leaving < 0;
    if (last) step = level - floor;

    for (Index i = 0; i < set.size(); ++i) {
      coefficients[slot[set.columns()[i]]] += step * direction(i);
    }
    correlations -= step * rates;
    level = last ? floor : level - step;
    if (leaving >= 0) {
      coefficients[slot[set.columns()[leaving]]] = 0;
      state[set.columns()[leaving]] = inactive;
      std::replace(state.begin(), state.end(), spanned, inactive);
      set.drop(leaving);
    }
    knots.push_back(coefficients);
    path.alphas.push_back(level / n);
    if (length(knots) > 100 * (capacity + 10)) fail<Error>("The lasso path cycles among ties.");
  }

  path.active = set.columns();
  const Index entered = length(path.entered);
  path.coefficients = {length(knots), entered, std::vector<double>(length(knots) * entered)};
  for (Index k = 0; k < length(knots); ++k) {
    std::copy(knots[k].begin(), knots[k].end(), path.coefficients.values.begin() + k * entered);
  }
  return path;
}

}  // namespace suffice
