#include "methods/wide/steps.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "base/random.hpp"
#include "linalg/product.hpp"
#include "suffice/checks.hpp"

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
    const auto norm_of = [&] { return std::sqrt(trains_.dot(vector.cwiseAbs2())); };
    const double before = norm_of();
    Vector parts = Vector::Zero(size());
    for (int pass = 0; pass < 2; ++pass) {
      const Vector trained = trains_.cwiseProduct(vector);
      for (Index k = 0; k < size(); ++k) {
        const double part = vectors_[k].dot(trained);
        vector -= part * vectors_[k];
        parts[k] += part;
      }
    }
    const double norm = norm_of();
    if (!(norm > 1e-9 * before)) return false;
    for (Index k = 0; k < size(); ++k) {
      if (sources_[k].size() > 0) source -= parts[k] * sources_[k];
    }
    sources_.emplace_back(source / norm);
    vectors_.emplace_back(vector / norm);
    return true;
  }

  Index size() const { return length(vectors_); }
  const Vector& operator[](Index k) const { return vectors_[k]; }
  const Vector& last() const { return vectors_.back(); }
  Vector last_trained() const { return trains_.cwiseProduct(last()); }
  const Vector& last_source() const { return sources_.back(); }

 private:
  Vector trains_;
  std::vector<Vector> vectors_, sources_;
};

double held_out_share(const std::vector<Training>& splits, const std::vector<Matrix>& residuals) {
  double left = 0, total = 0;
  for (Index s = 1; s < length(splits); ++s) {
    left += splits[s].holds.dot(residuals[s].rowwise().squaredNorm());
    total += splits[s].holds.dot(splits[s].responses.rowwise().squaredNorm());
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
  const Vector& roots = columns.roots();
  return (roots.array() > 0).select(columns.times(direction).col(0).cwiseQuotient(roots), 0);
}

}  // namespace

Matrix Training::centred(const Matrix& values, const Vector& roots) const {
  const Vector trained = trains.cwiseProduct(roots);
  Matrix result = values;
  add_product(result, roots, product(trained.transpose(), values), -1 / trained.squaredNorm());
  return result;
}

// Costs are in multiplications for each value of X, of which reading it is worth 20.
Matrix RowProducts::times(const Matrix& values, Index to_come, std::vector<Matrix>* halfway) {
  const auto pass = static_cast<double>(20 + 4 * values.cols());
  const Index n = columns_.rows();
  spent_ += pass;
  if (formed_.size() == 0 && !columns_.sparse() && 8 * n <= columns_.cols() &&
      spent_ + pass * static_cast<double>(to_come) > static_cast<double>(n) / 2) {
    formed_ = columns_.of_rows();
  }
  if (formed_.size() > 0) return product(formed_, values);
  return columns_.there_and_back(values, halfway ? &halfway->emplace_back() : nullptr);
}

Steps take_steps(RowProducts& products, std::vector<Training>& splits, Index count, Index most,
                 double size) {
  const Columns& columns = products.columns();
  const Index n = columns.rows(), m = splits[0].responses.cols();
  const bool choose = count == automatic;
  const Index last = std::min({choose ? most : count, columns.varying(), n});
  const Index width = m * length(splits);
  require_memory(
      static_cast<double>(width) * static_cast<double>((2 + last) * columns.cols() + 2 * n * last),
      "The Krylov basis");
  std::vector<TrainedBasis> bases;
  std::vector<Matrix> residuals;
  for (Training& split : splits) {
    bases.emplace_back(split.trains).add(columns.roots());
    residuals.push_back(split.responses);
  }
  Steps best;
  if (choose) best.losses = {1.0};
  best.scores.resize(n, std::min(last * m, most_scores));
  Matrix duals = Matrix::Zero(n, m), trained(n, width);
  const double total = residuals[0].squaredNorm();
  double unfitted = 1;
  ProgressMeter meter(last);
  for (Index step = 1; step <= last; ++step, meter.advance()) {
    for (Index s = 0; s < length(splits); ++s) {
      trained.middleCols(s * m, m) = splits[s].trains.asDiagonal() * residuals[s];
    }
    const Matrix scores = products.times(trained, choose ? 0 : last - step,
                                         splits.size() == 1 ? &best.weights : nullptr);
    if (const Index first = (step - 1) * m; first < most_scores) {
      const Index more = std::min(m, most_scores - first);
      best.scores.middleCols(first, more) = scores.leftCols(more);
    }
    bool grew = false;
    for (Index c = 0; c < width; ++c) {
      const Index s = c / m;
      if (!bases[s].add(scores.col(c), s == 0 ? Vector(trained.col(c)) : Vector())) continue;
      const Vector along = bases[s].last_trained();
      const Matrix slopes = product(along.transpose(), residuals[s]);
      add_product(residuals[s], bases[s].last(), slopes, -1);
      if (s == 0) add_product(duals, bases[s].last_source(), slopes);
      grew |= s == 0;
    }
    if (!grew && step > 1) break;
    best.ends.push_back(bases[0].size() - 1);
    if (choose) best.losses.push_back(held_out_share(splits, residuals));
    if (!choose || step == 1 || gains(best.losses[step], best.losses[best.count], size)) {
      best.count = step;
      best.duals = duals;
      for (Index s = 0; s < length(splits); ++s) {
        splits[s].fitted = splits[s].responses - residuals[s];
      }
    }
    // In spectra the loss can stall for ten steps and then plunge, but only if there is something
    // left to fit and each step still fits some of it. The small difference of two columns shows
    // only once all else is fitted, so few columns are followed to the end.
    const double before = std::exchange(unfitted, residuals[0].squaredNorm() / total);
    const bool stalled = step >= best.count + patience ||
                         (step > best.count + 1 && unfitted > before * (1 - 1e-3 / size));
    if (choose &&
        (unfitted < 1e-3 * best.losses[best.count] || (stalled && columns.varying() > most))) {
      break;
    }
  }
  best.ends.resize(best.count);
  best.weights.resize(std::min(length(best.weights), best.count));
  best.scores.conservativeResize(n, std::min(best.count * m, most_scores));
  best.basis.resize(n, best.ends.back());
  for (Index k = 0; k < best.basis.cols(); ++k) best.basis.col(k) = bases[0][k + 1];
  best.slopes = product(best.basis.transpose(), splits[0].fitted);
  return best;
}

std::vector<Training> training_folds(const Columns& columns, const Units& units,
                                     const Vector& strata, bool ordered,
                                     const CrossValidation& cv) {
  // Folds break ties by the rows' places. A random number for each rank of the fingerprints breaks
  // them by the rows' values, and balances nothing in X, which would flatter the held-out loss.
  const Index n = columns.rows();
  Matrix keys = Matrix::Zero(n, 2);
  if (cv.splits.empty()) {
    const Vector prints = fingerprints(columns);
    const Vector means = to_matrix(units.sums(prints)).cwiseQuotient(to_matrix(units.totals()));
    std::vector<Index> order(units.count());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](Index a, Index b) { return means[a] < means[b]; });
    Vector draws(units.count());
    Random random(0);
    for (const Index u : order) draws[u] = random.uniform();
    std::map<double, double> least;
    for (Index i = 0; i < n; ++i) {
      if (units.labels()[i] < 0) continue;
      keys(i, 0) = draws[units.labels()[i]];
      if (ordered) continue;
      double& key = least.emplace(strata[i], keys(i, 0)).first->second;
      key = std::min(key, keys(i, 0));
    }
    for (Index i = 0; i < n; ++i) keys(i, 1) = ordered ? strata[i] : least[strata[i]];
  }
  const Folds folds(units, keys, cv);
  const Eigen::ArrayXd weights = to_matrix(units.weights()).col(0);
  const auto share = [&](const std::vector<double>& part) -> Vector {
    return (weights > 0).select(to_matrix(part).col(0).array() / weights, 0);
  };
  std::vector<Training> splits;
  for (Index k = 0; k < folds.size(); ++k) {
    const Fold fold = folds[k];
    splits.push_back({share(fold.train), share(fold.test)});
  }
  return splits;
}

// A pair of rows enters the held-out covariance twice, once from each one's fold, which doubles its
// variance under independence. A covariance needs no shrinkage, so it shows a weak direction among
// many columns long before the held-out loss does.
Index predicted_responses(const std::vector<Training>& splits, double size, double freedom) {
  const Index m = splits[0].responses.cols();
  Vector products = Vector::Zero(m), of_fits = products, of_responses = products;
  for (Index s = 1; s < length(splits); ++s) {
    TrainedBasis earlier(splits[s].holds);
    for (Index k = 0; k < m; ++k) {
      const Vector response = splits[s].responses.col(k), fit = splits[s].fitted.col(k);
      of_responses[k] += splits[s].holds.dot(response.cwiseAbs2());
      if (!earlier.add(fit)) continue;
      const Vector along = earlier.last_trained();
      const double length_left = along.dot(fit);
      products[k] += length_left * along.dot(response);
      of_fits[k] += length_left * length_left;
    }
  }
  const auto predicted = [&](Index k) {
    const double error = std::sqrt(2 * of_fits[k] * of_responses[k] / size);
    return MeanEstimate{products[k], error, freedom}.positive(0.05);
  };
  Index found = 0;
  while (found < m && predicted(found)) ++found;
  return found;
}

}  // namespace suffice
