// Contour regression (Li, Zha & Chiaromonte 2005). Pairs of rows along which y changes little lie
// along its contours, so the mean K of their (z_i - z_j)(z_i - z_j)' is small in the subspace.
#include <algorithm>

#include "base/random.hpp"
#include "engines/pairs.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/inverse/row_problem.hpp"
#include "suffice/pairwise.hpp"

namespace suffice {
namespace {

// The pairs i < j with y_j - y_i <= gap, for ascending y. In W they form a band, so running sums
// stand in for the visit of each pair.
class Band {
 public:
  explicit Band(const WhiteRows& rows) : rows_(rows), below_(rows.size() + 1) {
    below_(0) = 0;
    for (Index i = 0; i < rows.size(); ++i) below_(i + 1) = below_(i) + rows.shares(i);
  }

  // The weight of the pairs of distinct rows. `starts` gets each row's first partner.
  double weight(double gap, std::vector<Index>& starts) const {
    const double* const y = rows_.y.data();
    double sum = 0;
    for (Index j = 0, i = 0; j < rows_.size(); ++j) {
      while (y[j] - y[i] > gap) ++i;
      starts[j] = i;
      sum += rows_.shares(j) * (below_(j) - below_(i));
    }
    return sum;
  }

  // The band of the least gap whose pairs weigh `wanted` or more. The number of pairs is nearly
  // linear in the gap, so false position needs few passes; halving takes over if it stalls.
  std::vector<Index> find(double wanted) const {
    const Index n = rows_.size();
    std::vector<Index> inner(n), outer(n), starts(n);
    double low = 0, high = rows_.y(n - 1) - rows_.y(0);
    if (!std::isfinite(high)) fail("The range of y is too large for double precision. Rescale it.");
    double short_by = wanted - weight(low, inner), over_by = weight(high, outer) - wanted;
    if (short_by <= 0) return inner;
    for (int pass = 0, side = 0;; ++pass) {
      poll();
      // Only the gaps of pairs in the outer band and not the inner one can be the answer.
      double least = high, most = low;
      for (Index j = 0; j < n; ++j) {
        if (outer[j] == inner[j]) continue;
        least = std::min(least, rows_.y(j) - rows_.y(inner[j] - 1));
        most = std::max(most, rows_.y(j) - rows_.y(outer[j]));
      }
      if (least >= most) return outer;
      const double fraction = pass < 16 ? short_by / (short_by + over_by) : 0.5;
      const double gap =
          std::clamp(low + fraction * (high - low), least, std::nextafter(most, 0.0));
      const double excess = weight(gap, starts) - wanted;
      const int now = excess >= 0 ? 1 : -1;
      (now > 0 ? high : low) = gap;
      (now > 0 ? over_by : short_by) = std::abs(excess);
      (now > 0 ? outer : inner).swap(starts);
      if (std::exchange(side, now) == now) (now > 0 ? short_by : over_by) /= 2;
    }
  }

  PairSums sums(const std::vector<Index>& starts) const {
    const Index n = rows_.size(), p = rows_.z.cols();
    Matrix running(n + 1, p);
    running.row(0).setZero();
    Vector later = Vector::Zero(n + 1);  // the changes in the weight of a row's later partners
    for (Index j = 0; j < n; ++j) {
      running.row(j + 1) = running.row(j) + rows_.shares(j) * rows_.z.row(j);
      later(starts[j]) += rows_.shares(j);
      later(j) -= rows_.shares(j);
    }
    Vector degrees(n);
    double above = 0;
    for (Index j = 0; j < n; ++j)
      degrees(j) = rows_.shares(j) * ((above += later(j)) + below_(j) - below_(starts[j]));
    const Matrix half = sum_row_blocks(n, p * p, p, p, [&](Index begin, Index end, Matrix& part) {
      Matrix partners(end - begin, p);
      for (Index j = begin; j < end; ++j)
        partners.row(j - begin) = rows_.shares(j) * (running.row(j) - running.row(starts[j]));
      add_product(part, rows_.z.middleRows(begin, end - begin).transpose(), partners);
    });
    return {degrees, half + half.transpose(), 0};
  }

 private:
  const WhiteRows& rows_;
  Vector below_;
};

Matrix simple_contours(const RowProblem& problem, double share) {
  const Sample& sample = problem.sample;
  std::vector<std::pair<double, Index>> entries;
  for (const Index row : counted_rows(sample)) entries.emplace_back(sample.y[row], row);
  std::sort(entries.begin(), entries.end());
  std::vector<Index> order;
  for (const auto& entry : entries) order.push_back(entry.second);
  const WhiteRows rows(sample, problem.whitening, std::move(order));
  const Band band(rows);
  // A row of whole weight stands for several, whose pairs with each other are kept at no distance.
  const double squares = rows.shares.squaredNorm();
  const double repeats =
      sample.mass.whole ? std::max(squares - 1 / sample.mass.weight, 0.0) / 2 : 0;
  const double all = (1 - squares) / 2 + repeats;
  const double wanted = sample.classes.empty() ? share * all * (1 - 1e-12) - repeats : 0;
  const PairSums sums = band.sums(band.find(wanted));
  if (!(sums.degrees.sum() > 1e-14))
    fail<InsufficientData>("No two rows have the same class, or close enough values, of y.");
  return sums.of_differences(rows.z) / (sums.degrees.sum() + 2 * repeats);
}

// The rows of one group, with their squared distances.
class Tubes {
 public:
  Tubes(const WhiteRows& rows, const Vector& y, Range group)
      : z_(rows.z.middleRows(group.begin, group.size())),
        distances_(PairWeights(z_, Profile::squared_distance).dense()),
        series_(Matrix::Zero(3, (group.size() + 7) / 8 * 8)) {
    for (Index k = 0; k < group.size(); ++k) {
      const double share = rows.shares(group.begin + k), value = y(group.begin + k);
      series_.col(k) << share, share * value, share * value * value;
    }
  }

  // The squared radius at which the average tube holds that many rows.
  double radius(Index tube_rows) const {
    const Index n = z_.rows();
    std::vector<double> offsets;
    for (Index i = 0; i < std::min<Index>(n - 1, 64); ++i) {
      const double length = distances_(i, i + 1);
      for (Index k = 0; length > 0 && k < n; ++k) {
        offsets.push_back(distances_(i, k) -
                          std::pow(distances_(i, k) + length - distances_(i + 1, k), 2) /
                              (4 * length));
      }
    }
    if (offsets.empty()) return 1;
    const auto at = offsets.begin() + length(offsets) / n * std::min(tube_rows, n - 1);
    std::nth_element(offsets.begin(), at, offsets.end());
    return std::max(*at, 0.0) * (1 + 1e-9) + 1e-9;  // so that rounding does not split ties
  }

  // Adds the kept pairs' products to the top of `sums`, and their weight to its last row.
  void add_quietest(double share, double radius, Matrix& sums) const {
    const Index n = z_.rows();
    std::vector<double> variances;
    variances.reserve(n * (n - 1) / 2);
    Matrix of_tubes(n, 3);
    for (Index i = 0; i < n; ++i) {
      poll();
      SUFFICE_DISPATCH(sum_over_tubes)
      ({i, series_.cols(), distances_.data(), distances_.cols(), radius, series_.data()},
       of_tubes.data());
      for (Index j = 0; j < i; ++j) {
        const double* const s = &of_tubes(j, 0);
        // With Bessel's correction, lest tubes of few rows look quiet.
        const double spare = s[0] - (series_(0, i) + series_(0, j)) / 2;
        const bool is_line = distances_(i, j) > 1e-18 && spare > 0;
        variances.push_back(is_line ? (s[2] - s[1] * s[1] / s[0]) / spare : HUGE_VAL);
      }
    }
    std::vector<double> sorted = variances;
    const auto last =
        sorted.begin() + static_cast<Index>(share * static_cast<double>(sorted.size() - 1));
    std::nth_element(sorted.begin(), last, sorted.end());
    const double limit = std::min(*last + 1e-12, 1e300);
    Matrix partners = Matrix::Zero(n, z_.cols());
    Vector degrees = Vector::Zero(n);
    for (Index i = 0, pair = 0; i < n; ++i) {
      for (Index j = 0; j < i; ++j) {
        if (variances[pair++] > limit) continue;
        const double weight = series_(0, i) * series_(0, j);
        partners.row(i) += weight * z_.row(j);
        degrees(i) += weight;
        degrees(j) += weight;
      }
    }
    const Matrix half = product(z_.transpose(), partners);
    sums.topRows(z_.cols()) += PairSums{degrees, half + half.transpose(), 0}.of_differences(z_);
    sums(z_.cols(), 0) += degrees.sum();
  }

 private:
  const Matrix z_, distances_;
  Matrix series_;  // the rows' shares, times 1, y and y^2
};

Matrix general_contours(const RowProblem& problem, const ContourOptions& options) {
  const WhiteRows rows(problem.sample, problem.whitening, options.seed);
  const Vector y = standardised(rows.y, rows.shares);
  const std::vector<Range> groups = runs_of(rows.size(), 256);
  const double radius = Tubes(rows, y, groups[0]).radius(options.tube_rows);
  const Index p = rows.z.cols();
  Matrix total = Matrix::Zero(p + 1, p);
  parallel_reduce(
      length(groups), [&] { return Matrix(p + 1, p); },
      [&](Matrix& sums, Index g) {
        Tubes(rows, y, groups[g]).add_quietest(options.share, radius, sums.setZero());
      },
      [&](const Matrix& sums) { total += sums; });
  if (!(total(p, 0) > 0)) fail<InsufficientData>("Too few rows of X differ to draw contours.");
  return total.topRows(p) / total(p, 0);
}

}  // namespace

// The kernel is (cI - K)^2. Pairs chosen by y alone leave K = 2 outside the subspace; tubes favour
// long or short pairs, so there c is K's largest eigenvalue.
Reduction fit(const ContourOptions& options, const Data& data, const Context& context) {
  const ContextScope scope(context);
  if (!(options.share > 0 && options.share <= 1))
    fail("share must be above 0 and at most 1, but is ", options.share, ".");
  require_between("tube_rows", options.tube_rows, 2, 256);
  const RowProblem problem("ContourRegression", options.n_components, data, options.general);
  Matrix contours = options.general ? general_contours(problem, options)
                                    : simple_contours(problem, options.share);
  contours.diagonal().array() -= options.general ? Spectrum(contours).values()(0) : 2;
  return reduce_like(Kernel::directional_regression, options.n_components, problem,
                     Spectrum(gram(contours)));
}

}  // namespace suffice
