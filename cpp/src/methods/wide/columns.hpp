// A wide X, dense or sparse, as an operator: Z = diag(roots) (X - mean) / scale is never formed.
//
// `roots` holds the square root of each row's share of the weight. Every vector over the rows in
// this folder carries that factor, so plain inner products are weighted means, and Z'Z is the
// correlation matrix.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "base/sample.hpp"
#include "linalg/matrix.hpp"
#include "simd/columns.hpp"
#include "suffice/wide.hpp"

namespace suffice {

// Checks the shapes, y, the weights and the structure of a sparse X. The sample's x has only the
// shape of a sparse X. Throws InsufficientData for a single row.
Sample wide_sample(const WideData& data, const std::string& method);

Vector root_shares(const Sample& sample);

// Plain values, for a method that takes weights. A row of weight 0 gets 0.
Matrix without_roots(Matrix values, const Vector& roots);

// A block of a dense X less the origin, with each row times its root.
struct Tile {
  Range rows, cols;
  simd::Panel panel;
};

struct Tiling {
  const Index* order = nullptr;  // the r-th row read is order[r]
  bool whole_columns = false;    // each tile has all the rows
  bool weighted = true;          // rows are multiplied by their roots
};

class Columns {
 public:
  // Reads nothing yet: one form of measure() must come next.
  Columns(const WideData& data, const Sample& sample, bool standardise = true);

  // Finds the means and scales, and checks the values. The same pass gives cross(responses), for
  // centred responses, or shows each tile to `visit`, a column's tiles in order.
  Matrix measure(const Matrix& responses);
  void measure(const Index* order, const std::function<void(const Tile&)>& visit);

  Index rows() const { return roots_.size(); }
  Index cols() const { return origin_.size(); }
  Index varying() const { return varying_; }
  const Vector& roots() const { return roots_; }
  const Vector& mean() const { return mean_; }
  // What a centred column is multiplied by in Z: 0 if it is constant.
  const Vector& factors() const { return factors_; }
  const SparseView* sparse() const { return sparse_; }

  Matrix cross(const Matrix& values) const;        // Z' values
  Matrix times(const Matrix& coefficients) const;  // Z coefficients
  Matrix of_rows() const;                          // Z Z', for a dense X
  // Z Z' values, reading X once if it can. `halfway`, if given, receives values' Z.
  Matrix there_and_back(const Matrix& values, Matrix* halfway = nullptr) const;
  void read(const std::vector<Index>& columns, MatrixRef into) const;

  // Calls make_visitor() once for each task, and shows it that task's tiles.
  void for_each_tile(const Tiling& tiling,
                     const std::function<std::function<void(const Tile&)>()>& make_visitor) const;

  // The reduction onto the p x d `directions` in Z, given their scores Z directions and, if known,
  // Z' scores.
  Reduction reduction(const Matrix& directions, const Matrix& scores, const Vector& eigenvalues,
                      Index dimension, const Matrix& covariances = {}) const;

 private:
  Partition tasks() const;
  void visit_tiles(Range columns, const Tiling& tiling,
                   const std::function<void(const Tile&)>& visit) const;
  void find_runs();
  bool streams(Index vectors) const { return !runs_.empty() && vectors <= 8; }
  Range columns_of(Range units) const;
  // For these columns of X less the origin: adds factors X to `sums`, or else factors X'. Both have
  // a row for each vector, and a column for every row or column of X.
  void stream(Range strip, bool over_rows, const Matrix& factors, Matrix& sums,
              double* squares = nullptr, Index ahead = 0) const;
  template <class Add>
  Matrix sum_over_tasks(Index height, Index width, const Add& add) const;
  void finish_moments(const Vector& squares);
  void measure_sparse(Vector& squares);
  Matrix finish_cross(const Matrix& sums) const;

  MatrixView x_;
  const SparseView* sparse_;
  std::vector<Column> columns_;
  std::vector<const void*> runs_;  // the rows or the columns, if long, contiguous and of one type
  bool by_rows_ = false, standardise_;
  Index counted_rows_, heaviest_ = 0, varying_ = 0;
  Vector roots_, origin_, offset_, mean_, scale_, factors_;
};

}  // namespace suffice
