// A kernel machine that also fits known gradients: gradient-enhanced kriging (Morris, Mitchell &
// Ylvisaker 1993).
#include <cmath>

#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/prediction/strategies.hpp"

namespace suffice {
namespace {

constexpr Index most_equations = 1500;  // later rows give only their values
// A derivative of the kernel is stored as the difference of two centres this far either side of the
// row. Its error is the square of this, and rounding grows with its inverse, so it is the cube
// root of the machine precision.
constexpr double half_step = 6e-6;

// The joint fit of the values and of the first rows' gradients, in the metric's coordinates z.
class JointFit {
 public:
  // rows.y holds a standardised value, and then its gradient in x.
  JointFit(const LinkRows& rows, const Vector& scale, Smoothness smoothness, double ridge)
      : z_(rows.x * scale.asDiagonal()),
        n_(z_.rows()),
        k_(z_.cols()),
        with_gradients_(std::clamp<Index>((most_equations - n_) / k_, 0, n_)) {
    const Index size = n_ + with_gradients_ * k_;
    Matrix sides = Matrix::Zero(size, 2), a = covariance(smoothness);
    const Vector ridges = row_ridges(rows.weights, ridge);
    sides.topRows(n_) << rows.y.col(0), Vector::Ones(n_);
    a.diagonal().head(n_) += ridges;
    for (Index i = 0; i < with_gradients_; ++i) {
      sides.col(0).segment(n_ + i * k_, k_) =
          rows.y.row(i).tail(k_).transpose().cwiseQuotient(scale);
      a.diagonal().segment(n_ + i * k_, k_).array() += ridges[i] / scale.array().square();
    }
    const PositiveDefinite factor(std::move(a));
    if (!factor) return;
    const Matrix solved = factor.solve(sides);
    const double total = solved.col(1).head(n_).sum();
    intercept_ = solved.col(0).head(n_).sum() / total;
    coefficients_ = solved.col(0) - intercept_ * solved.col(1);
    // As in kernel_deviance(). The last term returns the gradients to the units of x.
    const double value = static_cast<double>(size - 1) *
                             std::log(std::max(sides.col(0).dot(coefficients_), 1e-300)) +
                         factor.log_determinant() + std::log(total) +
                         2 * static_cast<double>(with_gradients_) * scale.array().log().sum();
    if (std::isfinite(value)) deviance = value;
  }

  KernelLink link(Smoothness smoothness, const Vector& origin, double mean, double unit) const {
    Matrix centres(n_ + 2 * with_gradients_, k_), coefficients(1, centres.rows());
    centres.topRows(n_) = z_;
    coefficients.leftCols(n_) = coefficients_.head(n_).transpose();
    for (Index i = 0, at = n_; i < with_gradients_; ++i) {
      const Vector slopes = coefficients_.segment(n_ + i * k_, k_);
      for (const double side : {1.0, -1.0}) {
        centres.row(at) = z_.row(i) + side * half_step * slopes.normalized().transpose();
        coefficients(0, at++) = side * slopes.norm() / (2 * half_step);
      }
    }
    return {smoothness,
            to_array(centres.transpose().colwise() + origin),
            to_array(unit * coefficients),
            {mean + unit * intercept_}};
  }

  double deviance = HUGE_VAL;

 private:
  // The upper triangle. With g = z_i - z_j, s = -dk/dD and c = d2k/dD2, the covariance of a value
  // and a gradient is 2 s g, and that of two gradients 2 s I - 4 c g g'.
  Matrix covariance(Smoothness smoothness) const {
    const Matrix distances = squared_distances(z_);
    Matrix values = distances, slopes, curvatures = distances;
    apply_kernel(smoothness, values, &slopes);
    const bool analytic = smoothness == Smoothness::analytic;
    apply_kernel(analytic ? smoothness : Smoothness::rough, curvatures);
    if (!analytic) curvatures /= 12;
    Matrix a = Matrix::Zero(n_ + with_gradients_ * k_, n_ + with_gradients_ * k_);
    a.topLeftCorner(n_, n_) = values;
    Eigen::RowVectorXd gap(k_);
    for (Index i = 0; i < n_; ++i) {
      for (Index j = 0; j < with_gradients_; ++j) {
        gap = z_.row(i) - z_.row(j);
        a.row(i).segment(n_ + j * k_, k_) = 2 * slopes(i, j) * gap;
        for (Index b = 0; i <= j && b < k_; ++b) {
          auto part = a.row(n_ + i * k_ + b).segment(n_ + j * k_, k_);
          part = -4 * curvatures(i, j) * gap[b] * gap;
          part[b] += 2 * slopes(i, j);
        }
      }
    }
    return a;
  }

  Matrix z_;
  Index n_, k_, with_gradients_;
  Vector coefficients_;
  double intercept_ = 0;
};

// The lengths are size * strengths^power, for the root mean squares of the gradient's entries.
struct GradientSettings {
  double log_size = -1, power = 0.5, log_ridge = -12;
  Smoothness smoothness = Smoothness::analytic;

  Vector scale(const LinkRows& rows) const {
    const Vector strengths = rows.y.rightCols(rows.x.cols()).colwise().norm();
    const double largest = std::max(strengths.maxCoeff(), 1e-300);
    return std::exp(log_size) * (strengths / largest).array().max(1e-4).pow(power);
  }
  JointFit fit(const LinkRows& rows) const {
    return {rows, scale(rows), smoothness, std::exp(log_ridge)};
  }
};

// One setting at a time, with steps that shrink.
GradientSettings likeliest_settings(const LinkRows& rows) {
  GradientSettings best;
  double least = best.fit(rows).deviance;
  const auto gains = [&](const GradientSettings& next) {
    if (next.log_ridge < std::log(least_ridge) || next.power < 0) return false;
    const double value = next.fit(rows).deviance;
    if (!(value < least - 1)) return false;
    best = next;
    least = value;
    return true;
  };
  const auto walk = [&](double GradientSettings::* setting, double step) {
    for (const double side : {step, -step}) {
      int taken = 0;
      for (GradientSettings next = best; next.*setting += side, taken < 8 && gains(next);) ++taken;
      if (taken > 0) return;
    }
  };
  for (const double share : {1.0, 0.5}) {
    walk(&GradientSettings::log_ridge, 4 * share);
    walk(&GradientSettings::log_size, 0.6 * share);
    walk(&GradientSettings::power, 0.25 * share);
    GradientSettings other = best;
    other.smoothness = Smoothness::smooth;
    if (best.smoothness != other.smoothness) gains(other);
  }
  return best;
}

}  // namespace

LinkStrategy gradient_strategy() {
  return [settings = GradientSettings()](const LinkRows& given, bool tune) mutable {
    const Scaling of_x(given.x, given.weights), of_y(given.y.leftCols(1), given.weights);
    LinkRows rows{of_x.apply(given.x), given.y / of_y.scale[0], given.weights, given.units};
    rows.y.col(0) = of_y.apply(given.y.leftCols(1));
    rows.y.rightCols(rows.x.cols()) *= of_x.scale.asDiagonal();
    if (tune) settings = likeliest_settings(rows);
    for (GradientSettings own = settings; own.log_ridge < 20; own.log_ridge += 2) {
      const JointFit fit = own.fit(rows);
      if (fit.deviance == HUGE_VAL) continue;
      const Vector scale = own.scale(rows).cwiseQuotient(of_x.scale);
      return LinkMember{
          fit.link(own.smoothness, scale.cwiseProduct(of_x.centre), of_y.centre[0], of_y.scale[0]),
          to_array(Matrix(scale.asDiagonal()))};
    }
    fail("The gradients are too large for double precision. Rescale X or y.");
  };
}

}  // namespace suffice
