#include "methods/wide/steps.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/memory.hpp"
#include "base/random.hpp"
#include "engines/significance.hpp"
#include "linalg/product.hpp"

namespace suffice {
namespace {

constexpr Index patience = 15;

// Vectors over all rows that are orthonormal on the training rows.
class TrainedBasis {
 public:
  explicit TrainedBasis(const Vector& trains) : trains_(trains) {}

  // Adds what the basis does not span of `vector`, if anything. `source` undergoes the same
  // operations, so Z Z' source remains the vector.
  bool add(Vector vector, Vector source = {}) {
    const double before = trains_.cwiseProduct(vector).norm();
    Vector parts = Vector::Zero(length(vectors_));
    for (int pass = 0; pass < 2; ++pass) {
      for (Index k = 0; k < length(vectors_); ++k) {
        const double part = trained_[k].dot(vector);
        vector -= part * vectors_[k];
        parts[k] += part;
      }
    }
    const double norm = trains_.cwiseProduct(vector).norm();
    if (!(norm > 1e-9 * before)) return false;
    for (Index k = 0; k < length(sources_); ++k) {
      if (sources_[k].size() > 0) source -= parts[k] * sources_[k];
    }
    sources_.emplace_back(source / norm);
    vectors_.emplace_back(vector / norm);
    trained_.emplace_back(trains_.cwiseProduct(vectors_.back()));
    return true;
  }

  const Vector& last() const { return vectors_.back(); }
  const Vector& last_trained() const { return trained_.back(); }
  const Vector& last_source() const { return sources_.back(); }

 private:
  Vector trains_;
  std::vector<Vector> vectors_, trained_, sources_;
};

double held_out_share(const std::vector<Training>& splits, const std::vector<Matrix>& residuals) {
  double left = 0, total = 0;
  for (Index s = 1; s < length(splits); ++s) {
    for (Index i = 0; i < residuals[s].rows(); ++i) {
      if (splits[s].trains[i] != 0) continue;
      left += residuals[s].row(i).squaredNorm();
      total += splits[s].responses.row(i).squaredNorm();
    }
  }
  return total > 0 ? left / total : 1;
}

// A number for each row that differs between different rows, in whatever order they come.
Vector fingerprints(const Columns& columns) {
  Random random(0);
  Matrix direction = Matrix::Zero(columns.cols(), 1);
  for (Index j = 0; j < columns.cols(); ++j) {
    if (columns.factors()[j] > 0) direction(j, 0) = random.uniform() - 0.5;
  }
  return columns.times(direction).col(0).cwiseQuotient(columns.roots());
}

}  // namespace

Matrix Training::centred(const Matrix& values, const Vector& roots) const {
  const Vector trained = trains.cwiseProduct(roots);
  Matrix result = values;
  add_product(result, roots, product(trained.transpose(), values), -1 / trained.squaredNorm());
  return result;
}

// Costs are in multiplications for each value of X, of which reading it is worth 20.
Matrix RowProducts::times(const Matrix& values, Index to_come) {
  const auto pass = static_cast<double>(20 + 4 * values.cols());
  const Index n = columns_.rows();
  spent_ += pass;
  if (formed_.size() == 0 && !columns_.sparse() && 8 * n <= columns_.cols() &&
      spent_ + pass * static_cast<double>(to_come) > static_cast<double>(n) / 2) {
    formed_ = columns_.of_rows();
  }
  return formed_.size() > 0 ? product(formed_, values) : columns_.there_and_back(values);
}

Steps take_steps(RowProducts& products, std::vector<Training>& splits, Index count, Index most,
                 double size) {
  const Columns& columns = products.columns();
  const Index n = columns.rows(), m = splits[0].responses.cols();
  const bool choose = count == automatic;
  const Index last = std::min({choose ? most : count, columns.varying(), n});
  const Index width = m * length(splits);
  require_memory(
      static_cast<double>(width) * static_cast<double>(2 * columns.cols() + 3 * n * last),
      "The Krylov basis");
  std::vector<TrainedBasis> bases;
  std::vector<Matrix> residuals;
  for (Training& split : splits) {
    bases.emplace_back(split.trains).add(columns.roots());
    residuals.push_back(split.responses);
  }
  Steps best;
  if (choose) best.losses = {1.0};
  Matrix duals = Matrix::Zero(n, m), trained(n, width);
  const double total = residuals[0].squaredNorm();
  double unfitted = 1;
  ProgressMeter meter(last);
  for (Index step = 1; step <= last; ++step, meter.advance()) {
    for (Index s = 0; s < length(splits); ++s) {
      trained.middleCols(s * m, m) = splits[s].trains.asDiagonal() * residuals[s];
    }
    const Matrix scores = products.times(trained, choose ? 0 : last - step);
    bool grew = false;
    for (Index c = 0; c < width; ++c) {
      const Index s = c / m;
      if (!bases[s].add(scores.col(c), s == 0 ? Vector(trained.col(c)) : Vector())) continue;
      const Matrix slopes = product(bases[s].last_trained().transpose(), residuals[s]);
      add_product(residuals[s], bases[s].last(), slopes, -1);
      if (s == 0) add_product(duals, bases[s].last_source(), slopes);
      grew |= s == 0;
    }
    if (!grew && step > 1) break;
    if (choose) best.losses.push_back(held_out_share(splits, residuals));
    if (!choose || step == 1 || gains(best.losses[step], best.losses[best.count], size)) {
      best.count = step;
      best.duals = duals;
      for (Index s = 0; s < length(splits); ++s) {
        splits[s].fitted = splits[s].responses - residuals[s];
      }
    }
    // In spectra the loss can stall for ten steps and then plunge, but only if there is something
    // left to fit and each step still fits some of it.
    const double before = std::exchange(unfitted, residuals[0].squaredNorm() / total);
    if (choose && (unfitted < 1e-3 * best.losses[best.count] || step >= best.count + patience ||
                   (step > best.count + 1 && unfitted > before * (1 - 1e-3 / size)))) {
      break;
    }
  }
  return best;
}

std::vector<Training> make_splits(const Columns& columns, const Vector& strata, bool ordered,
                                  Index folds) {
  const Index n = columns.rows();
  std::vector<Training> splits(1 + folds, {Vector::Ones(n), {}, {}});
  if (folds == 0) return splits;
  std::vector<Index> rows;
  for (Index i = 0; i < n; ++i) {
    if (columns.roots()[i] > 0) rows.push_back(i);
  }
  Vector keys = strata, prints = Vector::Zero(n);
  const auto sort = [&] {
    std::sort(rows.begin(), rows.end(), [&](Index a, Index b) {
      return keys[a] != keys[b] ? keys[a] < keys[b] : prints[a] < prints[b];
    });
  };
  sort();
  const auto tied = [&](Index a, Index b) { return keys[a] == keys[b]; };
  double resolution = 0;
  if (std::adjacent_find(rows.begin(), rows.end(), tied) != rows.end()) {
    prints = fingerprints(columns);
    std::map<double, double> least;
    for (const Index i : rows) {
      double& print = least.emplace(strata[i], prints[i]).first->second;
      print = std::min(print, prints[i]);
      resolution = std::max(resolution, 1e-12 * std::abs(prints[i]));
    }
    for (const Index i : rows) keys[i] = ordered ? strata[i] : least[strata[i]];
    sort();
  }
  Index distinct = 0;
  for (Index r = 0; r < length(rows); ++r) {
    distinct +=
        r == 0 || !tied(rows[r - 1], rows[r]) || prints[rows[r]] - prints[rows[r - 1]] > resolution;
    splits[1 + (distinct - 1) % folds].trains[rows[r]] = 0;
  }
  if (distinct < folds) splits.resize(1 + distinct);
  return splits;
}

// A pair of rows enters the held-out covariance twice, once from each one's fold, which doubles its
// variance under independence.
Index predicted_responses(const std::vector<Training>& splits, double size) {
  const Index m = splits[0].responses.cols();
  Vector products = Vector::Zero(m), of_fits = products, of_responses = products;
  for (Index s = 1; s < length(splits); ++s) {
    const Vector held = 1 - splits[s].trains.array();
    TrainedBasis earlier(held);
    for (Index k = 0; k < m; ++k) {
      const Vector response = held.cwiseProduct(splits[s].responses.col(k));
      const Vector fit = held.cwiseProduct(splits[s].fitted.col(k));
      of_responses[k] += response.squaredNorm();
      if (!earlier.add(fit)) continue;
      const double length_left = earlier.last().dot(fit);
      products[k] += length_left * earlier.last().dot(response);
      of_fits[k] += length_left * length_left;
    }
  }
  Index found = 0;
  while (found < m &&
         products[found] >
             critical_score(size) * std::sqrt(2 * of_fits[found] * of_responses[found] / size)) {
    ++found;
  }
  return found;
}

}  // namespace suffice
