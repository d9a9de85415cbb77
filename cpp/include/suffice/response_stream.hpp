// The methods of responses.hpp from batches of rows, in memory that does not grow with them.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "suffice/moment_methods.hpp"

namespace suffice {

// The first three are those of VectorStrategy, and the next three those of the functions that give
// Cells.
enum class ResponseKind { projective, pooled, random_splits, kmeans, hypercube, censored, partial };

struct ResponseOptions {
  ResponseKind kind = ResponseKind::projective;
  MomentOptions method = {};
  Index n_projections = 100;
  std::uint64_t seed = 0;
};

// A categorical predictor: one number for each row, which is a position in `names` if there are
// any. Without values, all rows have one level.
struct Levels {
  MatrixView values = {};
  std::vector<std::string> names = {};
};

struct CellSummary;

// Keeps the moments of X in small cells of y, which are formed anew as batches arrive. An estimate
// treats each row as if it had its cell's mean y, so it equals the fit to all rows if y has few
// values, and is close to it otherwise. A call that throws leaves the stream as it was. Copies are
// cheap and independent.
class ResponseStream {
 public:
  explicit ResponseStream(ResponseOptions options);
  ResponseStream(ResponseOptions options, const StreamState& state);

  // Batches may come in any order, and may bring new levels and classes.
  void add(const Data& batch, const Levels& levels = {}, const Context& context = {});
  void merge(const ResponseStream& other, const Context& context = {});

  // Throws InsufficientData while the rows so far do not determine an estimate.
  Reduction result(const Context& context = {}) const;

  double rows() const;  // as in MomentStream

  const ResponseOptions& options() const { return options_; }
  // The kind and the method must be those so far, as in MomentStream.
  void set_options(ResponseOptions options);

  StreamState state() const;

 private:
  ResponseOptions options_;
  std::shared_ptr<const CellSummary> summary_;  // null before the first batch
};

}  // namespace suffice
