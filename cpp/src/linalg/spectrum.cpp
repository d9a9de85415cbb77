#include "linalg/spectrum.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "linalg/product.hpp"
#include "simd/reflect.hpp"

namespace suffice {
namespace {

constexpr Index small_size = 24;  // up to here, finding every eigenvector costs no more
using Solver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

std::vector<Index> by_falling_magnitude(const Solver& solver) {
  // The iteration converges on any finite matrix.
  if (solver.info() != Eigen::Success) fail("The moments overflow double precision. Rescale X.");
  const Vector& values = solver.eigenvalues();
  std::vector<Index> order(values.size());
  std::iota(order.rbegin(), order.rend(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return std::abs(values(a)) > std::abs(values(b)); });
  return order;
}

}  // namespace

// A / scale = Q T Q', for tridiagonal T and Q a product of Householder reflections.
struct Spectrum::Tridiagonal {
  Matrix reflections;  // row k holds, right of the diagonal, v_k; the reflection is I - v_k v_k'
  Vector diagonal, off_diagonal;
  double scale;

  // One sweep over the trailing upper triangle per step both applies the last reflection and
  // multiplies by the next.
  explicit Tridiagonal(const ConstMatrixRef& symmetric)
      : diagonal(symmetric.rows()),
        off_diagonal(symmetric.rows() - 1),
        scale(std::max(symmetric.cwiseAbs().maxCoeff(), 1e-300)) {
    const Index p = symmetric.rows();
    Matrix& a = reflections;
    a = symmetric / scale;
    Vector v = Vector::Zero(p), w = Vector::Zero(p), next = Vector::Zero(p);
    for (Index k = 0; k < p; ++k) {
      poll();
      const Index rest = p - k - 1;
      a.row(k).tail(rest + 1) -= (v(k) * w.tail(rest + 1) + w(k) * v.tail(rest + 1)).transpose();
      diagonal(k) = a(k, k);
      if (rest == 0) break;
      auto u = a.row(k).tail(rest);
      const double norm = u.norm();
      off_diagonal(k) = -std::copysign(norm, u(0));
      const double factor = norm > 1e-100 ? 1 / std::sqrt(norm * (norm + std::abs(u(0)))) : 0;
      u(0) -= off_diagonal(k);
      u *= factor;
      next.setZero();
      SUFFICE_DISPATCH(update_and_multiply)
      (&a(k + 1, k + 1), rest, p, &v(k + 1), &w(k + 1), u.data(), &next(k + 1));
      v.tail(rest) = u;
      w.tail(rest) = next.tail(rest) - 0.5 * next.tail(rest).dot(v.tail(rest)) * v.tail(rest);
    }
  }

  // Overwrites x by the solution of (T - shift I) solution = x, with partial pivoting.
  void solve_shifted(double shift, double* x) const {
    const Index p = diagonal.size();
    const auto safe = [](double pivot) { return std::abs(pivot) < 1e-16 ? 1e-16 : pivot; };
    Matrix band(p, 3);
    Eigen::RowVector3d row(diagonal(0) - shift, off_diagonal(0), 0);
    for (Index k = 0; k + 1 < p; ++k) {
      Eigen::RowVector3d below(off_diagonal(k), diagonal(k + 1) - shift,
                               k + 2 < p ? off_diagonal(k + 1) : 0);
      if (std::abs(below(0)) > std::abs(row(0))) {
        row.swap(below);
        std::swap(x[k], x[k + 1]);
      }
      row(0) = safe(row(0));
      band.row(k) = row;
      const double multiple = below(0) / row(0);
      x[k + 1] -= multiple * x[k];
      row = {below(1) - multiple * row(1), below(2) - multiple * row(2), 0};
    }
    x[p - 1] /= safe(row(0));
    for (Index k = p - 2; k >= 0; --k) {
      x[k] = (x[k] - band(k, 1) * x[k + 1] - (k + 2 < p ? band(k, 2) * x[k + 2] : 0)) / band(k, 0);
    }
  }

  // Inverse iteration on T, kept orthogonal within clusters, then back through the reflections.
  Matrix eigenvectors(const Vector& values, Index count) const {
    const Index p = diagonal.size();
    Matrix vectors(count, p);
    for (Index i = 0; i < count; ++i) {
      poll();
      Random random(0, i);
      for (Index j = 0; j < p; ++j) vectors(i, j) = random.uniform() - 0.5;
      // An offset keeps the shift clear of a cluster, whose vectors then grow at one rate.
      for (int iteration = 0; iteration < 4; ++iteration) {
        solve_shifted(values(i) / scale + 1e-13, &vectors(i, 0));
        orthonormalize_row(vectors, i);
      }
    }
    const Partition tasks(count, 8);
    parallel_for(tasks.size(), [&](Index task) {
      for (Index k = p - 2; k >= 0; --k) {
        const auto v = reflections.row(k).tail(p - k - 1);
        for (Index i = tasks[task].begin; i < tasks[task].end; ++i) {
          auto tail = vectors.row(i).tail(p - k - 1);
          tail -= tail.dot(v) * v;
        }
      }
    });
    return vectors;
  }
};

Spectrum::Spectrum(const ConstMatrixRef& symmetric)
    : solved_(symmetric), values_(symmetric.rows()) {
  if (symmetric.size() == 0) return;
  Solver solver;
  if (symmetric.rows() <= small_size) {
    solver.compute(Eigen::MatrixXd(symmetric));
    const std::vector<Index> order = by_falling_magnitude(solver);
    values_ = solver.eigenvalues()(order);
    vectors_ = solver.eigenvectors()(Eigen::placeholders::all, order).transpose();
    return;
  }
  tridiagonal_ = std::make_shared<const Tridiagonal>(symmetric);
  solver.computeFromTridiagonal(tridiagonal_->diagonal, tridiagonal_->off_diagonal,
                                Eigen::EigenvaluesOnly);
  values_ = tridiagonal_->scale * solver.eigenvalues()(by_falling_magnitude(solver));
}

Spectrum Spectrum::of_factor(const ConstMatrixRef& factor) {
  const bool wide = factor.rows() < factor.cols();
  Spectrum spectrum(wide ? gram(Matrix(factor.transpose())) : gram(factor));
  if (wide) spectrum.factor_ = factor;
  spectrum.values_.conservativeResizeLike(Vector::Zero(factor.cols()));
  spectrum.values_ = spectrum.values_.cwiseAbs();
  return spectrum;
}

Matrix Spectrum::matrix() const { return factor_.size() > 0 ? gram(factor_) : solved_; }

Matrix Spectrum::vectors(Index count) const {
  const Index solved = factor_.size() > 0 ? std::min<Index>(count, factor_.rows()) : count;
  Matrix leading =
      tridiagonal_ ? tridiagonal_->eigenvectors(values_, solved) : Matrix(vectors_.topRows(solved));
  if (factor_.size() == 0) return leading;
  Matrix mapped = Matrix::Zero(count, factor_.cols());
  add_product(mapped.topRows(solved), leading, factor_);
  orthonormalize_rows(mapped);
  return mapped;
}

double orthonormalize_row(MatrixRef rows, Index i) {
  const double largest = rows.row(i).cwiseAbs().maxCoeff();
  if (largest == 0) return 0;
  rows.row(i) /= largest;
  const double before = rows.row(i).norm();
  for (int pass = 0; pass < 2; ++pass) {
    for (Index k = 0; k < i; ++k) rows.row(i) -= rows.row(k).dot(rows.row(i)) * rows.row(k);
  }
  const double after = rows.row(i).norm();
  if (after > 0) rows.row(i) /= after;
  return after / before;
}

Index orthonormalize_rows(MatrixRef rows) {
  Index replaced = 0;
  for (Index i = 0; i < rows.rows(); ++i) {
    if (orthonormalize_row(rows, i) > 1e-14) continue;
    Index axis = 0;  // the one that the earlier rows cover least
    if (i > 0) rows.topRows(i).colwise().squaredNorm().minCoeff(&axis);
    rows.row(i).setZero();
    rows(i, axis) = 1;
    orthonormalize_row(rows, i);
    ++replaced;
  }
  return replaced;
}

}  // namespace suffice
