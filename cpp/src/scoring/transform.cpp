// Scoring on the library's threads: the one file here that is not part of suffice::scoring.
#include "base/parallel.hpp"
#include "scoring/projection.hpp"

namespace suffice {

Executor threads(Context context) {
  return [context](Index rows, Index grain, const std::function<void(Index, Index)>& work) {
    const ContextScope scope(context);
    const Partition tasks(rows, grain, rows > 1024 * grain ? rows / (16 * grain) : 64);
    parallel_for(tasks.size(), [&](Index task) { work(tasks[task].begin, tasks[task].end); });
  };
}

void transform(const MatrixView& x, const MatrixView& mean, const MatrixView& components,
               double* scores, const Context& context) {
  Projection(mean, components).transform(x, scores, threads(context));
}

Array predict(const LinearPredictor& predictor, const MatrixView& x, const Context& context) {
  Model model;
  model.linear = predictor;
  if (predictor.link == Link::logistic) model.classes = {false, true};
  const Scorer scorer(std::move(model));
  Array values{x.rows(), predictor.outputs()};
  values.values.resize(values.rows * values.cols);
  scorer.predict(x, values.values.data(), threads(context));
  return values;
}

Array transform(const MatrixView& x, const Reduction& reduction, const Context& context) {
  const Index d = reduction.components.rows;
  Array scores{x.rows(), d, std::vector<double>(x.rows() * d)};
  transform(x, reduction.mean, reduction.score_map(), scores.values.data(), context);
  return scores;
}

}  // namespace suffice
