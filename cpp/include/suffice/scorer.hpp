// Scoring new rows. This header, with the target suffice::scoring, needs no OpenMP.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "suffice/encoder.hpp"
#include "suffice/errors.hpp"
#include "suffice/model.hpp"

namespace suffice {

// Where results go: contiguous rows of floats or doubles. They are computed in double precision.
struct Output {
  Output(double* values) : data(values), scalar(Scalar::float64) {}
  Output(float* values) : data(values), scalar(Scalar::float32) {}

  void* data;
  Scalar scalar;
};

// Calls work(begin, end) for ranges that cover [0, rows) once, in any order and on any threads, and
// passes on an exception. `grain` rows are about the least that is worth a thread.
using Executor =
    std::function<void(Index rows, Index grain, const std::function<void(Index, Index)>& work)>;

// An executor on the library's own threads. It is in suffice::suffice, not suffice::scoring.
Executor threads(Context context = {});

// One raw row, by position or by name, or a table of them. It refers to what it is given.
struct RawRows {
  RawRows(const Fields& row) : fields(&row) {}
  RawRows(const NamedFields& row) : named(&row) {}
  RawRows(const Table& rows) : table(&rows) {}

  const Fields* fields = nullptr;
  const NamedFields* named = nullptr;
  const Table* table = nullptr;
};

class Projection;

// Immutable, so any number of threads may share one; copies are cheap. A row's results have the
// same bits alone and in any batch. Rows that are contiguous in memory are scored without
// allocating, and other layouts with one small buffer per range. A value that is not finite throws
// InvalidArgument, and the output may then be partly written. Without an executor, a call uses only
// the calling thread.
//
// A model with an encoding applies it to every form of row, numbers too, in small buffers.
class Scorer {
 public:
  explicit Scorer(Model model);
  explicit Scorer(const std::filesystem::path& path) : Scorer(load(path)) {}

  const Model& model() const { return *model_; }
  const Encoder& encoder() const { return *encoder_; }  // the identity, if the model has none
  Index n_features() const { return encoder_->n_inputs(); }
  Index n_components() const { return model_->reduction.components.rows; }
  Index n_outputs() const;  // responses or classes; 0 without a predictor

  // One row of n_features() values, to n_components() scores.
  void transform(const double* row, double* scores) const;
  void transform(const float* row, double* scores) const;

  void transform(const MatrixView& x, Output scores, const Executor& executor = {}) const;

  // n_outputs() values for each row: the mean of y, the probability of each class, or the risk.
  void predict(const MatrixView& x, Output values, const Executor& executor = {}) const;
  template <class T>
  void predict(const T* row, double* values) const {
    predict(MatrixView(row, 1, n_features()), values);
  }

  void predict_interval(const MatrixView& x, double level, Output lower, Output upper,
                        const Executor& executor = {}) const;

  // A value for each row and time: the probability of no event up to and including it.
  void predict_survival(const MatrixView& x, const std::vector<double>& times, Output curves,
                        const Executor& executor = {}) const;

  // For each row, how far it lies from the training rows. See TrainingRegion. It allocates.
  void distance(const MatrixView& x, Output distances, const Executor& executor = {}) const;

  // The same for fields of numbers and text.
  void transform(const RawRows& x, Output scores, const Executor& executor = {}) const;
  void predict(const RawRows& x, Output values, const Executor& executor = {}) const;
  void predict_interval(const RawRows& x, double level, Output lower, Output upper,
                        const Executor& executor = {}) const;
  void predict_survival(const RawRows& x, const std::vector<double>& times, Output curves,
                        const Executor& executor = {}) const;
  void distance(const RawRows& x, Output distances, const Executor& executor = {}) const;

 private:
  // Calls score(a scorer of numbers, some encoded rows, the first one's position) to cover x.
  template <class Score>
  void for_each_block(const RawRows& x, const Executor& executor, Score score) const;
  const FittedLink& link() const;
  const Projection& projection() const;

  std::shared_ptr<const Model> model_;
  std::shared_ptr<const Projection> projection_, linear_;  // null where the model has no such part
  std::shared_ptr<const Encoder> encoder_;
  std::shared_ptr<const Scorer> numeric_;  // takes encoded rows; null without an encoding
};

}  // namespace suffice
