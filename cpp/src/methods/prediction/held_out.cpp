#include "methods/prediction/held_out.hpp"

#include <numeric>

#include "base/finite.hpp"
#include "engines/row_blocks.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"

namespace suffice {
namespace {

constexpr Index most_test_rows = 10'000, most_test_values = 20'000'000;
using Eigen::placeholders::all;

// A fold's scores may differ from the final ones in sign, order and scale. This gives their best
// linear prediction of the final ones, so that settings carry over from one to the other.
Matrix aligned(const Array& given, const Matrix& scores, const std::vector<double>& train) {
  if (given.rows != scores.rows() || given.cols < 1)
    fail("A refit must give scores for all ", scores.rows(), " rows, but gave ", given.rows, ".");
  require_finite(given, "The scores of a refit");
  const Vector weights = Eigen::Map<const Vector>(train.data(), length(train));
  const Matrix own = to_matrix(given), x = Scaling(own, weights).apply(own);
  const Vector centre = Scaling(scores, weights).centre;
  const Matrix weighted = (weights / weights.sum()).asDiagonal() * x;
  const Matrix slopes =
      jittered(product(weighted.transpose(), x), 1e-13)
          .solve(product(weighted.transpose(), Matrix(scores.rowwise() - centre.transpose())));
  return product(x, slopes).rowwise() + centre.transpose();
}

std::optional<Folds> folds_of(const LinkProblem& problem, const CrossValidation& cv,
                              std::uint64_t seed) {
  const Units& units = problem.units;
  if (units.count() < 2) return {};
  const Matrix strata = problem.outcome == LinkTarget::counts ? problem.y.leftCols(1) : problem.y;
  // With very many rows, the fit keeps all that the test does not need.
  if (cv.splits.empty() && cv.folds >= 2 && units.count() > cv.folds * most_test_rows) {
    const double share = most_test_rows / static_cast<double>(units.count());
    return Folds::holdout(units, strata, share, seed);
  }
  return Folds(units, strata, cv, seed);
}

}  // namespace

HeldOutRows::HeldOutRows(const LinkProblem& problem, const std::vector<Fold>& given,
                         const CrossValidation& cv, std::uint64_t seed, Index enough,
                         const Refit& refit) {
  const std::optional<Folds> made = given.empty() ? folds_of(problem, cv, seed) : std::nullopt;
  const Index most = made ? made->size() : length(given);
  const Index largest = std::clamp<Index>(most_test_values / problem.outputs, 1, most_test_rows);
  std::vector<double> weights;
  ProgressMeter meter(most);
  for (Index number = 0; number < most && length(positions) < enough; ++number, meter.advance()) {
    const Fold fold = made ? (*made)[number] : given[number];
    if (length(fold.train) != problem.x.rows() || fold.test.size() != fold.train.size())
      fail("A fold needs two weights for each of the ", problem.x.rows(), " rows.");
    const Split split = fold.rows();
    if (split.train.empty() || split.test.empty()) continue;
    LinkFold own{number, fold.train, {}, std::vector<Index>(split.test.size())};
    std::iota(own.places.begin(), own.places.end(), 0);
    if (length(split.test) > largest) own.places = spread_rows(length(split.test), largest, 0);
    try {
      if (refit) own.scores = aligned(refit(number, fold), problem.x, fold.train);
    } catch (const InsufficientData&) {
      continue;  // the rest cannot be fitted without these rows
    }
    for (const Index place : own.places) {
      own.test.push_back(split.test[place]);
      weights.push_back(fold.test[own.test.back()]);
    }
    positions.insert(positions.end(), own.test.begin(), own.test.end());
    folds.push_back(std::move(own));
  }
  rows = problem.listed(positions, weights);
  rows.x = gather(problem.x.cols(), [&](const LinkFold& fold) {
    return Matrix((fold.scores.size() > 0 ? fold.scores : problem.x)(fold.test, all));
  });
}

Matrix HeldOutRows::gather(Index cols,
                           const std::function<Matrix(const LinkFold&)>& of_fold) const {
  Matrix values(length(positions), cols);
  Index first = 0;
  for (const LinkFold& fold : folds) {
    poll();
    values.middleRows(first, length(fold.test)) = of_fold(fold);
    first += length(fold.test);
  }
  return values;
}

}  // namespace suffice
