#include "engines/network/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engines/network/pass.hpp"

namespace suffice {
namespace {

constexpr double first_memory = 0.9, second_memory = 0.98;  // Adam's betas
constexpr double warm_up_steps = 20;
constexpr Index mask_offsets = 4096;

}  // namespace

NetworkTrainer::NetworkTrainer(NetworkWeights start, const NetworkObjective& objective,
                               const WeightedRows& rows, const TrainingSettings& settings,
                               Index batch, Random random)
    : weights_(std::move(start)),
      objective_(&objective),
      rows_(&rows),
      settings_(settings),
      batch_(batch),
      random_(random),
      first_(FloatVector::Zero(weights_.values.size())),
      second_(first_),
      average_(weights_.values) {
  if (settings.dropout == 0) return;
  // Each batch reads its masks from a random place in one long draw.
  masks_.resize(batch * weights_.shape.width + mask_offsets);
  const auto kept = static_cast<float>(1 / (1 - settings.dropout));
  for (float& mask : masks_) mask = random_.uniform() < settings.dropout ? 0 : kept;
}

// An epoch draws rows in proportion to their weights, by systematic sampling, and shuffles them.
// So the loss needs no weights, and equal weights give each row once.
const Index* NetworkTrainer::next_batch() {
  if (taken_ + batch_ > length(order_)) {
    const Index n = length(rows_->rows), draws = n * ((batch_ + n - 1) / n);
    const std::vector<double>& weights = rows_->weights;
    const double gap = std::accumulate(weights.begin(), weights.end(), 0.0) / double(draws);
    order_.resize(draws);
    double ahead = weights[0] - gap * random_.uniform();
    for (Index k = 0, i = 0; k < draws; ++k, ahead -= gap) {
      while (ahead <= 0 && i + 1 < n) ahead += weights[++i];
      order_[k] = rows_->rows[i];
    }
    random_.shuffle(order_.data(), draws);
    taken_ = 0;
  }
  taken_ += batch_;
  return &order_[taken_ - batch_];
}

void NetworkTrainer::update(const FloatVector& gradient, double share) {
  const auto t = static_cast<double>(++steps_);
  const double rate = settings_.rate * share * std::min(1.0, t / warm_up_steps);
  // These gains make the moments unbiased from the first step.
  const auto first_gain = static_cast<float>((1 - first_memory) / (1 - std::pow(first_memory, t)));
  const auto second_gain =
      static_cast<float>((1 - second_memory) / (1 - std::pow(second_memory, t)));
  // The average reaches back over about the last sixth of the steps.
  const auto average_gain = static_cast<float>(6 / (t + 5));
  const auto step = [&](Index at, Index count, double speed) {
    SUFFICE_DISPATCH(adam_step)
    ({count, gradient.data() + at, weights_.values.data() + at, first_.data() + at,
      second_.data() + at, average_.data() + at, static_cast<float>(rate * speed),
      static_cast<float>(1 - rate * settings_.decay), first_gain, second_gain, average_gain});
  };
  // A sum of many terms moves further in a step, so its weights take shorter ones.
  const auto slowed = [](double terms, double few) {
    return std::sqrt(few / std::max(few, terms));
  };
  const NetworkShape& shape = weights_.shape;
  const WeightBlock &basis = weights_.basis, &rises = weights_.rises,
                    &last = weights_.layers.back();
  const double basis_speed = slowed(shape.gains.squaredNorm(), 32), curve_speed = 3;
  step(basis.begin, basis.size(), basis_speed);
  step(rises.begin, rises.size(), curve_speed);
  const Index linear = last.begin + shape.width * last.cols;
  step(weights_.layers[0].begin, linear - weights_.layers[0].begin,
       slowed(double(shape.width), 64));
  step(linear, weights_.values.size() - linear, slowed(double(shape.features()), 64));
  if (settings_.lasso == 0) return;

  // Adam divides a gradient by its spread in a batch, so its standard error over all rows becomes
  // sqrt(batch / rows).
  const double error = std::sqrt(std::min(1.0, double(batch_) / double(rows_->rows.size())));
  const auto threshold = [&](double speed, Index group) {
    return static_cast<float>(rate * speed * settings_.lasso * error * std::sqrt(double(group)));
  };
  SUFFICE_DISPATCH(shrink_rows)
  (basis.in(weights_.values).data(), basis.rows, basis.cols, threshold(basis_speed, shape.scores));
  const float least = threshold(curve_speed, rises.cols);
  for (Index k = 0; k < rises.rows; ++k) {
    Eigen::Map<Eigen::Vector4f> rise(weights_.values.data() + rises.begin + k * rises.cols);
    rise *= std::max(0.f, 1 - least / (rise.norm() + 1e-15f));
  }
}

void NetworkTrainer::run(Index steps, double from, double to) {
  NetworkPass pass(weights_, objective_->baseline, batch_);
  FloatVector gradient = FloatVector::Zero(weights_.values.size());
  std::vector<const float*> masks(masks_.size() > 0 ? weights_.shape.depth : 0);
  for (Index s = 0; s < steps; ++s) {
    poll();
    for (const float*& mask : masks) mask = masks_.data() + random_.below(mask_offsets);
    objective_->differentiate(
        pass.forward(next_batch(), batch_, masks.empty() ? nullptr : masks.data()));
    pass.backward(&gradient);
    update(gradient,
           from + (to - from) * (static_cast<double>(s) + 0.5) / static_cast<double>(steps));
  }
}

NetworkWeights NetworkTrainer::averaged() const {
  NetworkWeights result = weights_;
  result.values = average_;
  return result;
}

}  // namespace suffice
