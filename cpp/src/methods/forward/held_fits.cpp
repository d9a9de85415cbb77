#include "methods/forward/held_fits.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "linalg/panel.hpp"
#include "linalg/spectrum.hpp"
#include "linalg/thin_map.hpp"

namespace suffice {
namespace {

constexpr Index rows_per_held = 8, least_held = 100000, least_held_per_column = 1000;

// Thrown where the sample's fits cannot stand for those of all rows.
struct NeedsAllRows {};

// They cannot if a direction is weak, so that their slopes are mostly noise; if the sample lacks
// the rows of a rare category, and so misjudges the length of a step; or if y has so little noise
// that the bias of a wider kernel would add to it.
bool stands_for_all_rows(const Rows& whole, const IndexFit& fit, std::uint64_t seed) {
  constexpr double most_error = 0.1, least_variance = 0.25, least_noise = 0.02;
  if (!(fit.error < most_error) || !whole.classes.empty()) return false;
  const Matrix covariance = row_covariances(whole, whole.weights / whole.weights.sum());
  if (Spectrum(covariance.leftCols(whole.features())).values().minCoeff() < least_variance) {
    return false;
  }
  Rows rows = *Subsample(whole, 5000, seed);
  if (rows.location.size() > 0) rows.responses = rows.location;
  const Vector bandwidth = reference_bandwidth(rows.index(fit.basis), rows.weights) / 2;
  const RowLosses left = row_losses(rows, fit.basis, bandwidth, rough_options().resolution);
  return left.losses.dot(left.support) > least_noise * left.support.sum();
}

void finish_on_all_rows(const ForwardProblem& problem, Search& search, const RefineOptions& options,
                        IndexFit& fit) {
  const Rows& rows = search.sample();
  refine(rows, rough_options(), fit);
  if (!stands_for_all_rows(rows, fit, search.seed())) throw NeedsAllRows();
  const HeldFits held(problem, fit.basis, fit.bandwidth);
  fit.information = held.information();
  const double more = in_effective_rows(problem.listing().weights).sum() / rows.weights.sum();
  double last = 0;
  const auto propose = [&](Index) {
    NewtonStep next = held.pass(problem.sample(), problem.listing(), fit.basis).step;
    // The equation is close to linear, so steps shrink at a steady rate, and no pass is needed to
    // see that the next would be negligible.
    const double size = more * next.size;
    next.size = size < last ? size * size / last : size;
    last = size;
    return next;
  };
  fit.iterations = 0;
  gauss_newton(propose, options, fit);
}

}  // namespace

HeldFits::HeldFits(const ForwardProblem& problem, const Matrix& basis, const Vector& bandwidth)
    : whitening_(problem.whitening()),
      weights_(problem.rows().weights),
      coder_(problem.y(), problem.rows()),
      index_(problem.rows().index(basis)),
      tree_(cell_tree_for(index_, weights_, bandwidth, 0.6)),
      cells_(tree_.assign(index_)),
      smoother_(index_, weights_, cells_, bandwidth, problem.rows().adaptivity()) {
  const Rows& rows = problem.rows();
  double share = -1;
  score_ = mixed_score(rows, smoother_, share);
  information_ = total_information(smoother_, score_);
  centres_ = smoother_.local_means(rows.z);
  StepSums sums = step_sums(rows, smoother_, centres_, score_, true);
  noise_ = step_noise(sums, information_, basis.rows() - basis.cols());
  solver_.emplace(std::move(sums.normal), information_, weights_.sum(), basis);
}

HeldFits::Pass HeldFits::pass(const Sample& sample, const Listing& listed,
                              const Matrix& basis) const {
  const Index p = sample.cols(), d = basis.cols(), width = padded_width(p);
  const Index* const source = listed.source.empty() ? nullptr : listed.source.data();
  const RowReader reader(sample.x, whitening_.mean());
  const ThinMap to_index(product(whitening_.map(), basis));
  // The sums of w psi, and then of w: times each column of X, and within each cell.
  const auto add = [&](Index begin, Index end, Matrix& sums) {
    const Index count = end - begin;
    Matrix x(count, width), index(count, d), psi(count, d), weighted(count, d + 1);
    x.rightCols(width - p).setZero();
    reader.read({begin, end}, x, source);
    to_index.apply(x.data(), width, count, index.data());
    if (!index.allFinite()) fail_on_values(sample.x, "X");
    const RowCells cells = tree_.assign(index);
    const auto [responses, location] = coder_(sample, {begin, end}, source);
    score_.at({count, index.data(), cells.of_row.data(), responses.data(), location.data()},
              psi.data());
    // The next block is fetched a little with each row, while the memory is otherwise idle.
    std::vector<const void*> storage;
    const Lines next = source ? Lines() : reader.lines({end, end + count}, storage);
    with_small_size(d, [&](auto size) {
      for (Index i = 0, line = 0; i < count; ++i) {
        for (; line * count < (i + 1) * next.size; ++line) prefetch(next.data[line]);
        const double weight = weighted(i, d) = listed.weights[begin + i];
        const double factor = weight * smoother_.reliability(cells[i], &index(i, 0), size);
        for (Index a = 0; a < size; ++a) {
          sums(a, width + cells[i]) += weighted(i, a) = factor * psi(i, a);
        }
      }
    });
    add_product(sums.leftCols(width), weighted.transpose(), x);
  };
  const Matrix sums =
      sum_row_blocks(listed.weights.size(), p * d / 2 + 60, d + 1, width + cells_.count, add) /
      listed.weights.sum();

  Matrix gradient = weights_.sum() * (product(sums.topLeftCorner(d, p), whitening_.map()) -
                                      product(sums.topRightCorner(d, cells_.count), centres_));
  gradient -= (gradient * basis) * basis.transpose();
  Matrix step = solver_->solve(gradient);
  step -= (step * basis) * basis.transpose();
  const double size = step.cwiseProduct(gradient).sum() / noise_;
  return {{step, gradient, size}, whitening_.mean() + sums.row(d).head(p).transpose()};
}

std::optional<ForwardFit> fit_with_held_fits(const Data& data, const ForwardOptions& options,
                                             const std::string& method, const Aim& aim,
                                             const Context& context) {
  const Index n = data.x.rows();
  const Index held =
      std::max({n / rows_per_held, least_held, least_held_per_column * data.x.cols()});
  if (n < 4 * held || options.n_principal != 0 || options.bandwidth != 0) return {};
  try {
    ForwardProblem problem(data, options, method, context, held);
    aim(problem);
    if (!ResponseCoder::takes(problem.y(), problem.rows())) return {};
    ForwardFit fit =
        problem.solve([&](Search& search, const RefineOptions& steps, IndexFit& start) {
          finish_on_all_rows(problem, search, steps, start);
        });
    if (fit.reduction.dimension > 0) return fit;
  } catch (const NeedsAllRows&) {
  } catch (const InsufficientData&) {  // such as a y that is constant in the sample
  }
  return {};
}

}  // namespace suffice
