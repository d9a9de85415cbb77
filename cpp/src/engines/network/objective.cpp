#include "engines/network/objective.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/sample.hpp"
#include "linalg/scaling.hpp"

namespace suffice {
namespace {

float random_sign(Random& random) { return random.bits() >> 63 ? 1.f : -1.f; }

// Far enough for any real rate, and its square is still a float.
double bounded_rate(double log_rate) { return std::exp(std::clamp(log_rate, -30.0, 30.0)); }

void set_outputs(NetworkObjective& objective, Network::Output output, const Vector& baseline) {
  objective.output = output;
  objective.baseline = baseline.cast<float>();
  objective.centre = Vector::Zero(baseline.size());
  objective.scale = Vector::Ones(baseline.size());
}

// |f - y|^2 / 2, for y scaled so that its columns have a mean variance of 1. They are scaled
// `together`, or else each by its own spread.
class SquaredError : public NetworkObjective {
 public:
  SquaredError(const Matrix& y, const Vector& weights, bool together) {
    Scaling scaling(y, weights);
    if (together) scaling.scale.setConstant(1 / std::sqrt(static_cast<double>(y.cols())));
    targets_ = scaling.apply(y).cast<float>();
    set_outputs(*this, Network::Output::identity, Vector::Zero(y.cols()));
    centre = scaling.centre;
    scale = scaling.scale;
  }

  void differentiate(RawOutputs out) const override {
    for (Index i = 0; i < out.values.rows(); ++i) {
      for (Index j = 0; j < outputs(); ++j) out.values(i, j) -= targets_(out.rows[i], j);
    }
  }

  std::vector<double> losses(RawOutputs out, const std::vector<double>&) const override {
    differentiate(out);
    return to_std(out.values.rowwise().squaredNorm().cast<double>());
  }

 private:
  FloatMatrix targets_;
};

// -log softmax(f)[y]. Fits are compared by the Brier score, which one row cannot rule.
class Multinomial : public NetworkObjective {
 public:
  Multinomial(const Matrix& y, Index classes, const Vector& weights) : labels_(y.rows()) {
    // Half a row keeps a class without rows finite.
    Vector counts = Vector::Constant(classes, weights.mean() / 2);
    for (Index i = 0; i < y.rows(); ++i) {
      counts[labels_[i] = static_cast<Index>(y(i, 0))] += weights[i];
    }
    set_outputs(*this, Network::Output::softmax, (counts / counts.maxCoeff()).array().log());
  }

  void differentiate(RawOutputs out) const override {
    to_probabilities(out);
    for (Index i = 0; i < out.values.rows(); ++i) out.values(i, labels_[out.rows[i]]) -= 1;
  }

  std::vector<double> losses(RawOutputs out, const std::vector<double>&) const override {
    differentiate(out);
    return to_std(out.values.rowwise().squaredNorm().cast<double>());
  }

  // v = e - p sum(e), for e = +-sqrt(p), has the covariance diag(p) - p p'. The logits are halved,
  // since between well separated classes the curvature would rest on a handful of rows.
  void probe(RawOutputs out, Random& random) const override {
    out.values *= 0.5f;
    to_probabilities(out);
    Eigen::RowVectorXf signed_roots(outputs());
    for (Index i = 0; i < out.values.rows(); ++i) {
      auto row = out.values.row(i).head(outputs());
      for (Index j = 0; j < outputs(); ++j)
        signed_roots[j] = random_sign(random) * std::sqrt(row[j]);
      row = signed_roots - row * signed_roots.sum();
    }
  }

 private:
  void to_probabilities(RawOutputs& out) const {
    SUFFICE_DISPATCH(softmax_rows)
    (out.values.data(), out.values.outerStride(), out.values.rows(), outputs());
  }

  std::vector<Index> labels_;
};

// mu - y log mu, for mu = exp(f + offset), over the mean count. Fits are compared by the deviance.
class PoissonDeviance : public NetworkObjective {
 public:
  PoissonDeviance(const Matrix& y, const Vector& weights, const Vector& offset) {
    if (y.cols() != 1 || y.minCoeff() < 0 || y.maxCoeff() == 0) {
      fail("The Poisson loss needs one column of counts, none negative and not all 0.");
    }
    const double mean = weights.dot(y.col(0)) / weights.sum();
    const double top = offset.size() > 0 ? offset.maxCoeff() : 0;
    counts_ = y.col(0) / mean;
    offset_ = offset.size() > 0 ? Vector(offset.array() - top) : Vector(Vector::Zero(y.rows()));
    const double exposure = weights.dot(offset_.array().exp().matrix()) / weights.sum();
    offset_.array() -= std::log(exposure);
    set_outputs(*this, Network::Output::exponential, Vector::Zero(1));
    centre[0] = std::log(mean / exposure) - top;
  }

  void differentiate(RawOutputs out) const override {
    for (Index i = 0; i < out.values.rows(); ++i) {
      const Index row = out.rows[i];
      out.values(i, 0) =
          static_cast<float>(bounded_rate(out.values(i, 0) + offset_[row]) - counts_[row]);
    }
  }

  std::vector<double> losses(RawOutputs out, const std::vector<double>&) const override {
    std::vector<double> result(out.values.rows());
    for (Index i = 0; i < length(result); ++i) {
      const double y = counts_[out.rows[i]];
      const double mu = bounded_rate(out.values(i, 0) + offset_[out.rows[i]]);
      result[i] = 2 * (mu - y + (y > 0 ? y * std::log(y / mu) : 0));
    }
    return result;
  }

 private:
  Vector counts_, offset_;
};

// Cox's partial likelihood, with risk sets within the rows at hand and Breslow's rule for ties.
class PartialLikelihood : public NetworkObjective {
 public:
  explicit PartialLikelihood(const Matrix& y) : y_(y) {
    require_times_and_events(y);
    if (y.col(1).sum() == 0) fail<InsufficientData>("Every time in y is censored.");
    set_outputs(*this, Network::Output::identity, Vector::Zero(1));
  }

  // The gradient is H(t) exp(f) - event, for the cumulative baseline hazard H.
  void differentiate(RawOutputs out) const override {
    const Matrix terms = breslow(out, std::vector<double>(out.values.rows(), 1.0));
    for (Index i = 0; i < terms.rows(); ++i) {
      out.values(i, 0) = static_cast<float>(terms(i, 0) - y_(out.rows[i], 1));
    }
  }

  // The Poisson form of the likelihood, whose terms vary as the rows' own influence does.
  std::vector<double> losses(RawOutputs out, const std::vector<double>& weights) const override {
    const Matrix terms = breslow(out, weights);
    std::vector<double> result(terms.rows());
    for (Index i = 0; i < terms.rows(); ++i) {
      result[i] = terms(i, 0) - y_(out.rows[i], 1) * (1 + std::log(terms(i, 1)));
    }
    return result;
  }

 private:
  // For each row: H(t) exp(f), and exp(f) over the sum of that in its risk set.
  Matrix breslow(const RawOutputs& out, const std::vector<double>& weights) const {
    const Index count = out.values.rows();
    const auto time = [&](Index i) { return y_(out.rows[i], 0); };
    std::vector<Index> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](Index a, Index b) { return time(a) < time(b); });
    const double unit = std::accumulate(weights.begin(), weights.end(), 0.0) / double(count);
    Vector rates(count), at_risk = Vector::Zero(count + 1);
    for (Index k = count - 1; k >= 0; --k) {
      rates[k] = bounded_rate(out.values(order[k], 0));
      at_risk[k] = at_risk[k + 1] + weights[order[k]] / unit * rates[k];
    }
    Matrix terms(count, 2);
    double hazard = 0;
    for (Index first = 0, end = 0; first < count; first = end) {
      for (; end < count && time(order[end]) == time(order[first]); ++end) {
        hazard += weights[order[end]] / unit * y_(out.rows[order[end]], 1) / at_risk[first];
      }
      for (Index k = first; k < end; ++k) {
        terms.row(order[k]) << hazard * rates[k], rates[k] / at_risk[first];
      }
    }
    return terms;
  }

  Matrix y_;
};

}  // namespace

void NetworkObjective::probe(RawOutputs out, Random& random) const {
  for (Index i = 0; i < out.values.rows(); ++i) {
    for (float& value : out.values.row(i).head(outputs())) value = random_sign(random);
  }
}

std::unique_ptr<NetworkObjective> make_objective(NetworkLoss loss, const Matrix& y, Index classes,
                                                 const Vector& weights, const Vector& offset) {
  if (offset.size() > 0 && loss != NetworkLoss::poisson) fail("An offset needs the Poisson loss.");
  if (classes > 0) {
    if (loss == NetworkLoss::poisson || loss == NetworkLoss::cox) {
      fail("The Poisson and Cox losses need a numeric y, but it holds labels.");
    }
    return std::make_unique<Multinomial>(y, classes, weights);
  }
  if (loss == NetworkLoss::distribution) {
    const Array functions =
        loss_responses(y, MatrixView(weights.data(), weights.size()), false, true);
    return std::make_unique<SquaredError>(to_matrix(functions), weights, true);
  }
  if (loss == NetworkLoss::poisson) return std::make_unique<PoissonDeviance>(y, weights, offset);
  if (loss == NetworkLoss::cox) return std::make_unique<PartialLikelihood>(y);
  return std::make_unique<SquaredError>(y, weights, false);
}

}  // namespace suffice
