#include "engines/pairs.hpp"

#include "linalg/product.hpp"

namespace suffice {

using simd::pair_tile;

PairWeights::PairWeights(const ConstMatrixRef& points, Profile profile,
                         const ConstMatrixRef& features)
    : size_(points.rows()),
      dimension_(points.cols()),
      features_(features.cols()),
      profile_(profile),
      rows_(tiles() * pair_tile, dimension_ + features_),
      columns_(tiles() * rows_.cols(), pair_tile) {
  rows_.bottomRows(rows_.rows() - size_).setZero();
  rows_.topLeftCorner(size_, dimension_) = points;
  if (features_ > 0) rows_.topRightCorner(size_, features_) = features;
  for (Index t = 0; t < tiles(); ++t) {
    columns_.middleRows(t * rows_.cols(), rows_.cols()) =
        rows_.middleRows(t * pair_tile, pair_tile).transpose();
  }
}

Range PairWeights::rows_of(Index tile) const {
  return {tile * pair_tile, std::min(size_, (tile + 1) * pair_tile)};
}

simd::PairTile PairWeights::tile(const PairWeights& left, Index a, Index b, Matrix& values) const {
  const Index size = pair_tile * rows_.cols();
  return {left.rows_of(a).size(),
          rows_of(b).size(),
          dimension_,
          features_,
          left.rows_.data() + a * size,
          columns_.data() + b * size,
          profile_,
          1,
          values.data(),
          false,
          nullptr,
          nullptr};
}

Matrix PairWeights::dense() const {
  Matrix all(rows_.rows(), rows_.rows()), values(pair_tile, pair_tile);
  for (Index a = 0; a < tiles(); ++a) {
    for (Index b = 0; b < tiles(); ++b) {
      values.setZero();
      SUFFICE_DISPATCH(fill_pair_tile)(tile(*this, a, b, values));
      all.block(a * pair_tile, b * pair_tile, pair_tile, pair_tile) = values;
    }
  }
  return all;
}

Matrix PairSums::of_rows(const ConstMatrixRef& z) const {
  Matrix sum = Matrix::Zero(z.cols(), z.cols());
  for_each_block({0, z.rows()}, 256, [&](Range block) {
    const auto rows = z.middleRows(block.begin, block.size());
    add_product(sum, rows.transpose(),
                Matrix(degrees.segment(block.begin, block.size()).asDiagonal() * rows));
  });
  return sum;
}

Matrix PairSums::of_differences(const ConstMatrixRef& z) const { return 2 * (of_rows(z) - cross); }

std::vector<Range> runs_of(Index rows, Index size) {
  std::vector<Range> runs(std::max<Index>(rows / size, 1));
  for (Index k = 0; k < length(runs); ++k)
    runs[k] = {rows * k / length(runs), rows * (k + 1) / length(runs)};
  return runs;
}

// W = U + U', where U holds the tiles above the diagonal and half of those on it. A task is one row
// of tiles of U.
PairSums sum_pairs(const std::vector<const PairWeights*>& weights, const ConstMatrixRef& z,
                   Index group_rows) {
  const PairWeights& last = *weights.back();
  const Index p = z.cols(), width = (p + 7) / 8 * 8;
  Matrix padded = Matrix::Zero(last.size(), width);
  if (p > 0) padded.leftCols(p) = z;
  PairSums sums{Vector::Zero(last.tiles() * pair_tile), Matrix::Zero(p, p), 0};
  std::vector<Index> ends;  // of each tile's group
  for (const Range group : runs_of(last.tiles(), std::max<Index>(group_rows / pair_tile, 1))) {
    ends.resize(group.end, group.end);
    sums.pairs +=
        std::pow(static_cast<double>(last.rows_of(group.end - 1).end - group.begin * pair_tile), 2);
  }
  struct Strip {
    Index first = 0;
    Matrix values = Matrix(pair_tile, pair_tile), images, cross;
    Vector degrees;
  };
  ProgressMeter meter(last.tiles());
  parallel_reduce(
      last.tiles(), [] { return Strip(); },
      [&](Strip& strip, Index a) {
        const Range rows = last.rows_of(a);
        strip.first = rows.begin;
        strip.degrees.setZero((ends[a] - a) * pair_tile);
        strip.images.setZero(rows.size(), width);
        for (Index b = a; b < ends[a]; ++b) {
          if (b % 64 == 0) poll();
          for (const PairWeights* const& factor : weights) {
            simd::PairTile tile = factor->tile(*factor, a, b, strip.values);
            tile.multiply = &factor != weights.data();
            if (&factor == &weights.back()) {
              tile.scale = a == b ? 0.5 : 1;
              tile.row_sums = strip.degrees.data();
              tile.column_sums = &strip.degrees((b - a) * pair_tile);
            }
            SUFFICE_DISPATCH(fill_pair_tile)(tile);
          }
          const Range cols = last.rows_of(b);
          add_product(strip.images, strip.values.topLeftCorner(rows.size(), cols.size()),
                      padded.middleRows(cols.begin, cols.size()));
        }
        strip.cross =
            product(padded.block(rows.begin, 0, rows.size(), p).transpose(), strip.images);
        meter.advance();
      },
      [&](const Strip& strip) {
        sums.degrees.segment(strip.first, strip.degrees.size()) += strip.degrees;
        sums.cross += strip.cross.leftCols(p);
      });
  sums.degrees.conservativeResize(last.size());
  sums.cross += Matrix(sums.cross.transpose());
  return sums;
}

std::vector<Index> nearest_rows(const ConstMatrixRef& queries, const ConstMatrixRef& points,
                                bool others) {
  const PairWeights from(queries, Profile::squared_distance), to(points, Profile::squared_distance);
  std::vector<Index> nearest(queries.rows());
  const Partition tasks(from.tiles(), 1 + 2000 / to.size());
  parallel_for(tasks.size(), [&](Index task) {
    Matrix values(pair_tile, pair_tile);
    for (Index a = tasks[task].begin; a < tasks[task].end; ++a) {
      poll();
      const Range rows = from.rows_of(a);
      Vector least = Vector::Constant(rows.size(), HUGE_VAL);
      for (Index b = 0; b < to.tiles(); ++b) {
        SUFFICE_DISPATCH(fill_pair_tile)(to.tile(from, a, b, values));
        const Range cols = to.rows_of(b);
        for (Index r = 0, i = rows.begin; r < rows.size(); ++r, ++i) {
          if (others && a == b) values(r, r) = HUGE_VAL;
          const double here = values.row(r).head(cols.size()).minCoeff();
          if (here > least(r)) continue;
          for (Index j = cols.begin; j < cols.end; ++j) {
            const bool next = others && j > i && nearest[i] < i;
            if (values(r, j - cols.begin) != here || (here == least(r) && !next)) continue;
            least(r) = here;
            nearest[i] = j;
          }
        }
      }
    }
  });
  return nearest;
}

}  // namespace suffice
