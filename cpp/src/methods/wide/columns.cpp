#include "methods/wide/columns.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "engines/orientation.hpp"
#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/panel.hpp"
#include "methods/wide/sparse_view.hpp"
#include "simd/rows.hpp"
#include "simd/runs.hpp"
#include "validation/copies.hpp"

namespace suffice {
namespace {

// A tile stays in the second-level cache, and its runs of memory are long enough to prefetch.
constexpr Index run_length = 1024, tile_size = 1 << 14, narrow_tile = 32;

// Whether the columns, though perhaps given one by one, are those of a row-major matrix.
bool rows_are_contiguous(const std::vector<Column>& columns) {
  const Column& first = columns[0];
  const auto address = [](const Column& c) { return reinterpret_cast<std::uintptr_t>(c.data); };
  const std::uintptr_t bytes = first.scalar == Scalar::float32 ? 4 : 8;
  for (std::size_t j = 1; j < columns.size(); ++j) {
    if (columns[j].scalar != first.scalar || columns[j].stride != first.stride ||
        address(columns[j]) != address(first) + j * bytes) {
      return false;
    }
  }
  return true;
}

// sums += values' tile, for the tile's rows and columns. It is cut so as to need no scratch space.
void add_cross(const Tile& tile, const Matrix& values, Matrix& sums) {
  const Index k = values.cols(), step = simd::wide_product / 24 * 24;
  for (Index j = 0; k > 0 && j < tile.cols.size(); j += step) {
    SUFFICE_DISPATCH(multiply_add)
    ({k, std::min(step, tile.cols.size() - j), tile.rows.size(), &values(tile.rows.begin, 0), 1, k,
      tile.panel.values + j, tile.panel.stride, &sums(0, tile.cols.begin + j), sums.cols()},
     nullptr);
  }
}

}  // namespace

Sample wide_sample(const WideData& data, const std::string& method) {
  Sample sample = sample_of(data);
  if (sample.mass.count == 1) fail<InsufficientData>(method, " cannot fit one row (n_samples=1).");
  return sample;
}

Vector root_shares(const Sample& sample) {
  Vector roots(sample.rows());
  for (Index i = 0; i < roots.size(); ++i) {
    roots[i] = std::sqrt(sample.weight(i) / sample.mass.weight);
  }
  return roots;
}

Matrix without_roots(Matrix values, const Vector& roots) {
  for (Index i = 0; i < values.rows(); ++i) values.row(i) *= roots[i] > 0 ? 1 / roots[i] : 0;
  return values;
}

Columns::Columns(const WideData& data, const Sample& sample, bool standardise)
    : x_(sample.x),
      sparse_(std::get_if<SparseView>(&data.x)),
      standardise_(standardise),
      counted_rows_(sample.mass.count),
      roots_(root_shares(sample)),
      origin_(Vector::Zero(sample.cols())) {
  if (sparse_) return;
  heaviest_ = std::max_element(roots_.data(), roots_.data() + rows()) - roots_.data();
  columns_.resize(cols());
  for (Index j = 0; j < cols(); ++j) origin_[j] = (columns_[j] = x_.column(j))[heaviest_];
  by_rows_ = rows_are_contiguous(columns_);
  find_runs();
}

void Columns::find_runs() {
  const Column& first = columns_[0];
  const auto like_first = [&](const Column& c) {
    return c.stride == 1 && c.scalar == first.scalar;
  };
  if (by_rows_ && cols() >= narrow_tile) {
    const Index bytes = first.stride * (first.scalar == Scalar::float32 ? 4 : 8);
    for (Index i = 0; i < rows(); ++i)
      runs_.push_back(static_cast<const char*>(first.data) + i * bytes);
  } else if (!by_rows_ && std::all_of(columns_.begin(), columns_.end(), like_first)) {
    for (const Column& column : columns_) runs_.push_back(column.data);
  }
}

Range Columns::columns_of(Range units) const {
  return {units.begin * narrow_tile, std::min(units.end * narrow_tile, cols())};
}

void Columns::stream(Range strip, bool over_rows, const Matrix& factors, Matrix& sums,
                     double* squares, Index ahead) const {
  const Index height = std::max<Index>(run_length, (Index{1} << 20) / strip.size());
  for_each_block({0, rows()}, height, [&](Range block) {
    const Range runs = by_rows_ ? block : strip, within = by_rows_ ? strip : block;
    const Index summed = over_rows ? block.begin : strip.begin,
                kept = over_rows ? strip.begin : block.begin;
    SUFFICE_DISPATCH(multiply_runs)
    ({&runs_[runs.begin], columns_[0].scalar, runs.size(), within.begin, within.size(),
      &origin_[strip.begin], by_rows_, by_rows_ != over_rows, factors.rows(), &factors(0, summed),
      factors.cols(), &sums(0, kept), sums.cols(), squares ? squares + kept : nullptr, ahead});
  });
}

// In units of narrow_tile columns.
Partition Columns::tasks() const {
  const Index units = (cols() + narrow_tile - 1) / narrow_tile;
  const Index whole_runs = std::min(run_length / narrow_tile, units / 4);
  return {units, std::max(whole_runs, (Index{1} << 16) / narrow_tile / rows())};
}

void Columns::visit_tiles(Range units, const Tiling& tiling,
                          const std::function<void(const Tile&)>& visit) const {
  const Range all = columns_of(units);
  // Columns are transposed in squares only if their rows are read in order, so they are reordered
  // as they are written, which needs them whole.
  const bool placed = tiling.order && !by_rows_ && rows() < (Index{1} << 31);
  const bool whole = tiling.whole_columns || placed, runs = by_rows_ && !whole;
  const Index width = std::min(all.size(), runs            ? run_length
                                           : rows() <= 600 ? 2 * narrow_tile
                                                           : narrow_tile);
  const Index height =
      whole ? rows() : std::min(rows(), runs ? tile_size / padded_width(width) + 1 : run_length);
  std::vector<std::int32_t> positions(placed ? rows() : 0);
  for (Index r = 0; r < length(positions); ++r) {
    positions[tiling.order[r]] = static_cast<std::int32_t>(r);
  }
  const Index* const index = placed ? nullptr : tiling.order;
  std::vector<double> reordered(index ? rows() : 0);
  for (Index r = 0; r < length(reordered); ++r) reordered[r] = roots_[index[r]];
  const double* const scale = index ? reordered.data() : roots_.data();

  Matrix panel(height, padded_width(width));

  for_each_block(all, width, [&](Range strip) {
    for_each_block({0, rows()}, height, [&](Range block) {
      SUFFICE_DISPATCH(gather_rows)
      ({&columns_[strip.begin], strip.size(), by_rows_, block.begin, block.size(),
        index ? index + block.begin : nullptr, &origin_[strip.begin],
        tiling.weighted ? scale + block.begin : nullptr, placed ? positions.data() : nullptr,
        panel.data(), panel.cols()});
      visit({block, strip, {panel.data(), block.size(), strip.size(), panel.cols()}});
    });
  });
}

void Columns::for_each_tile(
    const Tiling& tiling,
    const std::function<std::function<void(const Tile&)>()>& make_visitor) const {
  const Partition parts = tasks();
  parallel_for(parts.size(), [&](Index task) { visit_tiles(parts[task], tiling, make_visitor()); });
}

void Columns::measure_sparse(Vector& squares) {
  const SparseView& x = *sparse_;
  for (Index j = 0; j < cols(); ++j) {
    double share = 0, sum = 0;
    Index counted = 0;
    for (Index k = x.starts[j]; k < x.starts[j + 1]; ++k) {
      const double weight = roots_[x.row_of[k]] * roots_[x.row_of[k]];
      share += weight;
      sum += weight * x.values[k];
      counted += weight > 0;
    }
    origin_[j] = sum;
    const double zeros = counted == counted_rows_ ? 0 : std::max(0.0, 1 - share);
    offset_[j] = -zeros * sum;
    squares[j] = zeros * sum * sum;
    for (Index k = x.starts[j]; k < x.starts[j + 1]; ++k) {
      const double root = roots_[x.row_of[k]], value = root * (x.values[k] - sum);
      offset_[j] += root * value;
      squares[j] += value * value;
    }
  }
}

// Sums are taken about the heaviest row, which lies within sqrt(n) deviations of the mean.
void Columns::measure(const Index* order, const std::function<void(const Tile&)>& visit) {
  if (!visit && streams(1)) return static_cast<void>(measure(Matrix(rows(), 0)));
  Vector squares = Vector::Zero(cols()), roots = roots_;
  offset_ = squares;
  for (Index r = 0; order && r < rows(); ++r) roots[r] = roots_[order[r]];
  const auto add_moments = [&](const Tile& tile) {
    SUFFICE_DISPATCH(add_column_moments)
    (tile.panel, &roots[tile.rows.begin], &offset_[tile.cols.begin], &squares[tile.cols.begin]);
    if (visit) visit(tile);
  };
  if (sparse_) {
    measure_sparse(squares);
  } else {
    for_each_tile({order}, [&] { return add_moments; });
  }
  finish_moments(squares);
}

void Columns::finish_moments(const Vector& squares) {
  mean_ = origin_ + offset_;
  scale_ = factors_ = Vector::Zero(cols());
  for (Index j = 0; j < cols(); ++j) {
    if (!std::isfinite(squares[j])) {
      if (!sparse_) fail_on_values(x_, "X");
      fail("X overflows double precision in column ", j, ". Rescale it.");
    }
    const double spread = std::sqrt(std::max(0.0, squares[j] - offset_[j] * offset_[j]));
    const double size = std::max(spread, std::abs(offset_[j]));
    if (size <= 4 * std::numeric_limits<double>::epsilon() * std::abs(mean_[j])) continue;
    if (size < 1e-85) {
      fail("X's ", x_.describe_column(j), " varies by only ", size,
           ", too little for its moments in double precision. Rescale it.");
    }
    if (spread <= 1e-7 * size) continue;  // a sparse column, full of one value
    scale_[j] = spread;
    factors_[j] = standardise_ ? 1 / spread : 1;
    ++varying_;
  }
  if (varying_ == 0) fail<InsufficientData>("Every column of X is constant.");
  origin_ = mean_;
}

Matrix Columns::measure(const Matrix& responses) {
  const Index k = responses.cols();
  if (!streams(k + 1)) {
    Matrix sums = Matrix::Zero(k, sparse_ ? 0 : cols());
    measure(nullptr, [&](const Tile& tile) { add_cross(tile, responses, sums); });
    return sparse_ ? cross(responses) : finish_cross(sums);
  }
  const Matrix factors = (roots_.asDiagonal() * side_by_side(roots_, responses)).transpose();
  Matrix sums = Matrix::Zero(k + 1, cols());
  Vector squares = Vector::Zero(cols());
  const Partition parts = tasks();
  parallel_for(parts.size(), [&](Index task) {
    stream(columns_of(parts[task]), true, factors, sums, squares.data());
  });
  offset_ = sums.row(0);
  finish_moments(squares);
  return finish_cross(sums.bottomRows(k));
}

Matrix Columns::finish_cross(const Matrix& sums) const {
  Matrix result(cols(), sums.rows());
  for (Index j = 0; j < cols(); ++j) {
    for (Index k = 0; k < sums.rows(); ++k) result(j, k) = factors_[j] * sums(k, j);
  }
  return result;
}

Matrix Columns::cross(const Matrix& values) const {
  Matrix sums = Matrix::Zero(values.cols(), cols());
  if (streams(values.cols())) {
    const Matrix factors = (roots_.asDiagonal() * values).transpose();
    const Partition parts = tasks();
    parallel_for(parts.size(),
                 [&](Index task) { stream(columns_of(parts[task]), true, factors, sums); });
    return finish_cross(sums);
  }
  if (!sparse_) {
    for_each_tile({}, [&] { return [&](const Tile& tile) { add_cross(tile, values, sums); }; });
    return finish_cross(sums);
  }
  const SparseView& x = *sparse_;
  const Matrix weighted = roots_.asDiagonal() * values,
               totals = product(roots_.transpose(), values);
  const Partition parts(cols(), 1 + (Index{1} << 15) * cols() / (1 + x.starts[cols()]));
  parallel_for(parts.size(), [&](Index task) {
    for (Index j = parts[task].begin; j < parts[task].end; ++j) {
      for (Index c = 0; c < values.cols(); ++c) {
        double sum = -mean_[j] * totals(0, c);
        for (Index k = x.starts[j]; k < x.starts[j + 1]; ++k) {
          sum += x.values[k] * weighted(x.row_of[k], c);
        }
        sums(c, j) = sum;
      }
    }
  });
  return finish_cross(sums);
}

// The total of what add(units, sums) adds for each task.
template <class Add>
Matrix Columns::sum_over_tasks(Index height, Index width, const Add& add) const {
  Matrix total = Matrix::Zero(height, width);
  const Partition parts = tasks();
  parallel_reduce(
      parts.size(), [&] { return Matrix(height, width); },
      [&](Matrix& sums, Index task) {
        sums.setZero();
        add(parts[task], sums);
      },
      [&](const Matrix& sums) { total += sums; });
  return total;
}

Matrix Columns::times(const Matrix& coefficients) const {
  const Index k = coefficients.cols();
  const Matrix scaled = factors_.asDiagonal() * coefficients;
  if (sparse_) return roots_.asDiagonal() * centred_product(*sparse_, mean_, scaled);
  if (streams(k)) {
    const Matrix factors = scaled.transpose();
    const auto add = [&](Range units, Matrix& sums) {
      stream(columns_of(units), false, factors, sums);
    };
    return roots_.asDiagonal() * sum_over_tasks(k, rows(), add).transpose();
  }
  return sum_over_tasks(rows(), k, [&](Range units, Matrix& sums) {
    visit_tiles(units, {}, [&](const Tile& tile) {
      const simd::Panel& panel = tile.panel;
      add_product(sums.middleRows(tile.rows.begin, panel.rows),
                  MatrixView(panel.values, panel.rows, panel.cols, panel.stride, 1),
                  scaled.middleRows(tile.cols.begin, panel.cols));
    });
  });
}

// A strip of whole columns stays in the cache for the way back, while the next is fetched.
Matrix Columns::there_and_back(const Matrix& values, Matrix* halfway) const {
  // Along short rows, each vector's sums would cost more to finish than to gather.
  const Index k = values.cols(), width = 2 * tile_size * (by_rows_ ? k : 1) / rows() / 8 * 8;
  if (!streams(k) || width < (by_rows_ ? narrow_tile : 8)) {
    const Matrix there = cross(values);
    if (halfway) *halfway = there.transpose();
    return times(there);
  }
  if (halfway) halfway->resize(k, cols());
  const Matrix factors = (roots_.asDiagonal() * values).transpose();
  Matrix there = Matrix::Zero(k, cols());
  const auto add = [&](Range units, Matrix& sums) {
    for_each_block(columns_of(units), width, [&](Range strip) {
      stream(strip, true, factors, there);
      auto part = there.middleCols(strip.begin, strip.size());
      const auto scaling = factors_.segment(strip.begin, strip.size()).asDiagonal();
      part = part * scaling;
      if (halfway) halfway->middleCols(strip.begin, strip.size()) = part;
      part = part * scaling;
      stream(strip, false, there, sums, nullptr,
             by_rows_ && strip.end + width <= cols() ? width : 0);
    });
  };
  return roots_.asDiagonal() * sum_over_tasks(k, rows(), add).transpose();
}

Matrix Columns::of_rows() const {
  constexpr Index depth = 128;
  Matrix total = Matrix::Zero(rows(), rows());
  const Partition parts((cols() + narrow_tile - 1) / narrow_tile, 64, 8);
  parallel_reduce(
      parts.size(), [&] { return Matrix(rows(), rows()); },
      [&](Matrix& sums, Index task) {
        sums.setZero();
        Matrix transposed(depth, padded_width(rows()));
        Index filled = 0;
        const auto add = [&] {
          const auto z = transposed.topLeftCorner(std::exchange(filled, 0), rows());
          add_product(sums, z.transpose(), z, 1, {true});
        };
        visit_tiles(parts[task], {nullptr, true}, [&](const Tile& tile) {
          if (filled + tile.cols.size() > depth) add();
          std::vector<Column> lines(rows());
          for (Index i = 0; i < rows(); ++i) lines[i] = {tile.panel.values + i * tile.panel.stride};
          const Vector zeros = Vector::Zero(rows());
          SUFFICE_DISPATCH(gather_rows)
          ({lines.data(), rows(), false, 0, tile.cols.size(), nullptr, zeros.data(),
            &factors_[tile.cols.begin], nullptr, &transposed(filled, 0), transposed.cols()});
          filled += tile.cols.size();
        });
        add();
      },
      [&](const Matrix& sums) { total += sums; });
  mirror_upper(total);
  return total;
}

void Columns::read(const std::vector<Index>& columns, MatrixRef into) const {
  const Index count = length(columns);
  std::vector<Column> sources(count);
  Vector means(count), factors(count);
  for (Index c = 0; c < count; ++c) {
    means[c] = mean_[columns[c]];
    factors[c] = factors_[columns[c]];
    if (!sparse_) sources[c] = columns_[columns[c]];
  }
  for (Index i = 0; sparse_ && i < rows(); ++i) into.row(i) = -roots_[i] * means.transpose();
  for (Index c = 0; sparse_ && c < count; ++c) {
    for (Index k = sparse_->starts[columns[c]]; k < sparse_->starts[columns[c] + 1]; ++k) {
      into(sparse_->row_of[k], c) = roots_[sparse_->row_of[k]] * (sparse_->values[k] - means[c]);
    }
  }
  for_each_block({0, rows()}, by_rows_ ? 16 : 256, [&](Range block) {
    if (!sparse_) {
      SUFFICE_DISPATCH(gather_rows)
      ({sources.data(), count, false, block.begin, block.size(), nullptr, means.data(),
        &roots_[block.begin], nullptr, into.row(block.begin).data(), into.outerStride()});
    }
    for (Index i = block.begin; i < block.end; ++i) {
      into.row(i).array() *= factors.transpose().array();
    }
  });
}

Reduction Columns::reduction(const Matrix& directions, const Matrix& scores,
                             const Vector& eigenvalues, Index dimension,
                             const Matrix& covariances) const {
  const Matrix covariance = gram(scores);
  const Matrix root = inverse_cholesky(covariance, Vector::Zero(covariance.rows())).whitener;
  Matrix components = (factors_.asDiagonal() * directions).transpose();
  Matrix reconstruction =
      product(gram(root.transpose()),
              Matrix((covariances.size() > 0 ? covariances : cross(scores)).transpose()));
  for (Index j = 0; standardise_ && j < cols(); ++j) reconstruction.col(j) *= scale_[j];
  return oriented_reduction(mean_, scale_, components, reconstruction, covariance.diagonal(),
                            eigenvalues, dimension, std::min(varying_, counted_rows_ - 1));
}

}  // namespace suffice
