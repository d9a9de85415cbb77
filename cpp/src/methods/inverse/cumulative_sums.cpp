#include "methods/inverse/cumulative_sums.hpp"

#include <algorithm>

#include "linalg/panel.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

// F, c and W at some threshold; W is empty for the SIR form.
struct Prefix {
  double f = 0;
  Vector c;
  Matrix w;
};

// The prefixes below and above each slice: one more than there are slices.
std::vector<Prefix> slice_prefixes(const Standardized& z) {
  const Index size = z.whitening.rank();
  const Index squared = z.options.kernel == Kernel::cumulative_sir ? 0 : size;
  const Matrix means = z.means();
  std::vector<Prefix> prefixes{{0, Vector::Zero(size), Matrix::Zero(squared, squared)}};
  for (Index h = 0; h < z.slice_count(); ++h) {
    Prefix next = prefixes.back();
    next.f += z.share(h);
    next.c += z.share(h) * means.row(h).transpose();
    if (squared > 0) next.w += z.share(h) * z.excess(h, means);
    prefixes.push_back(std::move(next));
  }
  return prefixes;
}

// A slice's rows in order of y.
struct SortedSlice {
  std::vector<Index> rows;
  std::vector<double> thresholds;  // the share of the rows tied here, given to the last of them
  double f_sum = 0;                // the sum of threshold * F over the slice
};

std::vector<SortedSlice> sort_slices(const Standardized& z, const std::vector<Prefix>& prefixes) {
  const Sample& sample = *z.sample;
  std::vector<SortedSlice> slices(z.slice_count());
  for (Index h = 0; h < length(slices); ++h) slices[h].rows.reserve(z.slices[h].mass.count);
  for (Index i = 0; i < sample.rows(); ++i) {
    if (sample.weight(i) > 0) slices[(*z.slice_of)(i)].rows.push_back(i);
  }
  const Partition tasks(length(slices), length(slices) * 2000 / sample.rows());
  parallel_for(tasks.size(), [&](Index task) {
    for (Index h = tasks[task].begin; h < tasks[task].end; ++h) {
      SortedSlice& slice = slices[h];
      std::vector<std::pair<double, Index>> entries;
      for (const Index row : slice.rows) entries.emplace_back(sample.y[row], row);
      std::sort(entries.begin(), entries.end());
      slice.thresholds.resize(entries.size());
      double f = prefixes[h].f, tied = 0;
      for (Index i = 0; i < length(entries); ++i) {
        slice.rows[i] = entries[i].second;
        tied += sample.weight(slice.rows[i]) / sample.mass.weight;
        if (i + 1 < length(entries) && entries[i + 1].first == entries[i].first) continue;
        f += tied;
        slice.f_sum += tied * f;
        slice.thresholds[i] = std::exchange(tied, 0);
      }
    }
  });
  return slices;
}

// Running sums of the rows of `terms`, from `start`.
Matrix running(Matrix terms, const Vector& start) {
  terms.row(0) += start.transpose();
  for (Index i = 1; i < terms.rows(); ++i) terms.row(i) += terms.row(i - 1);
  return terms;
}

// Walks up one slice a block at a time. With a_i a row's share, A = W + FI is the running sum of
// a_i z_i z_i'. It is never formed row by row: A q, for a vector q at each row, is a product with A
// at the start of the block plus a triangular product within it.
class Sweep {
 public:
  // `g` is E Fc, needed for the DR form; without it that form gets only its first-order sums.
  Sweep(const Standardized& z, const RowReader& reader, const Vector* g, CumulativeSums& sums)
      : z_(z),
        reader_(reader),
        g_(g),
        sums_(sums),
        second_order_(g || z.options.kernel == Kernel::cumulative_save) {}

  // `f_tail` is the sum of threshold * F from the slice's first row to the very last row.
  void run(const SortedSlice& slice, const Prefix& start, double f_tail) {
    f_ = start.f;
    c_ = start.c;
    tail_ = 1 - start.f;
    f_tail_ = f_tail;
    if (second_order_) a_ = start.w + start.f * z_.covariance();
    const Index height = second_order_ ? std::clamp<Index>(c_.size() / 16 * 8, 32, 128) : 128;
    for_each_block({0, length(slice.rows)}, height, [&](Range block) { add(slice, block); });
  }

 private:
  void add(const SortedSlice& slice, Range block) {
    const Index count = block.size();
    Vector share(count), threshold(count), f(count), tail(count), f_tail(count);
    for (Index i = 0; i < count; ++i) {
      share(i) = z_.sample->weight(slice.rows[block.begin + i]) / z_.sample->mass.weight;
      threshold(i) = slice.thresholds[block.begin + i];
      f(i) = f_ += share(i);
      tail(i) = std::exchange(tail_, tail_ - threshold(i));
      f_tail(i) = std::exchange(f_tail_, f_tail_ - threshold(i) * f(i));
    }
    const Matrix z =
        reader_.mapped(block, z_.whitening.map(), slice.rows.data(), z_.whitening.band());
    const Matrix az = share.asDiagonal() * z, c = running(az, c_);
    const Matrix weighted_c = threshold.asDiagonal() * c;
    c_ = c.bottomRows(1).transpose();
    sums_.ff += threshold.dot(f.cwiseAbs2());
    sums_.fc += weighted_c.transpose() * f;
    add_product(sums_.cc, c.transpose(), weighted_c, 1, {true});
    if (!second_order_) return;

    const Matrix transposed = z.transpose();
    const auto times_a = [&](const Matrix& q, double own_row) {
      Matrix inner = product(q, transposed), result = product(q, a_);
      inner.triangularView<Eigen::StrictlyUpper>().setZero();
      inner.diagonal() *= own_row;
      add_product(result, inner, az);
      return result;
    };
    const auto times_covariance = [&](const Matrix& q) {
      return z_.whitening.shrinkage() == 0 ? q : product(q, z_.covariance());
    };
    // Until the end, fw holds E FA, and ww a matrix whose sum with its transpose is E A^2.
    add_product(sums_.fw, az.transpose(), Matrix(f_tail.asDiagonal() * z), 1, {true});
    add_product(sums_.ww, az.transpose(), Matrix(tail.asDiagonal() * times_a(z, 0.5)));
    Matrix wc = times_a(c, 1) - f.asDiagonal() * times_covariance(c);
    if (g_) {
      sums_.wc += wc.transpose() * threshold;
      const Matrix wg = running((z * *g_).asDiagonal() * az, a_ * *g_) -
                        f.lazyProduct(times_covariance(g_->transpose()));
      add_product(sums_.wgc, wg.transpose(), weighted_c);
    } else {
      wc -= (0.5 * c.rowwise().squaredNorm()).asDiagonal() * c;
      add_product(sums_.wcc, wc.transpose(), weighted_c);
    }
    add_product(a_, az.transpose(), z);
  }

  const Standardized& z_;
  const RowReader& reader_;
  const Vector* g_;
  CumulativeSums& sums_;
  const bool second_order_;
  double f_ = 0;
  double tail_ = 0, f_tail_ = 0;  // sums of threshold, and of threshold * F, from here upwards
  Vector c_;
  Matrix a_;
};

}  // namespace

CumulativeSums::CumulativeSums(Index size)
    : fc(Vector::Zero(size)),
      wc(fc),
      cc(Matrix::Zero(size, size)),
      fw(cc),
      ww(cc),
      wcc(cc),
      wgc(cc) {}

CumulativeSums& CumulativeSums::operator+=(const CumulativeSums& other) {
  ff += other.ff;
  fc += other.fc;
  wc += other.wc;
  cc += other.cc;
  fw += other.fw;
  ww += other.ww;
  wcc += other.wcc;
  wgc += other.wgc;
  return *this;
}

CumulativeSums sum_over_slices(const Standardized& z, std::vector<Matrix>& blocks) {
  const std::vector<Prefix> prefixes = slice_prefixes(z);
  CumulativeSums sums(z.whitening.rank());
  for (Index h = 0; h < z.slice_count(); ++h) {
    const Prefix& at = prefixes[h + 1];
    sums.ff += z.share(h) * at.f * at.f;
    sums.fc += z.share(h) * at.f * at.c;
    sums.cc += z.share(h) * at.c.lazyProduct(at.c.transpose());
  }
  if (z.options.kernel == Kernel::cumulative_sir) return sums;
  for (Index h = 0; h < z.slice_count(); ++h) {
    const Prefix& at = prefixes[h + 1];
    const Vector wc = at.w * at.c, wg = at.w * sums.fc, weighted_c = z.share(h) * at.c;
    sums.wc += z.share(h) * wc;
    sums.fw += z.share(h) * at.f * at.w;
    sums.wcc += (wc - 0.5 * at.c.squaredNorm() * at.c).lazyProduct(weighted_c.transpose());
    sums.wgc += wg.lazyProduct(weighted_c.transpose());
    blocks.push_back(std::sqrt(z.share(h)) * at.w);
  }
  sums.ww = sum_of_squares(blocks);
  return sums;
}

CumulativeSums sum_over_rows(const Standardized& z) {
  const Index size = z.whitening.rank();
  const std::vector<Prefix> prefixes = slice_prefixes(z);
  const std::vector<SortedSlice> slices = sort_slices(z, prefixes);
  std::vector<double> f_tails(slices.size() + 1);
  for (Index h = length(slices) - 1; h >= 0; --h) f_tails[h] = f_tails[h + 1] + slices[h].f_sum;

  const RowReader reader(z.sample->x, z.whitening.mean());
  const Partition tasks(length(slices), length(slices) * 20'000 / (z.sample->rows() * size), 16);
  const auto sweep = [&](const Vector* g) {
    CumulativeSums total(size);
    parallel_reduce(
        tasks.size(), [] { return CumulativeSums(0); },
        [&](CumulativeSums& part, Index task) {
          part = CumulativeSums(size);
          for (Index h = tasks[task].begin; h < tasks[task].end; ++h) {
            Sweep(z, reader, g, part).run(slices[h], prefixes[h], f_tails[h]);
          }
        },
        [&](const CumulativeSums& part) { total += part; });
    return total;
  };
  CumulativeSums sums = sweep(nullptr);
  if (z.options.kernel == Kernel::cumulative_dr) sums = sweep(&sums.fc);
  mirror_upper(sums.cc);
  if (z.options.kernel == Kernel::cumulative_sir) return sums;

  // W = A - FI, so E FW = E FA - E F^2 I and E W^2 = E A^2 - (E FA) I - I (E FW).
  mirror_upper(sums.fw);
  sums.ww += Matrix(sums.ww.transpose());
  add_product(sums.ww, sums.fw, z.covariance(), -1);
  sums.fw -= sums.ff * z.covariance();
  add_product(sums.ww, z.covariance(), sums.fw, -1);
  mirror_upper(sums.ww);
  return sums;
}

}  // namespace suffice
