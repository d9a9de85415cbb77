#include "methods/inverse/dimension_rule.hpp"

namespace suffice {
namespace {

// Refers statistic / mean to a scaled chi-square of that variance, by Wilson and Hilferty's cube
// root. The critical value is 1.75 at n = 300 and 2.7 at a million.
bool significant(double ratio, double variance, double size) {
  const double score = (std::cbrt(ratio) - 1 + variance / 9) / std::sqrt(variance / 9);
  return score > std::max(1.7, std::sqrt(0.535 * std::log(size)));
}

// Overwrites a symmetric B by (I - vv') B (I - vv').
void deflate(Matrix& block, const Vector& v) {
  Vector side = block * v;
  side -= 0.5 * side.dot(v) * v;
  block -= side.lazyProduct(v.transpose()) + v.lazyProduct(side.transpose());
}

// The covariance of what is left of z as leading eigenvectors are taken out.
class Remainder {
 public:
  Remainder(const Standardized& z, const Spectrum& spectrum)
      : spectrum_(spectrum), rank_(z.whitening.rank()) {
    if (z.whitening.shrinkage() > 0) covariance_ = z.covariance();
  }

  Spread spread() const {
    if (covariance_.size() > 0) return {covariance_.trace(), covariance_.squaredNorm()};
    return {static_cast<double>(rank_ - taken_), static_cast<double>(rank_ - taken_)};
  }

  bool empty() const { return spread().trace < 1e-8; }

  Vector take() {
    if (taken_ == vectors_.rows()) vectors_ = spectrum_.vectors(std::min(rank_, 4 * taken_ + 2));
    const Vector direction = vectors_.row(taken_++);
    if (covariance_.size() > 0) deflate(covariance_, direction);
    return direction;
  }

 private:
  const Spectrum& spectrum_;
  const Index rank_;
  Index taken_ = 0;
  Matrix covariance_, vectors_;
};

}  // namespace

// Li's (1991) test, with the exact mean and variance that its statistic, Pillai's trace, has for
// normal X.
Index first_order_dimension(const Standardized& z, const Matrix& evidence, Index freedom) {
  const Spectrum spectrum = Spectrum::of_factor(evidence);
  const Vector& values = spectrum.values();
  const double size = z.moments.mass.size();
  Remainder remainder(z, spectrum);
  Index k = 0;
  for (; k < freedom && !remainder.empty(); ++k, remainder.take()) {
    const Spread spread = remainder.spread();
    const double contrasts = static_cast<double>(freedom - k);
    const double rows = std::max(size - 1 - static_cast<double>(k), 2.0);
    const double directions = spread.trace * spread.trace / spread.squares;
    const double finite =
        std::max(1 - directions / rows, 0.05) * std::max(1 - contrasts / rows, 0.05);
    const double ratio = values.tail(values.size() - k).sum() * rows / (contrasts * spread.trace);
    if (!significant(ratio, 2 * finite / (contrasts * directions), size)) break;
  }
  return k;
}

Index second_order_dimension(const Standardized& z, Estimate& estimate, const Contrast& contrast,
                             NoiseProbe* probe, Inflation recorded) {
  const double size = z.moments.mass.size();
  std::vector<Matrix>& blocks = estimate.second_order;
  const Partition tasks(length(blocks), 100'000 / blocks[0].size());
  Remainder remainder(z, estimate.spectrum);
  Vector squares(blocks.size()), direction;
  Index k = 0;
  for (; !remainder.empty(); ++k) {
    parallel_for(tasks.size(), [&](Index task) {
      for (Index b = tasks[task].begin; b < tasks[task].end; ++b) {
        if (k > 0) deflate(blocks[b], direction);
        squares(b) = blocks[b].squaredNorm();
      }
    });
    const Spread spread = remainder.spread();
    const Inflation inflation = probe ? probe->inflation(spread) : recorded;
    const double ratio =
        (size - 1) * squares.sum() / (inflation.mean * normal_mean(contrast, spread));
    const double variance = inflation.variance * normal_relative_variance(contrast, spread);
    if (!significant(ratio, variance + inflation.error, size)) break;
    direction = remainder.take();
    if (probe) probe->remove(direction);
  }
  return k;
}

}  // namespace suffice
