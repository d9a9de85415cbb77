#include "base/sample.hpp"
#include "engines/row_blocks.hpp"
#include "suffice/surface.hpp"

namespace suffice {
namespace {

template <class Body>
void for_each_row(const Surface& surface, const MatrixView& scores, const Body& body) {
  const Index d = surface.dimension();
  if (scores.cols() != d) {
    fail("The surface takes ", counted(d, "score", "scores"), ", but there are ", scores.cols(),
         ".");
  }
  Column columns[most_surface_scores];
  for (Index a = 0; a < d; ++a) columns[a] = scores.column(a);
  for_row_blocks(scores.rows(), 100 * d, [&](Index begin, Index end) {
    double row[most_surface_scores];
    for (Index i = begin; i < end; ++i) {
      for (Index a = 0; a < d; ++a) {
        row[a] = columns[a][i];
        if (!std::isfinite(row[a])) require_finite(scores, "The scores");
      }
      body(i, row);
    }
  });
}

Array blank(Index rows, Index cols) { return {rows, cols, std::vector<double>(rows * cols)}; }

}  // namespace

Array predict(const Surface& surface, const MatrixView& scores, const Context& context) {
  const ContextScope scope(context);
  Array result = blank(scores.rows(), surface.outputs());
  for_each_row(surface, scores, [&](Index i, const double* row) {
    surface.evaluate(row, &result.values[i * result.cols]);
  });
  return result;
}

std::pair<Array, Array> predict_interval(const Regression& regression, const MatrixView& scores,
                                         double level, const Context& context) {
  const ContextScope scope(context);
  Array lower = blank(scores.rows(), regression.mean.outputs()), upper = lower;
  for_each_row(regression.mean, scores, [&](Index i, const double* row) {
    regression.interval(row, level, &lower.values[i * lower.cols], &upper.values[i * upper.cols]);
  });
  return {std::move(lower), std::move(upper)};
}

}  // namespace suffice
