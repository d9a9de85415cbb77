#include "methods/wide/tails.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace suffice {
namespace {

constexpr int bins = 24;
constexpr Index most_residuals = 4;

bool far_from_normal(const Histogram& law) {
  return std::abs(law.skewness) > 0.4 || law.kurtosis > 0.8;
}

// The distribution tilted by exp(tilt x).
struct Tilted {
  Tilted(const Histogram& law, double tilt) {
    const double most = tilt * (tilt > 0 ? law.means.back() : law.means.front());
    double total = 0;
    for (Index b = 0; b < length(law.means); ++b) {
      const double share = law.shares[b] * std::exp(tilt * law.means[b] - most);
      total += share;
      mean += share * law.means[b];
      variance += share * law.means[b] * law.means[b];
    }
    mean /= total;
    variance = variance / total - mean * mean;
    divergence = tilt * mean - most - std::log(total);
  }

  double mean = 0, variance = 0, divergence = 0;
};

// A saddlepoint approximation to the permutation law of the covariance, on one side of 0: tilt each
// row's response by its value in the column, keeping their mean at 0, until the likelihood ratio
// reaches the threshold. Returns the chi-square statistic there, over that likelihood ratio.
double inflation(const Histogram& column, const Histogram& response, double side, double threshold,
                 double size) {
  const double root = std::sqrt(threshold / size);
  const double by_cumulants = side * root * column.skewness * response.skewness / 3 +
                              root * root * column.kurtosis * response.kurtosis / 12;
  if (by_cumulants < 0.06) return 1;
  const double variances = Tilted(column, 0).variance * Tilted(response, 0).variance;
  double intercept = 0, slope = side * root / 2, ratio = 1;
  for (int step = 0; step < 10; ++step) {
    double mean = 0, variance = 0, covariance = 0, deviance = 0;
    for (Index b = 0; b < length(column.means); ++b) {
      const Tilted tilted(response, intercept + slope * column.means[b]);
      mean += column.shares[b] * tilted.mean;
      variance += column.shares[b] * tilted.variance;
      covariance += column.shares[b] * tilted.mean * column.means[b];
      deviance += 2 * column.shares[b] * tilted.divergence;
    }
    deviance -= 2 * intercept * mean;
    if (!(deviance > 0 && variance > 0)) break;
    ratio = covariance * covariance / variances / deviance;
    intercept -= std::clamp(mean / variance, -0.5, 0.5);
    slope *= std::clamp(std::pow(root * root / deviance, 0.35), 0.5, 1.5);
  }
  return ratio;
}

}  // namespace

Histogram::Histogram(const Vector& values, const Vector& roots) {
  const double norm = values.norm();
  if (!(norm > 0)) return;
  Vector plain(values.size());
  for (Index i = 0; i < plain.size(); ++i)
    plain[i] = roots[i] > 0 ? values[i] / norm / roots[i] : 0;
  const double least = plain.minCoeff(), width = (plain.maxCoeff() - least) / (bins - 0.5);
  std::array<double, bins> weights{}, sums{};
  kurtosis = -3;
  for (Index i = 0; width > 0 && i < plain.size(); ++i) {
    const double weight = roots[i] * roots[i], value = plain[i];
    const auto bin = static_cast<std::size_t>((value - least) / width);
    weights[bin] += weight;
    sums[bin] += weight * value;
    skewness += weight * value * value * value;
    kurtosis += weight * value * value * value * value;
  }
  for (std::size_t bin = 0; bin < bins; ++bin) {
    if (weights[bin] > 0) shares.push_back(weights[bin]), means.push_back(sums[bin] / weights[bin]);
  }
  kurtosis = std::max(kurtosis, 0.0);
}

Tails::Tails(const Scores& scores, const Vector& roots, double size) : size_(size), roots_(roots) {
  if (scores.ordered || scores.values.cols() == 1) {
    score_ = scores.values.col(0);
    response_ = {score_, roots};
    return;
  }
  // In a class of share s, the squares of orthonormal scores sum to 1 / s - 1.
  double odds = 1;
  for (Index i = 0; i < roots.size(); ++i) {
    if (roots[i] > 0)
      odds = std::max(odds, scores.values.row(i).squaredNorm() / (roots[i] * roots[i]));
  }
  Vector values(2), shares(2);
  values << -std::sqrt(1 / (1 + odds)), std::sqrt(odds / (1 + odds));
  shares << values[1], -values[0];
  response_ = {values, shares};
}

void Tails::set_residuals(const Matrix& residuals) {
  residuals_.clear();
  for (Index k = 0; k < std::min<Index>(residuals.cols(), most_residuals); ++k) {
    Histogram law(residuals.col(k), roots_);
    if (far_from_normal(law)) residuals_.push_back(std::move(law));
  }
}

bool Tails::matter() const { return far_from_normal(response_) || !residuals_.empty(); }

double Tails::surcharge(const Vector& column, double threshold) const {
  const Histogram law(column, roots_);
  const double side = std::copysign(1.0, score_.size() > 0 ? score_.dot(column) : law.skewness);
  double ratio = std::max(1.0, inflation(law, response_, side, threshold, size_));
  for (const Histogram& residual : residuals_) {
    for (const double sign : {1.0, -1.0}) {
      ratio = std::max(ratio, inflation(law, residual, sign, threshold, size_));
    }
  }
  return (ratio - 1) * threshold;
}

}  // namespace suffice
