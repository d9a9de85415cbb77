// Local linear regression of many responses on a low-dimensional index, in linear time.
//
// Rows are grouped into cells narrower than the bandwidth. A cell keeps the exact sums of products
// of its rows, and only the kernel weight is shared: each fit is a true weighted least squares fit,
// exact for a linear response. There is one fit per cell, anchored at its centroid, and a row is
// evaluated on the plane of its own cell. With m cells the cost is O(n + m^2), and m grows no
// faster than sqrt(n).
#pragma once

#include "engines/cells.hpp"
#include "engines/local_fits.hpp"
#include "engines/row_blocks.hpp"

namespace suffice {

// Weights rescaled so that their sum is the effective number of rows, (sum w)^2 / sum w^2. The
// smoother counts neighbours in these units.
Vector in_effective_rows(const Vector& weights);

// The rule-of-thumb bandwidth of each axis: 1.2 n^(-1/(d+4)) times a spread that heavy tails
// inflate less than they do the standard deviation.
Vector reference_bandwidth(const Matrix& index, const Vector& weights);

// The most cells that so many rows get, which keeps the cost linear.
Index cell_budget(Index rows);

// Cells fine enough for `bandwidth`. A `resolution` below 1 trades accuracy for time.
CellTree cell_tree_for(const Matrix& index, const Vector& weights, const Vector& bandwidth,
                       double resolution = 1);

// Row a of the result is sum_s K(precision_a |anchor_a - source_s|^2) features_s, for the kernel
// K(r^2) = (1 + r^2 / 32)^-16. It is close to the Gaussian, but its tail lets an isolated anchor
// reach its neighbours. With `steeper`, K is replaced by -2 times its derivative.
Matrix kernel_sums(const Matrix& anchors, const Vector& precision, const Matrix& sources,
                   const Matrix& features, bool steeper = false);

// How the local fits predict rows that they have not seen.
struct LeftOut {
  Matrix residuals;
  Vector shares;  // 1 less the share that each row would have in its own fitted value
};

// Refers to its index, weights and cells, which must outlive it. The index should be roughly
// centred, since sums are taken about 0.
class Smoother {
 public:
  // With `adaptivity` a > 0 the kernel's volume at an anchor is proportional to density^-a.
  Smoother(const Matrix& index, const Vector& weights, const RowCells& cells,
           const Vector& bandwidth, double adaptivity);

  // The same kernel with every bandwidth multiplied by `factor`.
  Smoother widened(double factor) const;

  const Matrix& index() const { return index_; }
  const Vector& weights() const { return weights_; }
  const RowCells& cells() const { return cells_; }
  const Vector& bandwidth() const { return bandwidth_; }
  const Matrix& anchors() const { return anchors_; }
  const Vector& cell_weights() const { return cell_weights_; }

  // Local linear fits of the n x q responses on the index.
  LocalFits fit(const Matrix& responses, bool covariance = false) const;
  // For each anchor the d x d covariance, by rows, that responses of unit variance would give its
  // slopes if the kernel were flat.
  Matrix slope_covariances(const LocalFits& fits) const;
  // The n x q residuals.
  Matrix residuals(const LocalFits& fits, const Matrix& responses) const;
  // 1 less each row's share in its own fitted value. A residual divided by it is exactly that of
  // the fit without the row.
  Vector outside_shares(const LocalFits& fits) const;
  // Leaves out each row alone or, given the rows' `units` (numbers from 0), with all of its unit.
  LeftOut leave_out(const Matrix& responses, const std::vector<Index>& units = {}) const;
  Matrix leave_one_out_residuals(const Matrix& responses,
                                 const std::vector<Index>& units = {}) const {
    return leave_out(responses, units).residuals;
  }
  // The local mean of each column of the n-row `values`, at each anchor.
  template <class Values>
  Matrix local_means(const Values& values) const;

  // The kernel-weighted sums at each anchor of `size` features, where add(row, sums) adds a row's.
  template <class Add>
  Matrix local_sums(Index size, const Add& add) const;

  // 1 for a row within a bandwidth of its anchor, falling to 0 for one whose plane is a long
  // extrapolation, as happens in the outermost cells of a heavy-tailed index.
  template <class Size>
  double reliability(Index row, Size d) const {
    return reliability(cells_[row], &index_(row, 0), d);
  }
  // The same for any point `u` of a cell.
  template <class Size>
  double reliability(Index cell, const double* u, Size d) const {
    double distance = 0;
    for (Index a = 0; a < d; ++a) {
      const double offset = u[a] * inverse_bandwidth_[a] - positions_(cell, a);
      distance += offset * offset;
    }
    distance *= precision_[cell];
    const auto limit = static_cast<double>(d);
    return distance <= limit ? 1 : limit * limit / (distance * distance);
  }

 private:
  template <class Add>
  Matrix cell_sums(Index size, const Add& add) const;
  // A fraction of one row at a distance of one bandwidth.
  Vector ridge() const { return 0.1 * bandwidth_.cwiseAbs2(); }

  const Matrix& index_;
  const Vector& weights_;
  const RowCells& cells_;
  Vector bandwidth_;
  Vector inverse_bandwidth_;
  Vector cell_weights_;
  Matrix anchors_;
  Matrix positions_;  // the anchors in units of the bandwidth
  Vector precision_;
};

template <class Add>
Matrix Smoother::cell_sums(Index size, const Add& add) const {
  return sum_row_blocks(index_.rows(), size, cells_.count, size,
                        [&](Index begin, Index end, Matrix& sums) {
                          for (Index i = begin; i < end; ++i) add(i, &sums(cells_[i], 0));
                        });
}

template <class Add>
Matrix Smoother::local_sums(Index size, const Add& add) const {
  return kernel_sums(positions_, precision_, positions_, cell_sums(size, add));
}

template <class Values>
Matrix Smoother::local_means(const Values& values) const {
  const Index size = values.cols();
  const Matrix sums = local_sums(size + 1, [&](Index i, double* __restrict cell) {
    const double weight = weights_[i];
    const auto* row = &values(i, 0);
    for (Index j = 0; j < size; ++j) cell[j] += weight * static_cast<double>(row[j]);
    cell[size] += weight;
  });
  return sums.col(size).cwiseInverse().asDiagonal() * sums.leftCols(size);
}

}  // namespace suffice
