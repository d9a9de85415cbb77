// Scoring raw rows: they are encoded a block at a time, and each block is scored as numbers.
#include <algorithm>

#include "base/message.hpp"
#include "scoring/raw_rows.hpp"

namespace suffice {
namespace {

Output from_row(Output out, Index row, Index width) {
  if (!out.data) return out;
  if (out.scalar == Scalar::float32) return static_cast<float*>(out.data) + row * width;
  return static_cast<double*>(out.data) + row * width;
}

}  // namespace

Table table_of(const MatrixView& x) {
  Table table{x.rows()};
  for (Index j = 0; j < x.cols(); ++j) table.columns.push_back({x.column(j)});
  return table;
}

Encoding identity_encoding(const Model& model) {
  Encoding encoding;
  for (Index j = 0; j < model.n_features(); ++j) {
    encoding.names.push_back(model.feature_names.empty() ? "x" + std::to_string(j)
                                                         : model.feature_names[j]);
    encoding.inputs.push_back({encoding.names.back()});
    encoding.outputs.push_back(j);
  }
  return encoding;
}

template <class Score>
void Scorer::for_each_block(const RawRows& x, const Executor& executor, Score score) const {
  const Encoder& encoder = this->encoder();
  const Scorer& numeric = numeric_ ? *numeric_ : *this;
  const Index width = encoder.n_outputs();
  if (!x.table) {
    const std::unique_ptr<double[]> row(new double[width]);
    if (x.fields) encoder.transform(*x.fields, row.get());
    if (x.named) encoder.transform(encoder.ordered(*x.named), row.get());
    return score(numeric, MatrixView(row.get(), 1, width), Index{0});
  }
  const Encoder::Reader reader(encoder, *x.table);
  const Index height = std::clamp<Index>(32768 / width, 1, 448);
  const auto work = [&](Index begin, Index end) {
    const std::unique_ptr<double[]> block(new double[std::min(height, end - begin) * width]);
    Index first = begin;
    do {  // with no rows too, so that a wrong request fails all the same
      const Index rows = std::min(height, end - first);
      reader.transform(first, first + rows, block.get());
      score(numeric, MatrixView(block.get(), rows, width), first);
    } while ((first += height) < end);
  };
  if (executor && x.table->rows >= 2 * height) return executor(x.table->rows, height, work);
  work(0, x.table->rows);
}

void Scorer::transform(const RawRows& x, Output scores, const Executor& executor) const {
  for_each_block(x, executor, [&](const Scorer& numeric, const MatrixView& block, Index first) {
    numeric.transform(block, from_row(scores, first, n_components()));
  });
}

void Scorer::predict(const RawRows& x, Output values, const Executor& executor) const {
  for_each_block(x, executor, [&](const Scorer& numeric, const MatrixView& block, Index first) {
    numeric.predict(block, from_row(values, first, n_outputs()));
  });
}

void Scorer::predict_interval(const RawRows& x, double level, Output lower, Output upper,
                              const Executor& executor) const {
  for_each_block(x, executor, [&](const Scorer& numeric, const MatrixView& block, Index first) {
    numeric.predict_interval(block, level, from_row(lower, first, n_outputs()),
                             from_row(upper, first, n_outputs()));
  });
}

void Scorer::predict_survival(const RawRows& x, const std::vector<double>& times, Output curves,
                              const Executor& executor) const {
  for_each_block(x, executor, [&](const Scorer& numeric, const MatrixView& block, Index first) {
    numeric.predict_survival(block, times, from_row(curves, first, length(times)));
  });
}

void Scorer::distance(const RawRows& x, Output distances, const Executor& executor) const {
  for_each_block(x, executor, [&](const Scorer& numeric, const MatrixView& block, Index first) {
    numeric.distance(block, from_row(distances, first, 1));
  });
}

}  // namespace suffice
