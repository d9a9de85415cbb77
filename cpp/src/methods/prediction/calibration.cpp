#include "methods/prediction/calibration.hpp"

#include <cmath>

#include "engines/link_member.hpp"
#include "engines/quasi_newton.hpp"

namespace suffice {
namespace {

constexpr Index most_values = 200'000;  // they settle three numbers

// The point is (log gain, b, log softness), and biases = b log(shares). Its prior is normal about
// `centre`, which leaves estimated probabilities much as they are.
const Eigen::Vector3d centre(0, 0, -3), spread(1, 1, 2);

// Of one row, with its gradient added to `gradient`.
double log_loss(const Eigen::ArrayXd& values, Index label, bool shares, const Vector& point,
                const Eigen::ArrayXd& log_shares, const Eigen::ArrayXd& doubt,
                Eigen::Vector3d& gradient) {
  const double gain = std::exp(point[0]);
  Eigen::ArrayXd inputs = values, by_softness;
  if (shares) {
    const Eigen::ArrayXd u = values * std::exp(-point[2]), root = (u.square() + 1).sqrt();
    inputs = u.sign() * (u.abs() + root).log();
    by_softness = -gain * u / root;
  }
  Eigen::ArrayXd p = gain * inputs + point[1] * log_shares;
  p = (p - p.maxCoeff()).max(-300).exp();
  p /= p.sum();
  // The label's probability is p . kept, and its derivative by the logits is p (kept - that).
  Eigen::ArrayXd kept = doubt / static_cast<double>(p.size());
  kept[label] += 1 - doubt[label];
  const double probability = (p * kept).sum();
  p *= 1 - kept / probability;
  gradient << gain * (p * inputs).sum(), (p * log_shares).sum(),
      shares ? (p * by_softness).sum() : 0;
  return -std::log(probability);
}

}  // namespace

void calibrate(LinkMember& member, const Matrix& values, const LinkRows& rows,
               const LinkProblem& problem) {
  const Index q = problem.outputs, n = rows.size();
  const Index step = n / std::max<Index>(most_values / q, 500) + 1;
  const bool shares = member.transform == OutputTransform::shares;
  const Eigen::ArrayXd doubt = Eigen::Map<const Vector>(problem.doubt.data(), q);
  const Eigen::ArrayXd log_shares = problem.shares.array().max(1e-12).log();
  // Weights in rows, so that the prior counts for as much as it should.
  const double unit =
      problem.units.frequencies() || n == 0 ? 1 : rows.weights.sum() / rows.weights.squaredNorm();
  const auto objective = [&](const Vector& point, Vector& gradient) {
    const Eigen::Vector3d gaps = (point - centre).cwiseQuotient(spread);
    double value = gaps.squaredNorm() / 2;
    gradient = gaps.cwiseQuotient(spread);
    for (Index i = 0; i < n; i += step) {
      Eigen::Vector3d own;
      const double weight = unit * rows.weights[i];
      value += weight * log_loss(values.row(i), static_cast<Index>(rows.y(i, 0)), shares, point,
                                 log_shares, doubt, own);
      gradient += weight * own;
    }
    return value;
  };
  Vector point = centre;
  minimise(objective, point, {25, 0.02, 1});
  member.gain = std::exp(point[0]);
  member.biases = to_std(point[1] * log_shares);
  member.softness = shares ? std::exp(point[2]) : 1;
}

Matrix probabilities(const LinkMember& member, Matrix values, const LinkProblem& problem) {
  for (Index i = 0; i < values.rows(); ++i) {
    apply_transform(member, &values(i, 0), values.cols());
    apply_doubt(problem.doubt, &values(i, 0));
  }
  return values;
}

}  // namespace suffice
