#include "methods/forward/dimension.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <optional>

#include "engines/bandwidth.hpp"
#include "engines/principal_scores.hpp"
#include "linalg/bases.hpp"
#include "methods/forward/responses.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

// These bound the time. A direction that explains 1% of the remaining variance gains two standard
// errors on 1,600 held-out rows.
constexpr Index most_rows = 30000, most_rows_per_column = 200;
constexpr double enough_held_out = 1600;

struct FoldRows {
  Rows train, test;
};

// A subsample, divided into as many of the folds as it takes to hold out enough units.
struct Division {
  Division(const Search& search, const CrossValidation& cv, double held_out = enough_held_out)
      : rows(search.subsample(
            std::max(most_rows, most_rows_per_column * search.sample().features()))),
        units(rows->independent_units()),
        folds(units, Matrix(fixed_responses(*rows).col(0)),
              rows.chosen().empty() ? cv : restricted(cv, rows.chosen(), search.sample().size()),
              search.seed()) {
    const double wanted = held_out / units.size() * static_cast<double>(folds.size());
    const Index count = cv.splits.empty()
                            ? std::min(folds.size(), static_cast<Index>(std::ceil(wanted)))
                            : folds.size();
    require_memory(static_cast<double>(count) *
                       static_cast<double>(2 * rows->z.size() + 2 * rows->responses.size()),
                   "Cross-validation");
    for (Index fold = 0; fold < count; ++fold) {
      const Split split = folds[fold].rows();
      FoldRows& part =
          parts.emplace_back(FoldRows{rows->take(split.train), rows->take(split.test)});
      if (!rows->classes.empty()) code_by_class_means(part.train, &part.test);
    }
  }

  Subsample rows;
  Units units;
  Folds folds;
  std::vector<FoldRows> parts;
};

// One fold's directions, found on its training rows, and its predictions of the others.
class FoldFit {
 public:
  FoldFit(const FoldRows& rows, Index features, const Search& like)
      : train_(rows.train.leading(features)),
        test_(rows.test.leading(features)),
        search_(train_, like.seed(), like.thorough()),
        predictions_{(train_.weights.transpose() * train_.responses / train_.weights.sum())
                         .replicate(test_.size(), 1)} {}
  FoldFit(const FoldFit&) = delete;

  void add_direction() {
    const Index d = length(fits_) + 1;
    IndexFit fit = search_.approach(d, train_.size(), d > 1 ? basis(d - 1) : Matrix());
    search_.tune({}, fit);
    if (search_.pilot_rows() < train_.size()) search_.refine_on(train_, fit);
    fit.bandwidth =
        reference_bandwidth(train_.index(fit.basis), train_.weights).cwiseProduct(fit.best_stretch);
    predictions_.push_back(predict(fit.basis, fit.bandwidth, d));
    fits_.push_back(std::move(fit));
  }

  const Matrix& basis(Index d) const { return fits_[d - 1].basis; }
  const Matrix& predictions(Index d) const { return predictions_[d]; }
  std::vector<double> losses(const Matrix& predictions) const {
    return to_std(tempered_losses(test_.responses - predictions));
  }

  // With the cells and bandwidths of fit d, but without its weakest direction.
  Matrix truncated(Index d) const {
    IndexFit fewer(basis(d).leftCols(d - 1));
    search_.refine_on(train_, fewer);
    return predict(side_by_side(fewer.basis, basis(d).rightCols(1)), fits_[d - 1].bandwidth, d - 1);
  }

  // With the directions of fit d - 1, and the bandwidths of fit d.
  Matrix retuned(Index d) const {
    const Matrix turn = nearest_orthonormal(basis(d - 1).transpose() * basis(d).leftCols(d - 1));
    return predict(basis(d - 1) * turn, fits_[d - 1].bandwidth.head(d - 1), d - 1);
  }

 private:
  // By local fits on the first d axes, in cells that are cut along all of them. Where a plane is
  // less certain than a single row, the prediction with one direction less stands.
  Matrix predict(const Matrix& axes, const Vector& bandwidth, Index d) const {
    const Matrix whole = train_.index(axes), index = whole.leftCols(d), held = test_.index(axes);
    const CellTree tree = cell_tree_for(whole, train_.weights, bandwidth);
    const RowCells cells = tree.assign(whole), held_cells = tree.assign(held);
    const LocalFits fits =
        Smoother(index, train_.weights, cells, bandwidth.head(d), train_.adaptivity())
            .fit(train_.responses);
    const Vector low = train_.responses.colwise().minCoeff();
    const Vector high = train_.responses.colwise().maxCoeff();
    Matrix values = predictions_[d - 1];
    Vector work(d);
    for (Index i = 0; i < test_.size(); ++i) {
      if (d > 1 && fits.leverage(held_cells[i], d, &held(i, 0), work.data()) > 1) continue;
      for (Index j = 0; j < values.cols(); ++j) {
        values(i, j) = std::clamp(fits.value(held_cells[i], d, &held(i, 0), j), low[j], high[j]);
      }
    }
    return values;
  }

  Rows train_, test_;
  Search search_;
  std::vector<IndexFit> fits_;       // at dimensions 1, 2, ...
  std::vector<Matrix> predictions_;  // at dimensions 0, 1, ...
};

// The held-out losses of each dimension, on the first `features` predictors.
class HeldOutLosses {
 public:
  HeldOutLosses(const Division& division, Index features, const Search& like)
      : division_(division) {
    for (const FoldRows& part : division.parts) fits_.emplace_back(part, features, like);
    losses_.push_back(pooled([&](Index k) { return fits_[k].predictions(0); }));
  }

  void add_direction() {
    const Index d = length(losses_);
    losses_.push_back(pooled([&](Index k) {
      fits_[k].add_direction();
      return fits_[k].predictions(d);
    }));
  }

  void add_while_gaining(Index most) {
    while (length(losses_) <= most && !rule().settled()) add_direction();
    for (Index d = length(losses_) - 1; d > 1; --d) {
      if (rule([] { return 0.0; }).dimension() == d) challenge(d);
    }
  }

  DimensionRule rule(std::function<double()> p_value = {}) const {
    DimensionRule result(division_.units, std::move(p_value));
    for (const std::vector<double>& losses : losses_) result.add(losses);
    return result;
  }

  const FoldFit& first_fold() const { return fits_.front(); }

 private:
  // Each row's loss, from the predictions of each fold.
  template <class Predict>
  std::vector<double> pooled(const Predict& predict) {
    std::vector<std::vector<double>> by_fold(fits_.size());
    parallel_for(length(fits_), [&](Index k) { by_fold[k] = fits_[k].losses(predict(k)); });
    return division_.folds.pool(by_fold);
  }

  // A gain must come from the new direction, not from a better fit along the others or from luckier
  // cells or bandwidths. So dimension d - 1 gets those too, and keeps its least loss.
  void challenge(Index d) {
    const auto keep_if_lower = [&](std::vector<double> losses) {
      if (estimate_mean(division_.units, losses).mean < rule().losses()[d - 1]) {
        losses_[d - 1] = std::move(losses);
      }
    };
    std::vector<Matrix> truncated(fits_.size());
    keep_if_lower(pooled([&](Index k) { return truncated[k] = fits_[k].truncated(d); }));
    keep_if_lower(
        pooled([&](Index k) { return Matrix((truncated[k] + fits_[k].retuned(d)) / 2); }));
  }

  const Division& division_;
  std::deque<FoldFit> fits_;
  std::vector<std::vector<double>> losses_;  // of each row, at dimensions 0, 1, ...
};

}  // namespace

ChosenDimension choose_dimension(Search& search, Index most, const CrossValidation& cv) {
  const Rows& all = search.sample();
  const Division division(search, cv);
  HeldOutLosses held_out(division, all.features(), search);
  held_out.add_while_gaining(std::min(most, all.features()));
  const DimensionRule rule = held_out.rule([&] {
    return dependence_p_value(all.z, fixed_responses(all), all.independent_units(), search.seed());
  });
  const Index dimension = rule.dimension(), d = std::max<Index>(dimension, 1);
  std::vector<double> losses = rule.losses();
  for (double& loss : losses) loss /= std::max(rule.losses()[0], 1e-300);

  const FoldFit& fold = held_out.first_fold();
  IndexFit fit =
      dimension == 0
          ? IndexFit(fold.basis(1))
          : search.approach(d, all.size(), d > 1 ? fold.basis(d - 1) : Matrix(), fold.basis(d));
  search.tune({}, fit);
  return {dimension, std::move(losses), std::move(fit)};
}

std::optional<IndexFit> best_predicting_index(Search& search, Index most,
                                              const CrossValidation& cv) {
  const Rows& all = search.sample();
  const Division division(search, cv, enough_held_out / 4);
  HeldOutLosses held_out(division, all.features(), search);
  Index d = 0;
  for (Index tried = 1; tried <= std::min({most, all.features(), d + 1 + (d == 0)}); ++tried) {
    held_out.add_direction();
    const std::vector<double> losses = held_out.rule().losses();
    if (losses[tried] < losses[d]) d = tried;
  }
  if (d == 0) return {};
  const FoldFit& fold = held_out.first_fold();
  IndexFit fit =
      search.approach(d, all.size(), d > 1 ? fold.basis(d - 1) : Matrix(), fold.basis(d));
  search.tune({}, fit);
  return fit;
}

Index choose_features(const Search& search, Index dimension, Index most,
                      const CrossValidation& cv) {
  constexpr int patience = 3;
  const Division division(search, cv);
  Index best = search.sample().features();
  double lowest = std::numeric_limits<double>::infinity();
  int misses = 0;
  for (const Index count : principal_counts(std::max<Index>(dimension, 2), best)) {
    HeldOutLosses held_out(division, count, search);
    for (Index d = 0; d < dimension; ++d) held_out.add_direction();
    if (dimension == automatic) held_out.add_while_gaining(std::min(most, count));
    const DimensionRule rule = held_out.rule();
    const Index d = dimension == automatic ? std::max<Index>(rule.dimension(), 1) : dimension;
    if (rule.losses()[d] < lowest) {
      lowest = rule.losses()[d];
      best = count;
      misses = 0;
    } else if (rule.dimension() > 0 && ++misses == patience) {
      break;  // not before the components say something of y, which may lie in the last ones
    }
  }
  return best;
}

}  // namespace suffice
