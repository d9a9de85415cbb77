#include "engines/accumulate.hpp"

#include <limits>
#include <numeric>

#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "simd/rows.hpp"

namespace suffice {
namespace {

// What a pass adds up. All sums are about the frame's origin.
struct Request {
  const std::int32_t* slice_of = nullptr;
  Index slices = 1;    // sums of rows
  Index scatters = 1;  // 0, 1 for all rows, or one per slice
  Matrix weightings;   // variables x q: each column c asks for the sum of w (c'a) a a'
};

// Rows are padded to the panels' width, and only the upper triangles of the squares mean anything.
struct Sums {
  Matrix rows;
  std::vector<Matrix> squares;  // the scatters, then the weighted ones

  void reset(const Request& request, Index variables) {
    rows.setZero(request.slices, padded_width(variables));
    squares.resize(request.scatters + request.weightings.cols());
    for (Matrix& square : squares) square.setZero(variables, rows.cols());
  }
};

// A task must outweigh the clearing and merging of its sums, and the waking of a thread.
Partition row_tasks(Index rows, Index variables, Index slices, Index scatters) {
  const Index width = padded_width(variables);
  return {rows, std::max({512 * scatters, 4 * slices, 1'500'000 / (width * (width + 32))}), 32};
}

// One worker's panels and sums.
class Accumulator {
 public:
  Accumulator(const Sample& sample, const Frame& frame, const Request& request)
      : sample_(sample),
        frame_(frame),
        request_(request),
        variables_(frame.origin.size()),
        width_(padded_width(variables_)),
        height_(block_rows()),
        panel_(Matrix::Zero(height_, width_)),
        x_(sample.x, frame.origin.head(sample.cols())),
        roots_(sample.weights ? height_ : 0),
        position_(request.scatters > 1 ? height_ : 0) {
    if (variables_ > sample.cols())
      y_.emplace(MatrixView(sample.y, sample.rows(), sample.responses),
                 frame.origin.tail(sample.responses));
    if (request.weightings.size() == 0) return;
    weightings_ = Matrix::Zero(variables_, padded_width(request.weightings.cols()));
    weightings_.leftCols(request.weightings.cols()) = request.weightings;
    weighted_.resize(height_, width_);
    copier_.emplace(panel_, Vector::Zero(width_));
  }

  void run(Range rows) {
    sums.reset(request_, variables_);
    for_each_block(rows, height_, [&](Range block) { add(block); });
  }

  Sums sums;

 private:
  // With a scatter per slice, a block is tall enough to give each a worthwhile product.
  Index block_rows() const {
    const Index most = std::max<Index>(128, (Index{1} << 21) / width_);
    const Index wanted = std::max(panel_rows(width_), 96 * request_.scatters);
    return std::min({sample_.rows(), wanted, most});
  }

  // Rows enter the panel times the root of their weight, so plain products of it are weighted.
  void add(Range block) {
    const Index count = block.size();
    const std::int32_t* slice_of = request_.slice_of ? request_.slice_of + block.begin : nullptr;
    const double* roots = sample_.weights ? roots_.data() : nullptr;
    if (roots) {
      roots_.head(count) = Eigen::Map<const Vector>(sample_.weights + block.begin, count);
      roots_.head(count) = roots_.head(count).cwiseSqrt();
    }
    const std::int32_t* position = arrange(slice_of, count);
    x_.read(block, panel_, nullptr, roots, position);
    if (y_) y_->read(block, panel_.middleCols(x_.cols(), y_->cols()), nullptr, roots, position);
    frame_.enter(panel_.topLeftCorner(count, variables_));

    SUFFICE_DISPATCH(add_rows)
    (panel_.data(), width_, count, position, slice_of, roots, sums.rows.data());
    const Lines next = x_.lines({block.end, block.end + count}, lines_);
    for (Index s = 0, begin = 0; s < request_.scatters; begin = ends_[s++]) {
      const auto rows = panel_.middleRows(begin, ends_[s] - begin);
      const Index first = next.size * begin / count, last = next.size * ends_[s] / count;
      const Lines upcoming{next.data + first, last - first};
      add_product(sums.squares[s], rows.leftCols(variables_).transpose(), rows, 1,
                  {true, simd::unbounded, upcoming});
    }
    if (copier_) add_weighted(count, position, request_.scatters == 0 ? next : Lines());
  }

  // A counting sort: the panel row for each row of the block, so that a slice's rows are adjacent.
  const std::int32_t* arrange(const std::int32_t* slice_of, Index count) {
    if (request_.scatters <= 1) {
      ends_.assign(1, static_cast<std::int32_t>(count));
      return nullptr;
    }
    ends_.assign(request_.scatters + 1, 0);
    for (Index r = 0; r < count; ++r) ++ends_[slice_of[r] + 1];
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    for (Index r = 0; r < count; ++r) position_[r] = ends_[slice_of[r]]++;
    return position_.data();
  }

  void add_weighted(Index count, const std::int32_t* position, Lines upcoming) {
    const auto rows = panel_.topLeftCorner(count, variables_);
    const Matrix values = product(rows, weightings_);
    for (Index k = 0; k < request_.weightings.cols(); ++k) {
      Vector scale = values.col(k);
      for (Index r = 0; sample_.weights && r < count; ++r) {
        scale(position ? position[r] : r) /= std::max(roots_(r), 1e-300);
      }
      copier_->read({0, count}, weighted_, nullptr, scale.data());
      add_product(sums.squares[request_.scatters + k], rows.transpose(), weighted_.topRows(count),
                  1, {true, simd::unbounded, upcoming});
    }
  }

  const Sample& sample_;
  const Frame& frame_;
  const Request& request_;
  const Index variables_, width_, height_;
  Matrix panel_, weighted_, weightings_;
  RowReader x_;
  std::optional<RowReader> y_, copier_;
  Vector roots_;
  std::vector<std::int32_t> position_, ends_;
  std::vector<const void*> lines_;
};

Sums add_up(const Sample& sample, const Frame& frame, const Request& request) {
  const Index variables = frame.origin.size(), p = sample.cols();
  const Partition tasks = row_tasks(sample.rows(), variables, request.slices, request.scatters);
  Sums total;
  parallel_reduce(
      tasks.size(), [&] { return std::make_unique<Accumulator>(sample, frame, request); },
      [&](auto& worker, Index task) { worker->run(tasks[task]); },
      [&](auto& worker) {
        if (total.rows.size() == 0) return std::swap(total, worker->sums);
        total.rows += worker->sums.rows;
        for (Index s = 0; s < length(total.squares); ++s) {
          for (Index i = 0; i < variables; ++i) {
            total.squares[s].row(i).segment(i, variables - i) +=
                worker->sums.squares[s].row(i).segment(i, variables - i);
          }
        }
      });
  for (Matrix& square : total.squares) {
    square.conservativeResize(variables, variables);
    mirror_upper(square);
    if (std::isfinite(square.trace())) continue;
    require_finite(sample.x, "X");
    if (variables > p && !std::isfinite(square(p, p)))
      fail_on_values({sample.y, sample.rows()}, "y");
    fail_on_values(sample.x, "X");
  }
  return total;
}

// A few rows of positive weight from across the sample. Monomials of y are left at 0, their centre.
Matrix probe_rows(const Sample& sample, Index variables, bool response) {
  const Index n = sample.rows(), wanted = std::min<Index>(n, 32);
  std::vector<Index> index;
  for (Index k = 0; k < wanted; ++k) {
    Index row = n * k / wanted;
    const Index end = n * (k + 1) / wanted;
    while (row < end && sample.weight(row) == 0) ++row;
    if (row < end) index.push_back(row);
  }
  Matrix rows = Matrix::Zero(length(index), variables);
  RowReader(sample.x, Vector::Zero(sample.cols())).read({0, length(index)}, rows, index.data());
  for (Index r = 0; response && r < length(index); ++r) {
    rows(r, variables - 1) = sample.y[index[r]];
  }
  return rows;
}

Group centred(double weight, const Vector& sum, Matrix scatter) {
  if (weight == 0) return {};
  const Vector mean = sum / weight;
  if (scatter.size() > 0) scatter -= weight * mean.lazyProduct(mean.transpose());
  return {weight, mean, std::move(scatter)};
}

void gather(const Sample& sample, const Slices* slices, const Request& request, bool by_slice,
            Moments& moments) {
  Sums sums = add_up(sample, moments.frame, request);
  const Index variables = moments.frame.origin.size();
  Matrix scatter = by_slice ? sums.squares[0] : std::move(sums.squares[0]);
  for (Index s = 1; s < request.scatters; ++s) scatter += sums.squares[s];
  const auto rows = sums.rows.leftCols(variables);
  moments.total = centred(sample.mass.weight, rows.colwise().sum(), std::move(scatter));
  moments.slices.clear();
  for (Index s = 0; slices && s < request.slices; ++s) {
    moments.slices.push_back(
        centred(slices->weights[s], rows.row(s), by_slice ? std::move(sums.squares[s]) : Matrix()));
  }
  moments.third.clear();
  for (Index k = 0; k < request.weightings.cols(); ++k) {
    moments.third.push_back(
        sums.squares[request.scatters + k] -
        third_moment_shift(moments.total, request.weightings.col(k), moments.total.mean));
  }
}

// Sums are taken about the mean of a few rows. That is as accurate as centring exactly unless the
// mean turns out to be far from it, in which case the pass is repeated about the true mean.
Moments accumulate_variables(const Sample& sample, const Slices* slices, const MomentNeeds& needs,
                             const std::vector<Substitution>& substitutions) {
  const Index p = sample.cols();
  const Index variables = p + (needs.degree > 0 ? sample.responses : Index{needs.response});
  Request request;
  if (slices) request = {slices->of_row.data(), length(slices->bins), 1, {}};
  if (needs.slice_scatter) request.scatters = request.slices;
  const Index thirds = needs.thirds(variables);
  request.weightings = Matrix::Zero(variables, thirds);
  request.weightings.bottomRows(thirds).setIdentity();

  Moments moments;
  moments.predictors = p;
  moments.mass = sample.mass;
  moments.error = moments.precision = Vector::Zero(variables);
  for (Index j = 0; j < p; ++j) {
    if (sample.x.column(j).scalar == Scalar::float32) {
      moments.precision(j) = std::numeric_limits<float>::epsilon();
    }
  }
  const Matrix probe = probe_rows(sample, variables, needs.response);
  const Matrix offsets = probe.rowwise() - probe.row(0);  // exactly 0 in a constant column
  moments.frame = {probe.row(0) + offsets.colwise().mean(), substitutions};
  gather(sample, slices, request, needs.slice_scatter, moments);

  bool far = false;
  for (Index j = 0; j < variables; ++j) {
    const double variance = moments.total.scatter(j, j) / moments.total.weight;
    const bool off_centre = moments.total.mean(j) * moments.total.mean(j) > 1e3 * variance;
    if ((!off_centre && variance > 1e-170) || moments.frame.replaces(j)) continue;
    far |= off_centre;
    const double spread = offsets.col(j).cwiseAbs().maxCoeff();
    if (spread > 0 && spread < 1e-85) {
      fail(j < p ? "X's " + sample.x.describe_column(j) : "y", " varies by only ", spread,
           ", too little for its moments in double precision. Rescale it.");
    }
  }
  if (far) {
    moments.frame.origin = moments.mean();
    gather(sample, slices, request, needs.slice_scatter, moments);
  }
  return moments;
}

}  // namespace

Moments accumulate(const Sample& sample, const Slices* slices, const MomentNeeds& needs,
                   const std::vector<Substitution>& substitutions) {
  if (needs.degree == 0) return accumulate_variables(sample, slices, needs, substitutions);
  const Powers powers = Powers::of(sample, needs.degree);
  const Matrix monomials = powers.evaluate(sample);
  Sample expanded = sample;
  expanded.y = monomials.data();
  expanded.responses = monomials.cols();
  Moments moments = accumulate_variables(expanded, slices, needs, substitutions);
  moments.powers = powers;
  return moments;
}

Matrix accumulate_third(const Sample& sample, const Moments& moments, const Vector& c) {
  const Sums sums = add_up(sample, moments.frame, {nullptr, 1, 0, c});
  return sums.squares[0] - third_moment_shift(moments.total, c, moments.total.mean);
}

double accumulation_size(Index rows, Index cols, Index slices, const MomentNeeds& needs) {
  const Index variables = cols + needs.extras(1), scatters = needs.slice_scatter ? slices : 1;
  const int copies = 1 + worker_count(row_tasks(rows, variables, slices, scatters).size());
  const double squares = static_cast<double>(scatters + needs.thirds(variables));
  return copies * (squares * variables + slices) * variables;
}

}  // namespace suffice
