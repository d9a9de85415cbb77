#include "suffice/scorer.hpp"

#include <algorithm>

#include "base/finite.hpp"
#include "base/message.hpp"
#include "scoring/projection.hpp"
#include "scoring/raw_rows.hpp"

namespace suffice {
namespace {

constexpr Index surface_cost = 1000;  // of one evaluation, in vector multiplications

template <class T>
void transform_row(const Projection& projection, const T* row, double* scores) {
  if (!row || !scores) fail("The pointer to the row or to its scores is null.");
  if (!projection.apply(row, 0, 1, scores)) fail_on_values({row, 1, projection.cols()}, "X");
}

// Calls visit(row, its scores, room for `width` doubles) for every row of x.
template <class Visit>
void for_each_row(const Projection& projection, const MatrixView& x, Index width,
                  const Executor& executor, Visit visit) {
  projection.for_ranges(x, surface_cost, executor, [&](Index begin, Index end) {
    RowBuffer scores(projection.count()), room(width);
    std::vector<double> panel;
    for (Index first = begin; first < end; first += scores.rows) {
      const Index rows = std::min(scores.rows, end - first);
      projection.apply(x, first, first + rows, scores.data(), panel);
      for (Index r = 0; r < rows; ++r)
        visit(first + r, scores.data() + r * projection.count(), room.data());
    }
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
  return model_->regression || model_->probabilities ? surface().outputs() : 0;
}

const Surface& Scorer::surface() const {
  if (model_->regression) return model_->regression->mean;
  if (model_->probabilities) return *model_->probabilities;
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
  const Surface& fitted = surface();
  const Index q = fitted.outputs();
  for_each_row(*projection_, x, q, executor, [&](Index row, const double* scores, double* room) {
    if (values.scalar == Scalar::float64 && values.data) {
      return fitted.evaluate(scores, static_cast<double*>(values.data) + row * q);
    }
    fitted.evaluate(scores, room);
    write(values, row * q, room, q);
  });
}

void Scorer::predict_interval(const MatrixView& x, double level, Output lower, Output upper,
                              const Executor& executor) const {
  if (numeric_) return predict_interval(table_of(x), level, lower, upper, executor);
  if (!model_->regression) fail("Only a saved ReducedRegressor has prediction intervals.");
  const Index q = n_outputs();
  for_each_row(*projection_, x, 2 * q, executor,
               [&](Index row, const double* scores, double* room) {
                 model_->regression->interval(scores, level, room, room + q);
                 write(lower, row * q, room, q);
                 write(upper, row * q, room + q, q);
               });
}

}  // namespace suffice
