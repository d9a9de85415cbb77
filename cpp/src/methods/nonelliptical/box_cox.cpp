// The joint Box-Cox transformation (Andrews, Gnanadesikan & Warner 1971). Once each column is
// divided by its geometric mean, the normal likelihood is greatest where log|S(powers)| is least.
#include "base/sample.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "suffice/checks.hpp"
#include "suffice/nonelliptical.hpp"

namespace suffice {
namespace {

constexpr double largest_power = 5;
constexpr Index most_power_steps = 100;

double box_cox(double log, double power) {
  return power == 0 ? log : std::expm1(power * log) / power;
}

Matrix positive_values(const MatrixView& x) {
  require_memory(2 * static_cast<double>(x.rows()) * static_cast<double>(x.cols()), "BoxCox");
  require_finite(x, "X");
  Matrix values = to_matrix(x);
  for (Index k = 0; k < values.size(); ++k) {
    if (values.data()[k] > 0) continue;
    fail(values.data()[k] < 0 ? "Negative values in data: " : "",
         "BoxCox needs positive values, but X's ", x.describe_column(k % x.cols()), " is ",
         values.data()[k], " in row ", k / x.cols(), ". Shift that column, or leave it out.");
  }
  return values;
}

// Half of log|S|, with its derivatives in the powers.
struct PowerExpansion {
  double value = HUGE_VAL;
  Vector gradient;
  Matrix hessian;
};

PowerExpansion expand(const Matrix& logs, const Vector& shares, const Vector& powers) {
  const Index p = logs.cols();
  // A row of terms holds 1, then the transformed values t, and their first and second derivatives.
  const Matrix sums = sum_row_blocks(
      logs.rows(), p * (40 + p), 1 + 2 * p, 1 + 3 * p, [&](Index begin, Index end, Matrix& part) {
        Matrix terms(end - begin, 1 + 3 * p);
        for (Index i = begin; i < end; ++i) {
          const double root = terms(i - begin, 0) = std::sqrt(shares(i));
          for (Index j = 0; j < p; ++j) {
            const double l = root > 0 ? logs(i, j) : 0, a = powers(j), s = a * l, t = box_cox(l, a),
                         e = 1 + a * t;
            const bool tiny = std::abs(s) < 1e-3;
            const double first = tiny ? l * l * (0.5 + s / 3 + s * s / 8) : (l * e - t) / a;
            const double second =
                tiny ? l * l * l * (1.0 / 3 + s / 4) : (l * l * e - 2 * first) / a;
            terms.row(i - begin)(Eigen::seqN(1 + j, 3, p)) << root * t, root * first, root * second;
          }
        }
        add_product(part, terms.leftCols(1 + 2 * p).transpose(), terms, 1, {true});
      });
  if (!sums.allFinite()) return {};
  Matrix all = sums.bottomRightCorner(2 * p, 3 * p) -
               sums.row(0).segment(1, 2 * p).transpose().lazyProduct(sums.row(0).tail(3 * p));
  mirror_upper(all.leftCols(2 * p));
  const Matrix root = inverse_cholesky(all.topLeftCorner(p, p), Vector::Zero(p)).whitener;
  if (root.cols() < p) return {-HUGE_VAL, {}, {}};
  const Matrix inverse = gram(Matrix(root.transpose())),
               solved = product(inverse, all.topRightCorner(p, 2 * p));
  const Matrix slopes = solved.leftCols(p);
  Matrix hessian =
      inverse.cwiseProduct(all.block(p, p, p, p) - product(all.block(p, 0, p, p), slopes)) -
      slopes.cwiseProduct(slopes.transpose());
  hessian.diagonal() += solved.rightCols(p).diagonal();
  return {-root.diagonal().cwiseAbs().array().log().sum(), slopes.diagonal(), hessian};
}

// Newton's method within the bounds, with the Hessian's eigenvalues made positive.
Status minimise(const Matrix& logs, const Vector& shares, Vector& powers) {
  PowerExpansion here = expand(logs, shares, powers);
  for (Index iteration = 0; iteration < most_power_steps; ++iteration) {
    if (!std::isfinite(here.value)) {
      fail<InsufficientData>(
          "Some column of X is a product or a sum of powers of the others, so the joint likelihood "
          "has no maximum. Drop such columns.");
    }
    const Vector free =
        (powers.array().abs() < largest_power || powers.array() * here.gradient.array() > 0)
            .cast<double>();
    const Axes axes = principal_axes(free.asDiagonal() * here.hessian * free.asDiagonal());
    const Vector along = axes.vectors.transpose() * free.cwiseProduct(here.gradient);
    Vector step = -free.cwiseProduct(axes.vectors *
                                     along.cwiseQuotient(axes.values.cwiseAbs().cwiseMax(1e-14)));
    step /= std::max(1.0, step.cwiseAbs().maxCoeff());
    for (;; step /= 2) {
      if (step.cwiseAbs().maxCoeff() < 1e-7) return {true, iteration};
      const Vector moved = (powers + step).cwiseMax(-largest_power).cwiseMin(largest_power);
      PowerExpansion there = expand(logs, shares, moved);
      if (!(there.value < here.value)) continue;
      powers = moved;
      here = std::move(there);
      break;
    }
  }
  return {false, most_power_steps};
}

template <class Function>
Array map_values(const Matrix& values, const BoxCox& model, Function function) {
  if (length(model.powers) != values.cols() || length(model.centres) != values.cols()) {
    fail("X has ", values.cols(), " columns, but BoxCox has ", model.powers.size(), " powers.");
  }
  Array result = to_array(values);
  for_row_blocks(values.rows(), 40 * values.cols(), [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      for (Index j = 0; j < values.cols(); ++j) {
        const double value = result.values[i * values.cols() + j] =
            function(values(i, j), model.centres[j], model.powers[j]);
        if (!std::isfinite(value))
          fail("The value ", values(i, j), " in row ", i, ", column ", j,
               " is outside the range of the transformation.");
      }
    }
  });
  return result;
}

}  // namespace

BoxCox fit_box_cox(const MatrixView& x, const MatrixView& weights, const Context& context) {
  const ContextScope scope(context);
  const std::vector<double> no_response(x.rows());
  const Sample sample({x, no_response, weights});
  require_memory(40 * std::pow(static_cast<double>(x.cols()), 2), "BoxCox");
  Matrix logs = positive_values(x);
  if (sample.mass.count <= x.cols() + 1) {
    fail<InsufficientData>("BoxCox needs more rows than columns and one more, but X has n_samples=",
                           sample.mass.count, " and ", x.cols(), " columns.");
  }
  logs = logs.array().log();
  const Vector shares =
      Vector::NullaryExpr(x.rows(), [&](Index i) { return sample.weight(i) / sample.mass.weight; });
  const Vector centres = logs.transpose() * shares;
  logs.rowwise() -= centres.transpose();
  // Every power is as good as any other for a column of one or two values, so it keeps power 1.
  std::vector<Index> varying;
  for (Index j = 0; j < x.cols(); ++j) {
    std::vector<double> seen;
    for (Index i = 0; i < x.rows() && seen.size() < 3; ++i) {
      if (shares(i) > 0 && std::count(seen.begin(), seen.end(), logs(i, j)) == 0)
        seen.push_back(logs(i, j));
    }
    if (seen.size() == 3) varying.push_back(j);
  }
  Vector found = Vector::Zero(length(varying)), powers = Vector::Ones(x.cols());
  if (length(varying) < x.cols()) logs = Matrix(logs(Eigen::placeholders::all, varying));
  const Status status = varying.empty() ? Status() : minimise(logs, shares, found);
  powers(varying) = found;
  return {to_std(powers), to_std(centres.array().exp()), status};
}

Array transform(const MatrixView& x, const BoxCox& model, const Context& context) {
  const ContextScope scope(context);
  return map_values(positive_values(x), model, [](double value, double centre, double power) {
    return box_cox(std::log(value / centre), power);
  });
}

Array inverse_transform(const MatrixView& values, const BoxCox& model, const Context& context) {
  const ContextScope scope(context);
  require_finite(values, "X");
  return map_values(to_matrix(values), model, [](double value, double centre, double power) {
    return centre * std::exp(power == 0 ? value : std::log1p(power * value) / power);
  });
}

}  // namespace suffice
