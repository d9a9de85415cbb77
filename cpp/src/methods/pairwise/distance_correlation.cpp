// Distance correlation (Szekely, Rizzo & Bakirov 2007).
#include <numeric>

#include "base/random.hpp"
#include "base/sample.hpp"
#include "engines/pairs.hpp"
#include "suffice/checks.hpp"
#include "suffice/pairwise.hpp"

namespace suffice {
namespace {

constexpr Index most_exact_rows = 16'384, group_rows = 4096;

// In this order, moved and scaled into [-1, 1].
Matrix normalised(const MatrixView& values, const std::vector<Index>& order) {
  Matrix rows = to_matrix(values)(order, Eigen::placeholders::all) / 2;
  rows.rowwise() -= rows.row(0).eval();
  const double range = rows.cwiseAbs().maxCoeff();
  return range > 0 ? Matrix(rows / range) : rows;
}

// The mean product of two doubly centred distance matrices, from the sum of the products of their
// entries and from their row sums. Szekely & Rizzo (2014) give the unbiased form.
double covariance(double products, const Vector& a, const Vector& b, bool unbiased) {
  const double n = static_cast<double>(a.size());
  if (!unbiased) return (products - 2 * a.dot(b) / n + a.sum() * b.sum() / (n * n)) / (n * n);
  return (products - 2 * a.dot(b) / (n - 2) + a.sum() * b.sum() / ((n - 1) * (n - 2))) /
         (n * (n - 3));
}

double sum_of_squared_distances(const Matrix& rows) {
  return 2 * static_cast<double>(rows.rows()) *
         (rows.rowwise() - rows.colwise().mean()).squaredNorm();
}

}  // namespace

double distance_correlation(const MatrixView& x, const MatrixView& y, std::uint64_t seed,
                            const Context& context) {
  const ContextScope scope(context);
  const Index n = Sample({x, y}).rows();
  require_memory(3 * static_cast<double>(n) * static_cast<double>(x.cols() + y.cols()),
                 "Distance correlation");
  require_finite(x, "X");
  const bool sampled = n > most_exact_rows;
  std::vector<Index> order(n);
  std::iota(order.begin(), order.end(), 0);
  if (sampled) Random(seed).shuffle(order.data(), n);
  const Matrix all_x = normalised(x, order), all_y = normalised(y, order);

  double both = 0, of_x = 0, of_y = 0;
  for (const Range group : runs_of(n, sampled ? group_rows : n)) {
    const Matrix xs = all_x.middleRows(group.begin, group.size()),
                 ys = all_y.middleRows(group.begin, group.size());
    const Matrix ones = Matrix::Ones(group.size(), 1), none(group.size(), 0);
    const PairWeights a(xs, Profile::distance, ones), b(ys, Profile::distance, ones);
    const PairSums products = sum_pairs({&a, &b}, none);
    const Vector from_x = products.first_degrees, from_y = sum_pairs({&b}, none).degrees;
    both += covariance(products.degrees.sum(), from_x, from_y, sampled);
    of_x += covariance(sum_of_squared_distances(xs), from_x, from_x, sampled);
    of_y += covariance(sum_of_squared_distances(ys), from_y, from_y, sampled);
    if (!sampled) continue;
    // The bias that the statistic of all n rows would have, to first order.
    const double pairs = std::pow(static_cast<double>(group.size()), 2);
    const double mean_x = from_x.sum() / pairs, mean_y = from_y.sum() / pairs,
                 size = static_cast<double>(n);
    both += mean_x * mean_y / size;
    of_x += mean_x * mean_x / size;
    of_y += mean_y * mean_y / size;
  }
  return of_x > 0 && of_y > 0 ? std::sqrt(std::clamp(both / std::sqrt(of_x * of_y), 0.0, 1.0)) : 0;
}

}  // namespace suffice
