#include "engines/accumulate.hpp"

#include <limits>
#include <numeric>

#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "linalg/thin_map.hpp"
#include "simd/rows.hpp"

namespace suffice {
namespace {

// What a pass adds up. All sums are about the frame's origin.
struct Request {
  const std::int32_t* slice_of = nullptr;
  Index slices = 1;                   // sums of rows
  Index scatters = 1;                 // 0, 1 for all rows, or one per slice
  Index thirds = 0;                   // sums of w t a a', where t is each of so many last variables
  const ThinMap* residual = nullptr;  // or else this one linear function of them
};

// Of a symmetric matrix, the columns that fill whole vectors are summed above the diagonal. The
// few after them would leave most of a vector idle in every row, so they are summed as rows.
Index whole_columns(Index variables) { return variables / 8 * 8; }

// Rows are padded to the panels' width, and only those parts of the squares mean anything.
struct Sums {
  Matrix rows;
  std::vector<Matrix> squares;  // the scatters, then the weighted ones

  void reset(const Request& request, Index variables) {
    rows.setZero(request.slices, padded_width(variables));
    squares.resize(request.scatters + request.thirds);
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
        placed_roots_(roots_.size()),
        position_(request.scatters > 1 ? height_ : 0) {
    if (variables_ > sample.cols())
      y_.emplace(MatrixView(sample.y, sample.rows(), sample.responses),
                 frame.origin.tail(sample.responses));
    if (request.thirds == 0) return;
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

    for (Index r = 0; roots && position && r < count; ++r) placed_roots_(position[r]) = roots[r];
    if (roots && position) roots = placed_roots_.data();

    const Lines next = x_.lines({block.end, block.end + count}, lines_);
    if (request_.scatters <= 1) add_rows({0, count}, slice_of, roots, 0);
    for (Index s = 0, begin = 0; s < request_.scatters; begin = ends_[s++]) {
      const auto rows = panel_.middleRows(begin, ends_[s] - begin);
      const Index first = next.size * begin / count, last = next.size * ends_[s] / count;
      if (position) add_rows({begin, ends_[s]}, nullptr, roots, s);
      add_square(sums.squares[s], rows, rows, {next.data + first, last - first});
    }
    if (copier_) add_weighted(count, roots, request_.scatters == 0 ? next : Lines());
  }

  // Adds these rows of the panel to the sum of slice `first` + slice_of[r].
  void add_rows(Range rows, const std::int32_t* slice_of, const double* roots, Index first) {
    SUFFICE_DISPATCH(add_rows)
    (panel_.data() + rows.begin * width_, width_, rows.size(), slice_of,
     roots ? roots + rows.begin : nullptr, &sums.rows(first, 0));
  }

  // square += left' right, which is symmetric.
  void add_square(Matrix& square, const ConstMatrixRef& left, const ConstMatrixRef& right,
                  Lines upcoming) const {
    const Index whole = whole_columns(variables_), rest = variables_ - whole;
    const Index early = upcoming.size * whole * whole / (whole * whole + 2 * rest * width_);
    add_product(square.topLeftCorner(whole, whole), left.leftCols(whole).transpose(),
                right.leftCols(whole), 1, {true, simd::unbounded, {upcoming.data, early}});
    add_product(square.bottomRows(rest), left.middleCols(whole, rest).transpose(), right, 1,
                {false, simd::unbounded, {upcoming.data + early, upcoming.size - early}});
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

  void add_weighted(Index count, const double* roots, Lines upcoming) {
    const auto rows = panel_.topRows(count);
    Matrix values(count, request_.residual ? 1 : 0);
    if (request_.residual) request_.residual->apply(rows.data(), width_, count, values.data());
    for (Index k = 0; k < request_.thirds; ++k) {
      if (!request_.residual) values = rows.col(variables_ - request_.thirds + k);
      for (Index r = 0; roots && r < count; ++r) values(r, 0) /= std::max(roots[r], 1e-300);
      copier_->read({0, count}, weighted_, nullptr, values.data());
      add_square(sums.squares[request_.scatters + k], rows, weighted_.topRows(count), upcoming);
    }
  }

  const Sample& sample_;
  const Frame& frame_;
  const Request& request_;
  const Index variables_, width_, height_;
  Matrix panel_, weighted_;
  RowReader x_;
  std::optional<RowReader> y_, copier_;
  Vector roots_, placed_roots_;  // in the order of the sample, and of the panel
  std::vector<std::int32_t> position_, ends_;
  std::vector<const void*> lines_;
};

Sums add_up(const Sample& sample, const Frame& frame, const Request& request) {
  const Index variables = frame.origin.size(), p = sample.cols();
  const Partition tasks = row_tasks(sample.rows(), variables, request.slices, request.scatters);
  const Index whole = whole_columns(variables), rest = variables - whole;
  Sums total;
  parallel_reduce(
      tasks.size(), [&] { return std::make_unique<Accumulator>(sample, frame, request); },
      [&](auto& worker, Index task) { worker->run(tasks[task]); },
      [&](auto& worker) {
        if (total.rows.size() == 0) return std::swap(total, worker->sums);
        total.rows += worker->sums.rows;
        for (Index s = 0; s < length(total.squares); ++s) {
          for (Index i = 0; i < variables; ++i) {
            const Index first = i < whole ? i : 0, size = (i < whole ? whole : variables) - first;
            total.squares[s].row(i).segment(first, size) +=
                worker->sums.squares[s].row(i).segment(first, size);
          }
        }
      });
  for (Matrix& square : total.squares) {
    square.conservativeResize(variables, variables);
    square.topRightCorner(whole, rest) = square.bottomLeftCorner(rest, whole).transpose();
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
  for (Index k = 0; k < request.thirds; ++k) {
    const Vector c = Vector::Unit(variables, variables - request.thirds + k);
    moments.third.push_back(sums.squares[request.scatters + k] -
                            third_moment_shift(moments.total, c, moments.total.mean));
  }
}

// Sums are taken about the mean of a few rows. That is as accurate as centring exactly unless the
// mean turns out to be far from it, in which case the pass is repeated about the true mean.
Moments accumulate_variables(const Sample& sample, const Slices* slices, const MomentNeeds& needs,
                             const std::vector<Substitution>& substitutions) {
  const Index p = sample.cols();
  const Index variables = p + (needs.degree > 0 ? sample.responses : Index{needs.response});
  Request request;
  if (slices) request = {slices->of_row.data(), length(slices->bins)};
  if (needs.slice_scatter) request.scatters = request.slices;
  request.thirds = needs.thirds(variables);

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
  const ThinMap residual(c);
  const Sums sums = add_up(sample, moments.frame, {nullptr, 1, 0, 1, &residual});
  return sums.squares[0] - third_moment_shift(moments.total, c, moments.total.mean);
}

double accumulation_size(Index rows, Index cols, Index slices, const MomentNeeds& needs) {
  const Index variables = cols + needs.extras(1), scatters = needs.slice_scatter ? slices : 1;
  const int copies = 1 + worker_count(row_tasks(rows, variables, slices, scatters).size());
  const double squares = static_cast<double>(scatters + needs.thirds(variables));
  return copies * (squares * variables + slices) * variables;
}

}  // namespace suffice
