#include "engines/pairs.hpp"

#include "linalg/product.hpp"

namespace suffice {

using simd::pair_tile;

PairWeights::PairWeights(const ConstMatrixRef& points, Profile profile,
                         const ConstMatrixRef& features, double unit)
    : size_(points.rows()),
      dimension_(points.cols()),
      features_(features.cols()),
      profile_(profile),
      columns_(tiles() * (dimension_ + features_), pair_tile) {
  const Index height = dimension_ + features_;
  columns_.bottomRows(height).setZero();
  for (Index t = 0; t < tiles(); ++t) {
    const Range rows = rows_of(t);
    auto tile = columns_.block(t * height, 0, height, rows.size());
    tile.topRows(dimension_) = unit * points.middleRows(rows.begin, rows.size()).transpose();
    if (features_ > 0)
      tile.bottomRows(features_) = features.middleRows(rows.begin, rows.size()).transpose();
  }
}

Range PairWeights::rows_of(Index tile) const {
  return {tile * pair_tile, std::min(size_, (tile + 1) * pair_tile)};
}

simd::PairTile PairWeights::tile(const PairWeights& left, Index a, Index b, Matrix& values) const {
  const Index size = pair_tile * (dimension_ + features_);
  return {left.rows_of(a).size(),
          rows_of(b).size(),
          dimension_,
          features_,
          left.columns_.data() + a * size,
          columns_.data() + b * size,
          profile_,
          1,
          values.data(),
          false,
          nullptr,
          nullptr};
}

Matrix PairWeights::dense() const {
  Matrix all(tiles() * pair_tile, tiles() * pair_tile), values(pair_tile, pair_tile);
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
// of tiles of U, each transposed, so that the vectors of the product run along it whatever p is.
PairSums sum_pairs(const std::vector<const PairWeights*>& weights, const ConstMatrixRef& z,
                   Index group_rows) {
  const PairWeights& last = *weights.back();
  const Index p = z.cols();
  PairSums sums{Vector::Zero(last.tiles() * pair_tile), Matrix::Zero(p, p), 0};
  const bool several = weights.size() > 1;
  if (several) sums.first_degrees = sums.degrees;
  std::vector<Index> ends;  // of each tile's group
  for (const Range group : runs_of(last.tiles(), std::max<Index>(group_rows / pair_tile, 1))) {
    ends.resize(group.end, group.end);
    sums.pairs +=
        std::pow(static_cast<double>(last.rows_of(group.end - 1).end - group.begin * pair_tile), 2);
  }
  struct Strip {
    Index first = 0;
    Matrix values = Matrix(pair_tile, pair_tile), images, cross;
    Vector degrees, first_degrees;
  };
  ProgressMeter meter(last.tiles());
  parallel_reduce(
      last.tiles(), [] { return Strip(); },
      [&](Strip& strip, Index a) {
        const Range rows = last.rows_of(a);
        strip.first = rows.begin;
        strip.degrees.setZero((ends[a] - a) * pair_tile);
        if (several) strip.first_degrees = strip.degrees;
        strip.images.setZero(p, rows.size());
        for (Index b = a; b < ends[a]; ++b) {
          if (b % 64 == 0) poll();
          for (const PairWeights* const& factor : weights) {
            simd::PairTile tile = factor->tile(*factor, b, a, strip.values);
            tile.multiply = &factor != weights.data();
            tile.scale = a == b && !tile.multiply ? 0.5 : 1;
            if (!tile.multiply || &factor == &weights.back()) {
              Vector& degrees = &factor == &weights.back() ? strip.degrees : strip.first_degrees;
              tile.column_sums = degrees.data();
              tile.row_sums = &degrees((b - a) * pair_tile);
            }
            SUFFICE_DISPATCH(fill_pair_tile)(tile);
          }
          const Range cols = last.rows_of(b);
          if (p == 0) continue;
          add_product(strip.images, z.middleRows(cols.begin, cols.size()).transpose(),
                      strip.values.topLeftCorner(cols.size(), rows.size()));
        }
        if (p > 0) strip.cross = product(strip.images, z.middleRows(rows.begin, rows.size()));
        meter.advance();
      },
      [&](const Strip& strip) {
        sums.degrees.segment(strip.first, strip.degrees.size()) += strip.degrees;
        if (several)
          sums.first_degrees.segment(strip.first, strip.degrees.size()) += strip.first_degrees;
        sums.cross += strip.cross;
      });
  sums.degrees.conservativeResize(last.size());
  if (several) sums.first_degrees.conservativeResize(last.size());
  sums.cross += Matrix(sums.cross.transpose());
  return sums;
}

std::vector<Index> nearest_rows(const ConstMatrixRef& queries, const ConstMatrixRef& points,
                                bool others) {
  const PairWeights from(queries, Profile::squared_distance), to(points, Profile::squared_distance);
  std::vector<Index> nearest(queries.rows());
  const auto lower_to_nearest = SUFFICE_DISPATCH(lower_to_nearest);
  const Partition tasks(from.tiles(), 1 + 2000 / to.size());
  parallel_for(tasks.size(), [&](Index task) {
    Matrix values(pair_tile, pair_tile);
    for (Index a = tasks[task].begin; a < tasks[task].end; ++a) {
      poll();
      const Range rows = from.rows_of(a);
      Vector least = Vector::Constant(rows.size(), HUGE_VAL), before;
      for (Index b = 0; b < to.tiles(); ++b) {
        before = least;
        bool reached[pair_tile];
        lower_to_nearest(to.tile(from, a, b, values), others && a == b, least.data(), reached);
        const Range cols = to.rows_of(b);
        for (Index r = 0, i = rows.begin; r < rows.size(); ++r, ++i) {
          bool lower = least(r) < before(r);
          for (Index j = cols.begin; reached[r] && j < cols.end; ++j) {
            if (values(r, j - cols.begin) != least(r)) continue;
            if (std::exchange(lower, false) || (others && j > i && nearest[i] < i)) nearest[i] = j;
            if (!others) break;
          }
        }
      }
    }
  });
  return nearest;
}

}  // namespace suffice
