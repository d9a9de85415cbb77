#include "methods/envelopes/objective.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <numeric>

#include "linalg/bases.hpp"
#include "linalg/graded.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"

namespace suffice {
namespace {

// The correlations that may remain among axes: for a preconditioner, and for candidates.
constexpr double rough = 0.05, fine = 0.005;
constexpr double least_curvature = 2e-3;

// The blocks of X = factor factor' on a basis (1) and its complement (2), from their products with
// the factor.
struct Blocks {
  Blocks(Matrix on_basis, Matrix on_complement)
      : own(std::move(on_basis)),
        root(own.inverse_lower()),
        inverse(gram(root)),
        diagonal(on_complement.rowwise().squaredNorm()) {
    rest = on_complement.transpose();
    const Matrix along = product(own.orthonormal, rest);
    regression = product(root.transpose(), along);
    add_product(rest, own.orthonormal.transpose(), along, -1);
    schur = gram(rest);
  }

  // Adds half the Hessian of log|X_11|, applied to a turn.
  void bend(const Matrix& turn, const Matrix& transposed, Matrix& sum) const {
    add_product(sum, inverse, product(turn, schur));
    add_product(sum, product(regression, transposed), regression, -1);
  }

  RowFactor own;
  Matrix root, inverse;  // inverse(X_11) = root' root
  Vector diagonal;       // of X_22
  Matrix regression;     // inverse(X_11) X_12
  Matrix rest, schur;    // X_22 - X_21 regression = rest' rest
};

// The least squares term at its best coefficients.
struct Fitted : Blocks {
  Fitted(const LeastSquaresTerm& term, const SplitSpace& split)
      : Blocks(product(split.basis, term.factor), product(split.complement, term.factor)),
        coefficients(root.transpose() * (own.orthonormal * term.target)),
        slope(-(rest.transpose() * term.target)) {}

  void bend(const Matrix& turn, Matrix& sum) const {
    const Vector moved = turn.transpose() * coefficients, pulled = turn * slope;
    const Vector across = schur * moved - regression.transpose() * pulled;
    const Vector change = regression * moved + inverse * pulled;
    sum += coefficients.lazyProduct(across.transpose()) - change.lazyProduct(slope.transpose());
  }

  Vector coefficients, slope;
};

struct Local {
  Blocks m, n;
  std::optional<Fitted> fitted;
};

std::vector<Index> rising(const Vector& values) {
  std::vector<Index> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](Index i) {
    return std::isnan(values(i)) ? std::numeric_limits<double>::infinity() : values(i);
  };
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return key(a) < key(b); });
  return order;
}

Matrix by_merit(const Matrix& axes, const Vector& merit) {
  const std::vector<Index> order = rising(-merit);
  Matrix ordered(axes.rows(), axes.cols());
  for (Index i = 0; i < axes.rows(); ++i) ordered.row(i) = axes.row(order[i]);
  return ordered;
}

// Moves a row from one matrix to the end of another.
void transfer(Matrix& from, Index row, Matrix& to) {
  to.conservativeResize(to.rows() + 1, Eigen::NoChange);
  to.row(to.rows() - 1) = from.row(row);
  from.row(row) = from.row(from.rows() - 1);
  from.conservativeResize(from.rows() - 1, Eigen::NoChange);
}

// What joining each row of the complement to the basis would add to the value, less what it could
// then gain by turning towards each of the others.
Vector joining_costs(const Local& local) {
  const Matrix &a = local.m.schur, &b = local.n.schur;
  Vector costs(a.rows());
  for (Index j = 0; j < a.rows(); ++j) {
    double gain = 0;
    for (Index l = 0; l < a.rows(); ++l) {
      if (l == j) continue;
      const double slope = a(j, l) / a(j, j) + b(j, l) / b(j, j);
      const double half = std::abs(a(l, l) / a(j, j) + b(l, l) / b(j, j) - 2) / 2;
      if (slope != 0) gain += slope * slope / (std::sqrt(half * half + slope * slope) + half);
    }
    costs(j) = std::log(a(j, j) * b(j, j)) - std::log1p(gain);
    if (local.fitted) costs(j) -= std::pow(local.fitted->slope(j), 2) / local.fitted->schur(j, j);
  }
  return costs;
}

// The curvature is near inverse(M_11) turn M_22 + inverse(N_11) turn N_22 - 2 turn. One change of
// basis makes both inverses diagonal, and an aligned complement nearly does so on the right.
std::function<Matrix(const Matrix&)> preconditioner(const Local& local, const Matrix& slope) {
  Matrix first = local.m.root.transpose();
  if (local.fitted) {
    const double ratio = local.fitted->diagonal.cwiseQuotient(local.m.diagonal).mean();
    first = side_by_side(first, std::sqrt(ratio) * local.fitted->coefficients);
  }
  Matrix change = RowFactor(first).inverse_lower();
  Matrix second = gram(product(local.n.root, change.transpose()));
  diagonalise(second, change, rough);
  Matrix scales = product(change, slope);
  for (Index i = 0; i < scales.rows(); ++i) {
    const double square = change.row(i).squaredNorm();
    const auto usual =
        local.m.diagonal.array() + second(i, i) * local.n.diagonal.array() - 2 * square;
    scales.row(i) = (usual.abs().transpose() + least_curvature * square +
                     std::sqrt(square) * scales.row(i).array().abs())
                        .inverse();
  }
  return [change, scales](const Matrix& residual) {
    return product(change.transpose(), product(change, residual).cwiseProduct(scales));
  };
}

// Takes the best of two ranked lists in turn, leaving out rows that both hold.
template <class Rank>
std::vector<SplitSpace> leading(Index count, bool both, Rank rank) {
  struct Choice {
    double cost;
    Index list, row;
  };
  std::vector<Choice> choices;
  std::vector<SplitSpace> lists;
  for (Index list = 0; list < 1 + both; ++list) {
    auto [split, costs] = rank(list == 1);
    for (Index row = 0; row < costs.size(); ++row) {
      if (std::isfinite(costs(row))) choices.push_back({costs(row), list, row});
    }
    lists.push_back(std::move(split));
  }
  std::stable_sort(choices.begin(), choices.end(),
                   [](const Choice& a, const Choice& b) { return a.cost < b.cost; });
  std::vector<SplitSpace> chosen;
  for (const Choice& choice : choices) {
    if (length(chosen) == count) break;
    const auto row = lists[choice.list].complement.row(choice.row);
    const auto repeats = [&](const SplitSpace& other) {
      return std::abs(other.basis.row(other.dimension() - 1).dot(row)) > 0.9;
    };
    if (std::any_of(chosen.begin(), chosen.end(), repeats)) continue;
    chosen.push_back(lists[choice.list]);
    transfer(chosen.back().complement, choice.row, chosen.back().basis);
  }
  return chosen;
}

}  // namespace

EnvelopeObjective::EnvelopeObjective(Matrix factor, Vector deviations,
                                     std::optional<LeastSquaresTerm> term)
    : factor_(std::move(factor)), deviations_(std::move(deviations)), term_(std::move(term)) {}

Matrix EnvelopeObjective::times_inverse_root(const Matrix& rows) const {
  return rows * deviations_.cwiseInverse().asDiagonal();
}

void EnvelopeObjective::align(Matrix& rows, bool with_m, double tolerance) const {
  Matrix products =
      row_gram(with_m ? product(rows, factor_) : Matrix(rows * deviations_.asDiagonal()));
  diagonalise(products, rows, tolerance);
}

double EnvelopeObjective::value(const Matrix& basis) const {
  double sum = RowFactor(product(basis, factor_)).log_determinant() +
               RowFactor(times_inverse_root(basis)).log_determinant();
  if (term_) {
    const Matrix span = RowFactor(product(basis, term_->factor)).orthonormal;
    sum += (term_->target - span.transpose() * (span * term_->target)).squaredNorm();
  }
  return sum;
}

Expansion EnvelopeObjective::expand(SplitSpace& split) const {
  align(split.basis, true, rough);
  align(split.complement, true, rough);
  const auto local = std::make_shared<Local>(
      Local{{product(split.basis, factor_), product(split.complement, factor_)},
            {times_inverse_root(split.basis), times_inverse_root(split.complement)},
            {}});
  Matrix slope = local->m.regression + local->n.regression;
  if (term_) {
    const Fitted& fitted = local->fitted.emplace(*term_, split);
    slope += fitted.coefficients.lazyProduct(fitted.slope.transpose());
  }
  const auto curvature = [local](const Matrix& turn) {
    const Matrix transposed = turn.transpose();
    Matrix sum = -2 * turn;
    local->m.bend(turn, transposed, sum);
    local->n.bend(turn, transposed, sum);
    if (local->fitted) local->fitted->bend(turn, sum);
    return sum;
  };
  return {slope, curvature, preconditioner(*local, slope)};
}

std::vector<Matrix> EnvelopeObjective::ranked_frames() const {
  const Matrix identity = Matrix::Identity(size(), size());
  const Vector variances = deviations_.cwiseAbs2();
  Matrix turned = term_ ? term_->factor : factor_;
  const Matrix axes = turn_orthogonal(turned);
  const Vector values = turned.rowwise().squaredNorm();
  if (term_) {
    const Vector along = (turned * term_->target).cwiseQuotient(values);
    const Vector coefficients = axes.transpose() * along;
    const Vector squares = coefficients.cwiseAbs2();
    const Matrix by_gain = by_merit(identity, squares.cwiseProduct(variances));
    Matrix from_fit(size(), size());
    from_fit << coefficients.transpose(), by_gain.bottomRows(size() - 1);
    orthonormalize_rows(from_fit);
    return {by_gain, by_merit(identity, squares), from_fit,
            by_merit(axes, along.cwiseAbs2().cwiseProduct(values))};
  }
  // U = S - M along the axes of each, as it is and as a share of the variance.
  const Vector on_m = axes.cwiseAbs2() * variances - values;
  const Vector on_s = variances - factor_.rowwise().squaredNorm();
  return {by_merit(axes, on_m), by_merit(axes, on_m.cwiseQuotient(values)),
          by_merit(identity, on_s), by_merit(identity, on_s.cwiseQuotient(variances))};
}

std::vector<SplitSpace> EnvelopeObjective::larger(SplitSpace split, Index count) const {
  return leading(count, !term_, [&](bool with_m) {
    SplitSpace aligned = split;
    align(aligned.complement, with_m, fine);
    Local local{{product(aligned.basis, factor_), product(aligned.complement, factor_)},
                {times_inverse_root(aligned.basis), times_inverse_root(aligned.complement)},
                {}};
    if (term_) local.fitted.emplace(*term_, aligned);
    return std::make_pair(std::move(aligned), joining_costs(local));
  });
}

// With the parts exchanged, a row that leaves the basis is one that joins the complement.
std::vector<SplitSpace> EnvelopeObjective::smaller(SplitSpace split, Index count) const {
  std::vector<SplitSpace> chosen = leading(count, !term_, [&](bool with_m) {
    SplitSpace exchanged{split.complement, split.basis};
    Matrix& basis = exchanged.complement;
    align(basis, with_m, fine);
    const Matrix none(0, size());
    Local local{{product(basis, factor_), none}, {times_inverse_root(basis), none}, {}};
    local.m.schur = local.m.inverse;
    local.n.schur = local.n.inverse;
    Vector costs = joining_costs(local);
    if (term_) {
      const Fitted fitted(*term_, {basis, none});
      costs += fitted.coefficients.cwiseAbs2().cwiseQuotient(fitted.inverse.diagonal());
    }
    return std::make_pair(std::move(exchanged), costs);
  });
  for (SplitSpace& each : chosen) each.basis.swap(each.complement);
  return chosen;
}

}  // namespace suffice
