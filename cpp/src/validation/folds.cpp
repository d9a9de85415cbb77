#include <algorithm>
#include <limits>
#include <numeric>

#include "base/finite.hpp"
#include "linalg/matrix.hpp"
#include "suffice/validation.hpp"
#include "validation/draws.hpp"

namespace suffice {
namespace {

void check_split(const Split& split, const std::vector<double>& weights) {
  std::vector<char> trains(weights.size());
  for (const auto* rows : {&split.train, &split.test}) {
    bool counts = false;
    for (const Index i : *rows) {
      require_between("A row in cv", i, 0, length(weights) - 1);
      if (rows == &split.train) trains[i] = 1;
      if (rows == &split.test && trains[i])
        fail("A split in cv both fits and holds out row ", i, ".");
      counts |= weights[i] > 0;
    }
    if (counts) continue;
    fail("A split in cv has no ", rows == &split.train ? "training" : "held-out",
         " rows of positive weight.");
  }
}

// The units by rising mean of the strata, and at random where those tie.
struct Ranking {
  Ranking(const Units& units, const MatrixView& strata, Random& random)
      : keys(Matrix::Zero(units.count(), std::max<Index>(strata.cols(), 1))), order(units.count()) {
    if (units.size() <= 1 && units.count() < 2) {
      fail<InsufficientData>(
          "Holding rows out needs at least 2 independent units, but all rows are one group or "
          "copies of one row (n_samples=1). Give more groups, or set what was to be chosen.");
    }
    if (strata.cols() > 0 && strata.rows() != units.rows()) {
      fail("There are ", units.rows(), " rows but strata for ", strata.rows(), ".");
    }
    require_finite(strata, "y");
    for (Index j = 0; j < strata.cols(); ++j) {
      const Column column = strata.column(strata.cols() - 1 - j);
      std::vector<double> seen(units.count());
      for (Index i = 0; i < units.rows(); ++i) {
        const Index u = units.labels()[i];
        if (u < 0) continue;
        // A running mean is exact for a unit of equal values, so that its ties stay ties.
        const double share = units.weights()[i] / (seen[u] += units.weights()[i]);
        keys(u, j) += share * column[i] - share * keys(u, j);
      }
    }
    std::vector<std::pair<double, Index>> sorted(order.size());
    for (Index u = 0; u < units.count(); ++u) sorted[u] = {keys(u, 0), u};
    Random(random.bits()).shuffle(sorted.data(), units.count());
    std::stable_sort(sorted.begin(), sorted.end(), [&](const auto& a, const auto& b) {
      if (a.first != b.first || keys.cols() == 1) return a.first < b.first;
      const double *left = &keys(a.second, 0), *right = &keys(b.second, 0);
      return std::lexicographical_compare(left, left + keys.cols(), right, right + keys.cols());
    });
    for (Index k = 0; k < units.count(); ++k) order[k] = sorted[k].second;
  }

  bool ties_with_previous(Index k) const {
    return k > 0 && keys(order[k], 0) == keys(order[k - 1], 0);
  }

  Matrix keys;
  std::vector<Index> order;
};

}  // namespace

Split Fold::rows() const {
  Split split;
  for (Index i = 0; i < length(train); ++i) {
    if (train[i] > 0) split.train.push_back(i);
    if (test[i] > 0) split.test.push_back(i);
  }
  return split;
}

Folds::Folds(const Units& units, const MatrixView& strata, const CrossValidation& cv,
             std::uint64_t seed)
    : size_(length(cv.splits)), weights_(units.weights()), given_(cv.splits) {
  for (const Split& split : given_) check_split(split, weights_);
  if (!given_.empty()) return;
  if (cv.folds < 2) fail("cv must be at least 2 folds, or some splits, but is ", cv.folds, ".");
  Random random(seed);
  const Ranking ranking(units, strata, random);
  const double available = units.frequencies() ? units.size() : static_cast<double>(units.count());
  size_ = static_cast<Index>(std::min(static_cast<double>(cv.folds), available));
  if (units.frequencies()) {
    divide(1.0 / static_cast<double>(size_), random.bits());
    return;
  }
  // Each run of units goes round the folds. The order of the round changes only between strata, so
  // a class of k units is in min(k, folds) of them.
  std::vector<Index> round(size_), fold_of_unit(units.count());
  std::iota(round.begin(), round.end(), 0);
  for (Index k = 0; k < units.count(); ++k) {
    if (k % size_ == 0 && !ranking.ties_with_previous(k)) random.shuffle(round.data(), size_);
    fold_of_unit[ranking.order[k]] = round[k % size_];
  }
  for (const Index u : units.labels()) fold_of_.push_back(u < 0 ? -1 : fold_of_unit[u]);
}

Folds Folds::holdout(const Units& units, const MatrixView& strata, double fraction,
                     std::uint64_t seed) {
  if (!(fraction > 0 && fraction < 1)) {
    fail("The held-out fraction must lie strictly between 0 and 1, but is ", fraction, ".");
  }
  Random random(seed);
  const Ranking ranking(units, strata, random);
  Folds folds;
  folds.size_ = 1;
  folds.weights_ = units.weights();
  if (units.frequencies()) {
    folds.divide(fraction, random.bits());
    return folds;
  }
  // One unit from each of that many equal runs.
  const Index count = units.count();
  const Index held =
      std::clamp<Index>(std::llround(fraction * static_cast<double>(count)), 1, count - 1);
  std::vector<Index> fold_of_unit(count, -1);
  for (Index k = 0; k < held; ++k) {
    const Index first = k * count / held;
    fold_of_unit[ranking.order[first + random.below((k + 1) * count / held - first)]] = 0;
  }
  for (const Index u : units.labels()) folds.fold_of_.push_back(u < 0 ? -1 : fold_of_unit[u]);
  return folds;
}

// Each observation falls in each fold with this probability. Equal parts of every row would make
// the held-out rows a copy of the others.
void Folds::divide(double share, std::uint64_t seed) {
  Random random(seed);
  const Index n = length(weights_);
  const double total = std::accumulate(weights_.begin(), weights_.end(), 0.0);
  shared_.resize(size_ * n);
  std::vector<double> left = weights_;
  double total_left = total;
  for (Index fold = 0; fold < size_; ++fold) {
    // Selection sampling, a row at a time, gives each fold its number of observations.
    const double end = std::round(share * total * static_cast<double>(fold + 1));
    double wanted = std::clamp(end, 1.0, size_ == 1 ? total - 1 : total) - (total - total_left);
    double unseen = total_left;
    total_left -= wanted;
    for (Index i = 0; i < n && unseen > 0; ++i) {
      const double drawn = std::clamp(binomial(left[i], wanted / unseen, random),
                                      wanted - (unseen - left[i]), wanted);
      unseen -= left[i];
      wanted -= drawn;
      left[i] -= shared_[fold * n + i] = drawn;
    }
  }
}

Fold Folds::operator[](Index fold) const {
  require_between("A fold", fold, 0, size_ - 1);
  const Index n = length(weights_);
  Fold result{std::vector<double>(n), std::vector<double>(n)};
  if (!given_.empty()) {
    for (const Index i : given_[fold].train) result.train[i] = weights_[i];
    for (const Index i : given_[fold].test) result.test[i] = weights_[i];
    return result;
  }
  for (Index i = 0; i < n; ++i) {
    result.test[i] = shared_.empty() ? weights_[i] * (fold_of_[i] == fold) : shared_[fold * n + i];
    result.train[i] = weights_[i] - result.test[i];
  }
  return result;
}

std::vector<double> Folds::pool(const std::vector<std::vector<double>>& losses) const {
  const Index n = length(weights_);
  std::vector<double> means(n, std::numeric_limits<double>::quiet_NaN()), held(n);
  for (Index fold = 0; fold < length(losses); ++fold) {
    const Fold weights = (*this)[fold];
    const std::vector<Index> rows = weights.rows().test;
    if (rows.size() != losses[fold].size()) {
      fail("Fold ", fold, " holds out ", rows.size(), " rows, not ", losses[fold].size(), ".");
    }
    for (Index k = 0; k < length(rows); ++k) {
      const Index i = rows[k];
      const double before = held[i] > 0 ? means[i] * held[i] : 0;
      means[i] = (before + weights.test[i] * losses[fold][k]) / (held[i] += weights.test[i]);
    }
  }
  return means;
}

}  // namespace suffice
