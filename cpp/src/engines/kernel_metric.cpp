#include "engines/kernel_metric.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "engines/quasi_newton.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

constexpr Index block_rows = 288;  // three matrices of this order fit in a second-level cache
constexpr Index most_blocks = 4;
constexpr Index enough_groups = 30;  // for the likelihood to use one row of each

// Priors, as terms of the deviance. They only keep the settings finite where the likelihood is
// flat: the log lengths have a standard deviation of 3 about their mean, and the rest one of 10.
constexpr double length_prior = 1.0 / 9, weak_prior = 1.0 / 100;

double spread_of(const Matrix& z) {
  const double spread = std::sqrt(z.squaredNorm() / static_cast<double>(z.rows()));
  return spread > 0 ? spread : 1;
}

// Equal blocks from the first of `order`.
std::vector<LinkRows> blocks_of(const LinkRows& rows, const std::vector<Index>& order) {
  const Index used = std::min(length(order), block_rows * most_blocks);
  const Index count = (used + block_rows - 1) / block_rows;
  std::vector<LinkRows> blocks;
  for (Index b = 0; b < count; ++b) {
    blocks.push_back(
        rows.take({order.begin() + b * used / count, order.begin() + (b + 1) * used / count}));
  }
  return blocks;
}

// The deviance as a function of the free settings: those of `freedom`, and then the log ridge.
class Deviance {
 public:
  Deviance(const std::vector<LinkRows>& blocks, const KernelMetric& start, Freedom freedom)
      : blocks_(blocks), start_(start), freedom_(freedom) {
    for (const LinkRows& block : blocks) {
      Matrix z = freedom == Freedom::map ? block.x : start.apply(block.x);
      if (inputs_.empty()) spread_ = spread_of(z);
      inputs_.push_back(freedom == Freedom::size ? squared_distances(z) : std::move(z));
    }
  }

  Vector origin() const {
    Vector point = Vector::Zero(1 + (freedom_ == Freedom::size ? 1 : start_.scale.size()));
    if (freedom_ == Freedom::map) {
      const Matrix map = start_.matrix();
      point.resize(map.size() + 1);
      point.head(map.size()) = map.reshaped<Eigen::RowMajor>();
    }
    point[point.size() - 1] = std::log(start_.ridge);
    return point;
  }

  KernelMetric metric(const Vector& point) const {
    KernelMetric metric = start_;
    const Index free = point.size() - 1;
    metric.ridge = std::exp(point[free]);
    if (freedom_ == Freedom::size) metric.scale *= std::exp(point[0]);
    if (freedom_ == Freedom::lengths) metric.scale.array() *= point.head(free).array().exp();
    if (freedom_ == Freedom::map) {
      metric.map = map_of(point);
      metric.scale.setOnes();
    }
    return metric;
  }

  double operator()(const Vector& point, Vector& gradient) const {
    Matrix parts(length(blocks_), point.size() + 1);
    parallel_for(parts.rows(), [&](Index b) { parts.row(b) = of_block(b, point); });
    gradient = parts.rightCols(point.size()).colwise().sum();
    return parts.col(0).sum() + prior(point, gradient);
  }

 private:
  Matrix map_of(const Vector& point) const {
    return Eigen::Map<const Matrix>(point.data(), blocks_[0].x.cols(), start_.scale.size());
  }

  // The value, and then the gradient.
  Vector of_block(Index b, const Vector& point) const {
    const Index free = point.size() - 1;
    const Matrix& input = inputs_[b];
    Vector result = Vector::Zero(free + 2);
    Matrix by_distance;
    const auto evaluate = [&](Matrix distances) {
      result[0] = kernel_deviance(std::move(distances), blocks_[b], start_.smoothness,
                                  std::exp(point[free]), by_distance, result[free + 1]);
      return std::isfinite(result[0]);
    };
    if (freedom_ == Freedom::size) {
      const double factor = std::exp(2 * point[0]);
      if (evaluate(factor * input)) result[1] = 2 * factor * by_distance.cwiseProduct(input).sum();
      return result;
    }
    const Matrix z = freedom_ == Freedom::map
                         ? product(input, map_of(point))
                         : Matrix(input * point.head(free).array().exp().matrix().asDiagonal());
    if (!evaluate(squared_distances(z))) return result;
    // by_z(i) = 4 sum over j of by_distance(i, j) (z_i - z_j)
    Matrix by_z = (4 * by_distance.rowwise().sum()).asDiagonal() * z;
    add_product(by_z, by_distance, z, -4);
    if (freedom_ == Freedom::map) {
      result.segment(1, free) = product(input.transpose(), by_z).reshaped<Eigen::RowMajor>();
    } else {
      result.segment(1, free) = by_z.cwiseProduct(z).colwise().sum();
    }
    return result;
  }

  double prior(const Vector& point, Vector& gradient) const {
    const Index free = point.size() - 1;
    gradient[free] += 2 * weak_prior * point[free];
    double value = weak_prior * point[free] * point[free];
    if (freedom_ == Freedom::map) return value;
    const double mean = point.head(free).mean(), size = mean + std::log(spread_);
    Vector gaps = point.head(free);
    if (freedom_ == Freedom::lengths) gaps.array() += start_.scale.array().log();
    gaps.array() -= gaps.mean();
    gradient.head(free).array() +=
        2 * length_prior * gaps.array() + 2 * weak_prior * size / static_cast<double>(free);
    return value + length_prior * gaps.squaredNorm() + weak_prior * size * size;
  }

  const std::vector<LinkRows>& blocks_;
  const KernelMetric start_;
  const Freedom freedom_;
  std::vector<Matrix> inputs_;  // for each block: squared distances, z or x, as freedom needs
  double spread_ = 1;
};

}  // namespace

KernelMetric KernelMetric::even(const Matrix& x, Matrix map, Smoothness smoothness) {
  const Index k = map.size() > 0 ? map.cols() : x.cols();
  KernelMetric metric{std::move(map), Vector::Ones(k), smoothness};
  // Of unit spread, the smoother kernels fall off more slowly and more quickly than the rough one.
  const double size = smoothness == Smoothness::smooth ? 1.5 : 0.5;
  metric.scale *= size / spread_of(metric.apply(x));
  return metric;
}

Matrix KernelMetric::apply(const Matrix& x) const {
  return map.size() > 0 ? product(x, matrix()) : Matrix(x * scale.asDiagonal());
}

LinkRows KernelMetric::apply(const LinkRows& rows) const {
  return {apply(rows.x), rows.y, rows.weights, rows.units};
}

Matrix KernelMetric::matrix() const {
  return map.size() > 0 ? Matrix(map * scale.asDiagonal()) : Matrix(scale.asDiagonal());
}

KernelMetric KernelMetric::within(const Matrix& axes) const {
  const Matrix scaled = scale.asDiagonal() * axes;
  return {map.size() > 0 ? product(map, scaled) : scaled, Vector::Ones(axes.cols()), smoothness,
          ridge};
}

KernelMetric KernelMetric::along_gradients(const Matrix& products, const Matrix& x) const {
  const double trace = products.trace();
  if (!(trace > 0)) return *this;
  KernelMetric next = within(jittered(products / trace, 1e-14).factor().transpose());
  const Matrix some = x.topRows(std::min<Index>(x.rows(), block_rows));
  next.scale *= spread_of(apply(some)) / spread_of(next.apply(some));
  return next;
}

// The restricted likelihood, with the variance profiled out:
//   (n - 1) log trace(y' P y) + log det A + log sum(u), where A = K + ridges.
// Its derivative by A is P - (n - 1) a a' / trace(y' P y).
double kernel_deviance(Matrix distances, const LinkRows& rows, Smoothness smoothness, double ridge,
                       Matrix& by_distance, double& by_log_ridge) {
  const Vector ridges = row_ridges(rows.weights, ridge);
  apply_kernel(smoothness, distances, &by_distance);
  distances.diagonal() += ridges;
  const PositiveDefinite factor(std::move(distances));
  if (!factor) return HUGE_VAL;
  double total = 0;
  Matrix by_entry = intercept_free_inverse(factor, &total);
  const Matrix y = rows.y.rowwise() - rows.y.row(0), a = product(by_entry, y);
  if (y.isZero(0)) {  // such a block says nothing of the kernel
    by_distance.setZero();
    return by_log_ridge = 0;
  }
  const double squares = a.cwiseProduct(y).sum(), freedom = static_cast<double>(rows.size() - 1);
  if (!(squares > 0 && total > 0)) return HUGE_VAL;
  add_product(by_entry, a, Matrix(a.transpose()), -freedom / squares);
  by_log_ridge = by_entry.diagonal().dot((ridges.array() - least_ridge).matrix());
  by_distance.array() *= -by_entry.array();
  by_distance.diagonal().setZero();
  return freedom * std::log(squares) + factor.log_determinant() + std::log(total);
}

KernelTuner::KernelTuner(const LinkRows& rows, std::uint64_t seed) {
  std::vector<Index> order(rows.size());
  std::iota(order.begin(), order.end(), 0);
  if (rows.size() > block_rows) Random(seed).shuffle(order.data(), rows.size());
  const std::vector<Index> firsts = first_of_each_unit(rows.units, order);
  independent_ = blocks_of(rows, length(firsts) >= enough_groups ? firsts : order);
  if (length(firsts) == rows.size()) return;
  // Small groups are kept whole. Large ones would fill a block, and are sampled.
  if (rows.size() * enough_groups <= length(firsts) * block_rows) {
    std::map<Index, Index> place;
    for (const Index row : firsts) place.emplace(rows.units[row], length(place));
    std::stable_sort(order.begin(), order.end(),
                     [&](Index a, Index b) { return place[rows.units[a]] < place[rows.units[b]]; });
  }
  grouped_ = blocks_of(rows, order);
}

Index KernelTuner::rows() const {
  Index count = 0;
  for (const LinkRows& block : independent_) count += block.size();
  return count;
}

double KernelTuner::tune(KernelMetric& metric, Freedom freedom, Index evaluations) const {
  // Near 0 the likelihood is flat in the log of the ridge, and could not bring it back.
  metric.ridge = std::max(metric.ridge, 100 * least_ridge);
  const Deviance deviance(independent_, metric, freedom);
  Vector point = deviance.origin();
  // A deviance that falls by less than this has gained a small fraction of a standard error.
  const double value = minimise(std::cref(deviance), point, {evaluations, 0.05, 3});
  metric = deviance.metric(point);
  return value;
}

// A column whose effect has no linear part looks idle while the ridge is large. Its length then
// grows until the likelihood no longer feels it, so a second search starts with the long ones
// shortened.
double KernelTuner::tune_lengths(KernelMetric& metric) const {
  const Index evaluations = independent_.size() == 1 ? 60 : 18;
  const double first = tune(metric, Freedom::lengths, evaluations);
  const bool noiseless = metric.smoothness != Smoothness::rough && metric.ridge < 1e-3;
  if (metric.scale.size() == 1 || (independent_.size() > 1 && !noiseless)) return first;
  KernelMetric again = metric;
  Vector sorted = metric.scale;
  std::sort(sorted.begin(), sorted.end());
  again.scale = metric.scale.cwiseMax(sorted[sorted.size() / 2]);
  again.ridge /= 10;
  const double second = tune(again, Freedom::lengths, evaluations);
  if (second < first) metric = std::move(again);
  return std::min(first, second);
}

double KernelTuner::leave_out_loss(const KernelMetric& metric) const {
  const std::vector<LinkRows>& blocks = grouped_.empty() ? independent_ : grouped_;
  Matrix sums(length(blocks), 2);
  parallel_for(sums.rows(), [&](Index b) {
    const Matrix residuals =
        leave_out_residuals(metric.apply(blocks[b]), metric.smoothness, metric.ridge);
    sums(b, 0) = blocks[b].weights.dot(residuals.rowwise().squaredNorm());
    sums(b, 1) = blocks[b].weights.sum();
  });
  return sums.col(0).sum() / sums.col(1).sum();
}

void KernelTuner::refine(KernelMetric& metric) const {
  double best = leave_out_loss(metric);
  const auto walk = [&](double ridge_factor, double size_factor) {
    for (int step = 0; step < 12; ++step) {
      KernelMetric next = metric;
      next.ridge *= ridge_factor;
      next.scale *= size_factor;
      const double loss = leave_out_loss(next);
      if (!(loss < 0.999 * best)) return step > 0;
      best = loss;
      metric = std::move(next);
    }
    return true;
  };
  if (!walk(4, 1)) walk(0.25, 1);
  if (grouped_.empty()) return;
  // Replicates can lead the likelihood to a ridge so small that the loss is flat around it.
  walk(std::max(1e-3 / metric.ridge, 4.0), 1);
  while (walk(1, 0.5) && walk(4, 1)) poll();
}

}  // namespace suffice
