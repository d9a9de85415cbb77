#include "methods/forward/search.hpp"

#include <algorithm>
#include <optional>

#include "engines/bandwidth.hpp"
#include "linalg/bases.hpp"
#include "linalg/spectrum.hpp"
#include "methods/forward/gradients.hpp"

namespace suffice {
namespace {

constexpr Index growth = 10;
constexpr Index tuning_rows = 5000;
constexpr Index most_gradient_rows = 20000;
constexpr double same_loss = 0.02;     // the share by which another set of cells can move a loss
constexpr double settled_error = 0.2;  // radians

// Refines each start a little and keeps the one with the least leave-one-out loss.
class Contest {
 public:
  explicit Contest(const Rows& rows) : rows_(rows) {}

  void enter(const Matrix& start) {
    const auto is_close = [&](const Matrix& other) {
      return separation(other, start) < same_basin;
    };
    if (std::any_of(seen_.begin(), seen_.end(), is_close)) {
      agreed_ |= is_close(best_->basis);
      return;
    }
    IndexFit fit(start);
    seen_.push_back(fit.basis);
    refine(rows_, rough_options(), fit);
    seen_.push_back(fit.basis);
    RowLosses losses = row_losses(rows_, fit.basis, fit.bandwidth, rough_options().resolution);
    losses.support = losses.support.cwiseSqrt();  // on few rows the tails hold much of the signal
    const bool same = best_ && separation(best_->basis, fit.basis) < same_basin;
    if (!best_ || row_gains(rows_, lowest_, losses).sum() > 0) {
      agreed_ = same;
      lowest_ = std::move(losses);
      best_ = std::move(fit);
    }
    agreed_ |= same;
  }

  // Whether two starts led to the best fit so far, and it determines every direction well.
  bool decided() const { return agreed_ && best_->error < settled_error; }
  IndexFit& best() { return *best_; }

 private:
  const Rows& rows_;
  std::vector<Matrix> seen_;
  std::optional<IndexFit> best_;
  RowLosses lowest_;
  bool agreed_ = false;
};

// A local minimum has a curved proxy in place of some direction. With one dimension more there is
// room for both, and then the proxy can be dropped.
void challenge(const Rows& rows, const Starts& kernels, Contest& contest) {
  const Index d = contest.best().basis.cols();
  const Matrix before = contest.best().basis;
  IndexFit wider(kernels.candidates(d + 1, contest.best().basis).front());
  refine(rows, rough_options(), wider);
  to_principal_axes(wider);
  for (const Index dropped : {d, d - 1}) {
    contest.enter(side_by_side(wider.basis.leftCols(dropped), wider.basis.rightCols(d - dropped)));
  }
  Random random(0);
  for (int tries = 0; tries < 2; ++tries) {  // and the weakest direction starts again at random
    to_principal_axes(contest.best());
    Matrix start = contest.best().basis;
    for (Index j = 0; j < start.rows(); ++j) start(j, d - 1) = random.normal();
    contest.enter(orthonormal_in_order(start));
  }
  // These starts are partly noise, which can leave the rows of a rare category far out.
  if (separation(before, contest.best().basis) < same_basin) return;
  contest.best().basis = without_rare_directions(rows, contest.best().basis);
  refine(rows, rough_options(), contest.best());
}

}  // namespace

RefineOptions rough_options() {
  RefineOptions options;
  options.max_iterations = 8;
  options.tolerance = 0.5;
  options.resolution = 0.4;
  options.location_scale = false;
  return options;
}

Index Search::pilot_rows() const {
  const Index wanted = std::max<Index>(1000, 40 * sample_.features());
  return sample_.size() < 2 * wanted ? sample_.size() : wanted;
}

const Starts& Search::starts(Index rows) {
  const auto found = starts_.find(rows);
  if (found != starts_.end()) return found->second;
  const Starts made(*subsample(growth * rows), *subsample(std::min(rows, most_gradient_rows)));
  return starts_.emplace(rows, made).first->second;
}

IndexFit Search::best_start(const Rows& rows, Index d, const Matrix& smaller,
                            const Matrix& incumbent) {
  const Starts& kernels = starts(rows.size());
  Contest contest(rows);
  const auto enter_all = [&](const Matrix& kept) {
    for (const Matrix& start : kernels.candidates(d, kept)) {
      if (!contest.decided()) contest.enter(start);
    }
  };
  if (incumbent.size() > 0) contest.enter(incumbent);
  if (smaller.size() > 0) enter_all(smaller);
  if (smaller.cols() < 2) enter_all({});  // several known directions are a better start
  if (d > 1 && smaller.size() == 0 && !contest.decided()) {
    // Keep the strong directions and look again for the weakest.
    to_principal_axes(contest.best());
    enter_all(Matrix(contest.best().basis.leftCols(d - 1)));
  }
  if (thorough_) challenge(rows, kernels, contest);
  IndexFit& best = contest.best();
  if (rows.size() < sample_.size()) best.basis = without_rare_directions(rows, best.basis);
  return best;
}

IndexFit Search::approach(Index d, Index rows, const Matrix& smaller, const Matrix& known) {
  const Index p = sample_.features();
  if (d == p) {
    IndexFit whole(Matrix::Identity(p, p));
    refine(*subsample(pilot_rows()), rough_options(), whole);
    return whole;
  }
  Index size = std::min(pilot_rows(), rows);
  IndexFit fit = best_start(*subsample(size), d, smaller, known);
  while (size < rows) {
    // A direction too weak for the last stage may be plain in the next, but from another start.
    const bool settled = fit.error < settled_error;
    size = 3 * growth * size > rows ? rows : growth * size;
    if (settled && size == rows) break;
    const Subsample stage = subsample(size);
    if (settled) {
      refine_on(*stage, fit);
    } else {
      fit = best_start(*stage, d, smaller, fit.basis);
    }
  }
  return fit;
}

void Search::refine_on(const Rows& rows, IndexFit& fit) const {
  refine(rows, rough_options(), fit);
  if (rows.size() < sample_.size()) fit.basis = without_rare_directions(rows, fit.basis);
}

void Search::tune(const RefineOptions& options, IndexFit& fit) const {
  if (options.bandwidth == 0) tune_bandwidth(*subsample(tuning_rows), fit);
}

// The steps solve an equation and need not lower the loss. In particular they can send the rows of
// a rare category so far out that these fit themselves, so here such rows count in full.
std::optional<IndexFit> Search::better_by_least_squares(const IndexFit& fit) {
  const Index d = fit.basis.cols();
  if (d == sample_.features()) return {};
  const Subsample rows = subsample(pilot_rows());
  const Matrix& slopes = starts(rows->size()).slopes();
  const Index rank = sample_.local_covariance ? 1 : std::min<Index>(d, slopes.cols());
  const Matrix linear = Spectrum::of_factor(Matrix(slopes.transpose())).vectors(rank).transpose();
  // No row costs more than the worst does under a constant fit, however far its plane runs off.
  const double worst = tempered_losses(rows->responses).maxCoeff();
  const auto bounded = [&](const Vector& losses) {
    return RowLosses{losses.cwiseMin(worst), Vector::Ones(rows->size())};
  };
  const auto along = [&](const Matrix& basis) {
    const Vector bandwidth = reference_bandwidth(rows->index(basis), rows->weights);
    return bounded(row_losses(*rows, basis, bandwidth, rough_options().resolution).losses);
  };
  const RowLosses own = along(fit.basis);
  const auto beaten_by = [&](const RowLosses& other) {
    // A subsample speaks for the other rows only beyond its noise.
    return rows->weights.dot(other.losses - (1 - same_loss) * own.losses) < 0 &&
           (rows->size() == sample_.size() || standard_gain(*rows, own, other) > 2);
  };
  const Matrix residuals = rows->responses - rows->index(linear * (linear.transpose() * slopes));
  if (!beaten_by(bounded(tempered_losses(residuals)))) return {};
  const Matrix strongest =
      confined_to_complement(fit.basis * fit.information * fit.basis.transpose(), linear);
  IndexFit nested(orthonormal_in_order(
      side_by_side(linear, principal_axes(strongest, d).vectors.leftCols(d - rank))));
  if (!beaten_by(along(nested.basis))) return {};
  measure_information(*rows, nested);
  return nested;
}

void Search::try_gradient_start(const RefineOptions& options, IndexFit& fit) const {
  if (sample_.size() > tuning_rows || sample_.features() > most_local_features ||
      fit.error < settled_error / 2)
    return;
  IndexFit other = fit;
  refine_gradients(sample_, rough_options(), false, other);
  if (separation(other.basis, fit.basis) < 0.1) return;
  tune(options, other);
  RefineOptions close = options;
  close.max_iterations = 20;
  close.tolerance = 0.2;
  close.location_scale = false;
  const auto losses = [&](IndexFit& candidate) {
    refine(sample_, close, candidate);
    return row_losses(sample_, candidate.basis, candidate.bandwidth);
  };
  const RowLosses before = losses(fit);
  if (row_gains(sample_, before, losses(other)).sum() > 0) fit = std::move(other);
}

}  // namespace suffice
