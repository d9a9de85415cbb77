#include "methods/forward/problem.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engines/bandwidth.hpp"
#include "linalg/bases.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "linalg/spectrum.hpp"
#include "methods/forward/dimension.hpp"
#include "methods/forward/responses.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

constexpr Index stages = 4;  // whitening, start, bandwidth, refinement
constexpr Index most_moments = 8;

const ForwardOptions& checked(const ForwardOptions& options) {
  const Index given = options.start.rows(), asked = options.n_components;
  if (given > 0 && asked != automatic && asked != given) {
    fail("The start has ", counted(given, "direction", "directions"), ", but n_components=", asked,
         ".");
  }
  if (std::max(asked, given) > most_forward_components) {
    fail("Local fits work in at most ", most_forward_components,
         " dimensions, but n_components=", std::max(asked, given),
         ". SIR, SAVE and DirectionalRegression have no such limit.");
  }
  if (options.max_components < 1 || options.max_components > most_forward_components) {
    fail("max_components must be between 1 and ", most_forward_components, ", but is ",
         options.max_components, ".");
  }
  if (options.n_principal != 0 && options.n_principal != automatic &&
      options.n_principal < std::max<Index>({asked, given, 1})) {
    fail("Shrinkage to ", options.n_principal, " principal components leaves too few for ",
         counted(std::max<Index>({asked, given, 1}), "direction", "directions"), ".");
  }
  require_valid_bandwidth(options.bandwidth);
  if (options.max_iterations < 1) {
    fail("At least 1 iteration is needed, but the limit is ", options.max_iterations, ".");
  }
  if (!(options.tolerance >= 0)) {
    fail("The tolerance must not be negative, but is ", options.tolerance, ".");
  }
  return options;
}

// Refuses what cannot be fitted, before any pass over X.
const Sample& checked(const Sample& sample, const ForwardOptions& options,
                      const std::string& method, Index most_rows) {
  const Index rows = sample.mass.count;
  const bool shrinks = options.n_principal != 0;
  if (rows > 1 && rows <= sample.cols() && !shrinks) {
    fail<InsufficientData>(
        method,
        " inverts the covariance of X, and would fit pure noise perfectly with n_samples=", rows,
        " for ", counted(sample.cols(), "column", "columns"),
        ". For wide data use SparseSIR or SparseMAVE if few columns matter, and Krylov or "
        "MAVE(shrinkage=\"auto\") if many do. Or screen the columns first with SIS.");
  }
  require_more_rows(rows, sample.cols(), shrinks, method);
  if (rows > std::numeric_limits<std::int32_t>::max()) {
    fail<TooLarge>(method, " takes at most 2^31 - 1 rows, but X has ", rows, ".");
  }
  const auto n = static_cast<double>(std::min(rows, most_rows));
  const auto p = static_cast<double>(std::min(rows, sample.cols()));
  const auto d = static_cast<double>(std::clamp<Index>(options.n_components, 2, sample.cols() + 1));
  require_memory(n * (p / 2 + 2 * d + 4) + 6 * p * d * p * d, method);
  return sample;
}

}  // namespace

void require_within_rank(Index n_components, const Whitening& whitening) {
  if (n_components == automatic) return;
  if (n_components < 1) fail("n_components must be at least 1, but is ", n_components, ".");
  if (n_components > whitening.rank()) {
    fail("X has rank ", whitening.rank(), " (n_features=", whitening.mean().size(),
         "), so there are no more directions than that, but n_components=", n_components, ".");
  }
}

// The regression of their scores on z, which also serves when X has redundant columns.
Matrix whitened_directions(const Sample& sample, const Whitening& whitening,
                           const Matrix& directions) {
  const RowReader reader(sample.x, whitening.mean());
  const Index p = sample.cols(), d = directions.cols();
  const auto add = [&](Index begin, Index end, Matrix& sums) {
    Matrix scores = reader.mapped({begin, end}, directions, nullptr, simd::unbounded);
    for (Index i = begin; i < end; ++i)
      scores.row(i - begin) *= sample.weight(i) / sample.mass.weight;
    const Matrix z = reader.mapped({begin, end}, whitening.map(), nullptr, whitening.band());
    add_product(sums, z.transpose(), scores);
  };
  return sum_row_blocks(sample.rows(), p * (p + 32) / 8, whitening.rank(), d, add);
}

ForwardProblem::ForwardProblem(const Data& data, const ForwardOptions& options, std::string method,
                               const Context& context, Index most_rows)
    : scope_(context),
      meter_(stages),
      options_(checked(options)),
      method_(std::move(method)),
      sample_(data),
      listing_(checked(sample_, options_, method_, most_rows)),
      whitening_(whiten_predictors()) {
  require_within_rank(options_.n_components, whitening_);
  const Listing held = listing_.spread(most_rows, options_.seed);
  const Index n = held.weights.size(), p = sample_.cols(), r = sample_.responses;
  const Index* const index = held.source.empty() ? nullptr : held.source.data();
  if (index) options_.cv = restricted(options_.cv, held.source, sample_.rows());
  const RowReader reader(sample_.x, whitening_.mean());
  rows_.z.resize(n, whitening_.rank());
  y_.resize(n, r);
  for_row_blocks(n, p * (p + 32) / 16, [&](Index begin, Index end) {
    rows_.z.middleRows(begin, end - begin) =
        reader.mapped({begin, end}, whitening_.map(), index, whitening_.band()).cast<float>();
    for (Index i = begin; i < end; ++i) {
      const Index source = index ? index[i] : i;
      std::copy_n(sample_.y + source * r, r, &y_(i, 0));
    }
  });
  rows_.weights = in_effective_rows(held.weights).cwiseMax(1e-100);
  rows_.units = held.units;
  if (rows_.weights.sum() < 2) {
    fail<InsufficientData>("sample_weight puts nearly all the weight on one row.");
  }
  bool varies = false;
  for (Index i = 1; i < n && !varies; ++i) varies = y_.row(i) != y_.row(0);
  if (!varies)
    fail<InsufficientData>("y is constant (1 class or value), so no direction explains it.");
  meter_.advance();
}

Whitening ForwardProblem::whiten_predictors() {
  if (options_.n_principal != 0) {
    // A fold's training rows must outnumber the scores by enough to leave residuals.
    const Index rows = listing_.weights.size();
    const Index most = options_.n_principal == automatic
                           ? std::max({rows / 2, options_.n_components, options_.start.rows()})
                           : options_.n_principal;
    sample_.x = principal_.emplace(sample_, std::min(most, sample_.mass.count - 2)).scores();
  }
  return whiten(sample_, method_);
}

// The first k whitened predictors span the first k scores, so the others are simply dropped.
void ForwardProblem::choose_shrinkage(Index dimension) {
  const Index count = choose_features(Search(rows_, options_.seed), dimension,
                                      options_.max_components, options_.cv);
  rows_ = rows_.leading(count);
  sample_.x = principal_->scores().leftCols(count);
  whitening_ = whiten(sample_, method_);
}

Vector ForwardProblem::in_x(const Vector& function) const {
  const Vector coefficients = whitening_.map() * function;
  return principal_ ? Vector(principal_->in_x(coefficients.transpose()).transpose()) : coefficients;
}

void ForwardProblem::require_numeric() const {
  if (!categorical()) return;
  fail(method_,
       " needs a numeric y for this target, but y holds labels. DMAVE, SlicedRegression and "
       "KernelDiscriminant take labels.");
}

void ForwardProblem::require_one_response() const {
  if (y_.cols() == 1) return;
  fail(method_, " takes one response, but y has ", y_.cols(),
       " columns. MAVE and DMAVE take several.");
}

// Leave-one-out residuals from MAVE at a dimension of its own.
Matrix ForwardProblem::mean_residuals() {
  use_values(y_, rows_);
  Search search(rows_, options_.seed);
  std::optional<IndexFit> fit = best_predicting_index(search, options_.max_components, options_.cv);
  if (!fit) return rows_.responses;
  refine(rows_, {}, *fit);
  const Matrix index = rows_.index(fit->basis);
  const RowCells cells = cell_tree_for(index, rows_.weights, fit->bandwidth).assign(index);
  const Smoother smoother(index, rows_.weights, cells, fit->bandwidth, 0.5);
  return smoother.leave_one_out_residuals(rows_.responses, rows_.units);
}

void ForwardProblem::aim_at(const TargetOptions& target) {
  if (target.target != Target::central) require_numeric();
  switch (target.target) {
    case Target::mean:
      return use_values(y_, rows_);
    case Target::central:
      if (!categorical()) return use_densities(y_, rows_);
      require_one_response();
      return use_classes(y_, rows_);
    case Target::variance:
      return use_moments({}, mean_residuals(), 2, rows_);
    case Target::moments:
      if (target.n_moments < 1 || target.n_moments > most_moments) {
        fail("n_moments must be between 1 and ", most_moments, ", but is ", target.n_moments, ".");
      }
      if (target.n_moments == 1) return use_values(y_, rows_);
      return use_moments(y_, mean_residuals(), target.n_moments, rows_);
  }
  fail("Unknown target.");
}

Matrix ForwardProblem::whitened_start() const {
  const MatrixView& start = options_.start;
  const Index columns = principal_ ? principal_->columns() : sample_.cols();
  if (start.cols() != columns) {
    fail("The start has ", start.cols(), " columns, but X has ", columns, ".");
  }
  require_finite(start, "The start");
  require_within_rank(start.rows(), whitening_);
  Matrix rows = to_matrix(start);
  if (principal_) rows = principal_->in_scores(rows).leftCols(sample_.cols()).eval();
  rows = whitened_directions(sample_, whitening_, rows.transpose()).transpose();
  if (orthonormalize_rows(rows) > 0) {
    fail("The directions of the start give scores that are constant or linearly dependent.");
  }
  return rows.transpose();
}

ForwardFit ForwardProblem::solve(const Finisher& finish, bool own_start) {
  const bool warm = options_.start.rows() > 0;
  Index dimension = warm ? options_.start.rows() : options_.n_components;
  require_within_rank(dimension, whitening_);
  if (options_.n_principal == automatic) choose_shrinkage(dimension);
  const Index p = rows_.features();
  RefineOptions refinement;
  refinement.max_iterations = options_.max_iterations;
  refinement.tolerance = options_.tolerance;
  refinement.bandwidth = options_.bandwidth;
  Search search(rows_, options_.seed);
  ForwardFit result;

  IndexFit fit(Matrix::Identity(p, std::clamp<Index>(dimension, 1, p)));
  if (dimension == automatic) {
    ChosenDimension chosen = choose_dimension(search, options_.max_components, options_.cv);
    dimension = chosen.dimension;
    result.losses = std::move(chosen.losses);
    fit = std::move(chosen.fit);
    if (dimension > 0) search.try_gradient_start(refinement, fit);
  } else if (warm) {
    fit = IndexFit(whitened_start());
    measure_information(*search.subsample(search.pilot_rows()), fit);
    search.tune(refinement, fit);
  } else if (!own_start) {
    fit = search.approach(dimension, rows_.size());
    search.tune(refinement, fit);
    search.try_gradient_start(refinement, fit);
  }
  meter_.advance(2);

  const Matrix tuned_at = fit.basis;
  fit.iterations = 0;
  finish(search, refinement, fit);
  if (warm && separation(tuned_at, fit.basis) > 0.3 && fit.iterations < options_.max_iterations) {
    search.tune(refinement, fit);  // the first bandwidth was chosen for another subspace
    refinement.max_iterations -= fit.iterations;
    finish(search, refinement, fit);
  }
  if (!warm && !own_start) {
    if (std::optional<IndexFit> linear = search.better_by_least_squares(fit)) {
      search.tune(refinement, *linear);
      fit = *linear;
      finish(search, refinement, fit);
      if (search.better_by_least_squares(fit)) {  // the steps lead away from it again
        fit.basis = linear->basis;
        fit.information = linear->information;
        fit.spectrum = Vector();
      }
    }
  }
  if (fit.spectrum.size() == 0) {
    to_principal_axes(fit);
    fit.spectrum = fit.information.diagonal();
  }
  result.reduction = whitening_.reduction(Matrix(fit.basis.transpose()), fit.spectrum, dimension);
  // With no direction to find there is nothing to converge to.
  result.reduction.status = {fit.converged || dimension == 0, std::max<Index>(fit.iterations, 1)};
  if (principal_) {
    result.reduction = principal_->lifted(result.reduction);
    result.n_principal = p;
  }
  result.bandwidth = to_std(fit.bandwidth);
  meter_.advance();
  return result;
}

}  // namespace suffice
