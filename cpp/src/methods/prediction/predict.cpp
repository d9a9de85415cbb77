#include "base/sample.hpp"
#include "engines/row_blocks.hpp"
#include "suffice/link.hpp"

namespace suffice {
namespace {

// Calls body(first row, count, their scores, room for each) on blocks of rows.
template <class Body>
void for_scored_blocks(const MatrixView& scores, Index d, Index room, const Body& body) {
  if (scores.cols() != d)
    fail("The link takes ", counted(d, "score", "scores"), ", but there are ", scores.cols(), ".");
  for_row_blocks(scores.rows(), 1000 + 100 * room, [&](Index begin, Index end) {
    const Index count = end - begin;
    std::vector<double> values(count * (d + room));
    for (Index a = 0; a < d; ++a) {
      const Column column = scores.column(a);
      for (Index r = 0; r < count; ++r) values[r * d + a] = column[begin + r];
    }
    if (!all_finite(values.data(), count * d)) require_finite(scores, "The scores");
    body(begin, count, values.data(), values.data() + count * d);
  });
}

Array blank(Index rows, Index cols) { return {rows, cols, std::vector<double>(rows * cols)}; }

}  // namespace

Array predict(const FittedLink& link, const MatrixView& scores, const Context& context) {
  const ContextScope scope(context);
  Array result = blank(scores.rows(), link.outputs());
  for_scored_blocks(scores, link.dimension(), link.room(),
                    [&](Index first, Index count, const double* block, double* room) {
                      link.evaluate(block, count, &result.values[first * result.cols], room);
                    });
  return result;
}

Array predict(const Surface& surface, const MatrixView& scores, const Context& context) {
  return predict(FittedLink(surface), scores, context);
}

std::pair<Array, Array> predict_interval(const Regression& regression, const MatrixView& scores,
                                         double level, const Context& context,
                                         const MatrixView& offsets) {
  const ContextScope scope(context);
  if (offsets.cols() > 0 && (offsets.rows() != scores.rows() || offsets.cols() != 1))
    fail("offset needs one value for each of X's ", scores.rows(), " rows.");
  require_finite(offsets, "offset");
  const Index d = regression.mean.dimension(), q = regression.mean.outputs();
  Array lower = blank(scores.rows(), q), upper = lower;
  for_scored_blocks(scores, d, regression.room(),
                    [&](Index first, Index count, const double* block, double* room) {
                      for (Index i = first; i < first + count; ++i, block += d) {
                        regression.interval(block, level, &lower.values[i * q],
                                            &upper.values[i * q], room,
                                            offsets.cols() > 0 ? std::exp(offsets(i, 0)) : 1);
                      }
                    });
  return {std::move(lower), std::move(upper)};
}

Array predict_survival(const Survival& survival, const MatrixView& scores,
                       const std::vector<double>& times, const Context& context) {
  const ContextScope scope(context);
  require_finite(times, "times");
  const Array risks = predict(survival.risk, scores);
  Array curves = blank(scores.rows(), length(times));
  for_row_blocks(curves.rows, 100 * curves.cols, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i)
      survival.curve(risks(i, 0), times.data(), curves.cols,
                     curves.values.data() + i * curves.cols);
  });
  return curves;
}

}  // namespace suffice
