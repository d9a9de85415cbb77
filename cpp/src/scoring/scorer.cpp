#include "suffice/scorer.hpp"

#include <algorithm>

#include "base/finite.hpp"
#include "base/message.hpp"
#include "scoring/projection.hpp"
#include "scoring/raw_rows.hpp"

namespace suffice {
namespace {

constexpr Index link_cost = 1000;  // of one evaluation, in vector multiplications

template <class T>
void transform_row(const Projection& projection, const T* row, double* scores) {
  if (!row || !scores) fail("The pointer to the row or to its scores is null.");
  if (!projection.apply(row, 0, 1, scores)) fail_on_values({row, 1, projection.cols()}, "X");
}

// Calls visit(first row, count, their scores, room for `width` doubles each) to cover x.
template <class Visit>
void for_scored_blocks(const Projection& projection, const MatrixView& x, Index width,
                       const Executor& executor, Visit visit) {
  projection.for_ranges(x, link_cost, executor, [&](Index begin, Index end) {
    RowBuffer buffer(projection.count() + width);
    std::vector<double> panel;
    for (Index first = begin; first < end; first += buffer.rows) {
      const Index rows = std::min(buffer.rows, end - first);
      projection.apply(x, first, first + rows, buffer.data(), panel);
      visit(first, rows, buffer.data(), buffer.data() + rows * projection.count());
    }
  });
}

// The same a row at a time: visit(row, its scores, room).
template <class Visit>
void for_each_row(const Projection& projection, const MatrixView& x, Index width,
                  const Executor& executor, Visit visit) {
  for_scored_blocks(projection, x, width, executor,
                    [&](Index first, Index rows, const double* scores, double* room) {
                      for (Index r = 0; r < rows; ++r)
                        visit(first + r, scores + r * projection.count(), room);
                    });
}

}  // namespace

Scorer::Scorer(Model model) {
  if (model.n_features() == 0) fail("This model holds no reduction, so it cannot be scored.");
  model.validate();
  model.stream.reset();
  if (model.linear)
    linear_ = std::make_shared<const Projection>(model.linear->centre, model.linear->coefficients);
  if (!model.reduction.mean.empty())
    projection_ =
        std::make_shared<const Projection>(model.reduction.mean, model.reduction.score_map());
  model_ = std::make_shared<const Model>(std::move(model));
  encoder_ = std::make_shared<const Encoder>(model_->encoding ? *model_->encoding
                                                              : identity_encoding(*model_));
  if (model_->encoding) numeric_ = std::make_shared<const Scorer>(*this);
}

Index Scorer::n_outputs() const {
  if (model_->linear) return model_->linear->outputs();
  return model_->link() ? link().outputs() : 0;
}

const FittedLink& Scorer::link() const {
  if (model_->link()) return *model_->link();
  fail("This model only transforms. To predict, save a ReducedRegressor or ReducedClassifier.");
}

const Projection& Scorer::projection() const {
  if (!projection_) fail("This model only predicts: it holds no reduction of X.");
  return *projection_;
}

void Scorer::transform(const double* row, double* scores) const {
  if (numeric_) return transform(MatrixView(row, 1, n_features()), scores);
  transform_row(projection(), row, scores);
}

void Scorer::transform(const float* row, double* scores) const {
  if (numeric_) return transform(MatrixView(row, 1, n_features()), scores);
  transform_row(projection(), row, scores);
}

void Scorer::transform(const MatrixView& x, Output scores, const Executor& executor) const {
  if (numeric_) return transform(table_of(x), scores, executor);
  projection().transform(x, scores, executor);
}

void Scorer::predict(const MatrixView& x, Output values, const Executor& executor) const {
  if (numeric_) return predict(table_of(x), values, executor);
  if (model_->linear) {
    const LinearPredictor& linear = *model_->linear;
    const Index width = linear.outputs();
    return for_each_row(*linear_, x, std::max(width, length(linear.intercepts)), executor,
                        [&](Index row, const double* scores, double* room) {
                          linear.evaluate(scores, room);
                          write(values, row * width, room, width);
                        });
  }
  const FittedLink& fitted = link();
  const Index q = fitted.outputs();
  for_scored_blocks(*projection_, x, q + fitted.room(), executor,
                    [&](Index first, Index rows, const double* scores, double* room) {
                      fitted.evaluate(scores, rows, room, room + rows * q);
                      write(values, first * q, room, rows * q);
                    });
}

void Scorer::predict_interval(const MatrixView& x, double level, Output lower, Output upper,
                              const Executor& executor) const {
  if (numeric_) return predict_interval(table_of(x), level, lower, upper, executor);
  if (!model_->regression) fail("Only a saved ReducedRegressor has prediction intervals.");
  const Index q = n_outputs();
  for_each_row(*projection_, x, 2 * q + model_->regression->room(), executor,
               [&](Index row, const double* scores, double* room) {
                 model_->regression->interval(scores, level, room, room + q, room + 2 * q);
                 write(lower, row * q, room, q);
                 write(upper, row * q, room + q, q);
               });
}

void Scorer::predict_survival(const MatrixView& x, const std::vector<double>& times, Output curves,
                              const Executor& executor) const {
  if (numeric_) return predict_survival(table_of(x), times, curves, executor);
  if (!model_->survival) fail("Only a saved ReducedSurvival has survival curves.");
  require_finite(times, "times");
  const Survival& survival = *model_->survival;
  const Index count = length(times);
  for_each_row(*projection_, x, count + survival.risk.room(), executor,
               [&](Index row, const double* scores, double* room) {
                 double risk = 0;
                 survival.risk.evaluate(scores, 1, &risk, room);
                 survival.curve(risk, times.data(), count, room);
                 write(curves, row * count, room, count);
               });
}

void Scorer::distance(const MatrixView& x, Output distances, const Executor& executor) const {
  if (numeric_) return distance(table_of(x), distances, executor);
  if (!model_->region)
    fail("This model holds nothing about the training X, so it has no distance.");
  projection().for_ranges(x, link_cost, executor, [&](Index begin, Index end) {
    std::vector<double> values(end - begin + 1);
    model_->region->distances(x, begin, end, values.data());
    write(distances, begin, values.data(), end - begin);
  });
}

}  // namespace suffice
