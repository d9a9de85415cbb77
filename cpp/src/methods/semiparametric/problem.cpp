#include "methods/semiparametric/problem.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "methods/semiparametric/likelihood_ratio.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

constexpr double other_basin = 0.5;  // a separation, like same_basin
constexpr Index judging_rows = 20000;

const ForwardOptions& unshrunk(const ForwardOptions& options) {
  if (options.n_principal == 0) return options;
  fail("Shrinkage would bias the loadings and their standard errors. MAVE and DMAVE take it.");
}

}  // namespace

EquationProblem::EquationProblem(const Data& data, const SemiparametricOptions& options,
                                 const std::string& method, const Context& context)
    : options_(options),
      forward_(data, unshrunk(options), method, context),
      chart_(forward_.whitening(), options.pivots),
      dimension_(options.n_components) {
  require_between("n_starts", options.n_starts, 1, 100);
  refinement_.max_iterations = options.max_iterations;
  refinement_.tolerance = options.tolerance;
  refinement_.bandwidth = options.bandwidth;
  if (options.start.rows() > 0) {
    start_ = forward_.whitened_start();
    dimension_ = start_.cols();
  }
  if (dimension_ == automatic && !options.pivots.empty()) dimension_ = length(options.pivots);
  require_within_rank(dimension_, forward_.whitening());
  if (dimension_ > most_forward_components) {
    fail("Local fits work in at most ", most_forward_components, " dimensions.");
  }
  const auto n = static_cast<double>(rows().size()), p = static_cast<double>(rows().features());
  const auto d = static_cast<double>(std::max<Index>(dimension_, 2));
  require_memory(n * (3 * p + 30) + 50 * (d + 1) * d * p * p, method);
  if (forward_.listing().frequencies) counts_ = forward_.listing().weights;
}

// A start with its axes and bandwidth.
IndexFit EquationProblem::prepared(const Matrix& basis) {
  IndexFit fit(basis);
  measure_information(*search_->subsample(search_->pilot_rows()), fit);
  search_->tune({}, fit);
  return fit;
}

// What was chosen at a start is chosen again if the root lies far from it.
Root EquationProblem::solve_from(IndexFit start) {
  RefineOptions options = refinement_;
  start.iterations = 0;
  for (int round = 0;; ++round) {
    start.stretch = start.best_stretch.cwiseSqrt();
    function_->adapt(rows(), start);
    Root root = solve_equation(system(), start, options);
    options.max_iterations = refinement_.max_iterations - root.fit.iterations;
    if (round == 1 || options.max_iterations < 1 ||
        separation(start.basis, root.fit.basis) < same_basin) {
      return root;
    }
    start = prepared(root.fit.basis);
    start.iterations = root.fit.iterations;
  }
}

double EquationProblem::excess(const Matrix& basis, const Matrix& other) {
  return loss_excess(*search_->subsample(judging_rows), basis, other);
}

// A root is wrong if the pilot lies far off, outside its confidence region, and fits clearly
// better.
RootStatus EquationProblem::judge(const Root& root) {
  const Matrix &basis = root.fit.basis, &pilot = pilot_->fit.basis;
  if (root.singular) return RootStatus::singular;
  if (!root.fit.converged) return RootStatus::not_converged;
  if (separation(basis, pilot) < other_basin) return RootStatus::solved;
  Matrix turn =
      product(product(basis.transpose(), pilot), product(pilot.transpose(), root.complement));
  const Index count = turn.size();
  turn.resize(1, count);
  const double wald =
      product(turn, inverse_cholesky(root.covariance, Vector::Zero(count)).whitener).squaredNorm();
  const bool outside = wald > 2 * static_cast<double>(count) + 20 || separation(basis, pilot) > 0.9;
  return outside && excess(basis, pilot) > 3 ? RootStatus::wrong_root : RootStatus::solved;
}

Root EquationProblem::find_root(SemiparametricFit& result) {
  const IndexFit& pilot = pilot_->fit;
  std::optional<Root> root;
  // A root from any start but the pilot must agree with the pilot, or fit as well as it does.
  const auto solves = [&](IndexFit start, bool trusted) {
    ++result.starts;
    root = solve_from(std::move(start));
    result.root = judge(*root);
    const Matrix& basis = root->fit.basis;
    const double limit = options_.n_starts == 1 ? other_basin : same_basin;
    if (result.root == RootStatus::solved && !trusted && separation(basis, pilot.basis) > limit &&
        excess(basis, pilot.basis) > 0) {
      result.root = RootStatus::wrong_root;
    }
    return result.root == RootStatus::solved;
  };
  const auto may_retry = [&] { return result.starts < options_.n_starts; };
  if (start_.size() > 0 && solves(prepared(start_), false)) return *root;
  if (may_retry() && solves(pilot, true)) return *root;
  const RootStatus first = result.root;
  const Index iterations = root->fit.iterations;
  // No other start cures a Jacobian that is singular at the pilot, or a limit on the iterations.
  if (first == RootStatus::wrong_root && rows().size() <= 5 * judging_rows && may_retry()) {
    for (const Matrix& start :
         search_->starts(search_->pilot_rows()).candidates(pilot.basis.cols())) {
      if (may_retry() && solves(prepared(start), false)) return *root;
    }
  }
  result.root = first;
  IndexFit best = pilot;
  RefineOptions options = refinement_;
  options.location_scale = false;
  refine(rows(), options, best);
  best.iterations = iterations;
  function_->adapt(rows(), best);
  return sandwich_at(system(), best, refinement_);
}

SemiparametricFit EquationProblem::fit() {
  forward_.advance();
  SemiparametricFit result;
  const Index dimension = pilot_->dimension, d = pilot_->fit.basis.cols(), p = rows().features();
  Root root{pilot_->fit, Matrix(p, 0), {}};
  if (d < p && dimension > 0) {
    root = find_root(result);
  } else if (d < p) {  // with no direction to find there is no root
    function_->adapt(rows(), root.fit);
    root = sandwich_at(system(), root.fit, refinement_);
  } else if (options_.bandwidth > 0) {
    root.fit.bandwidth.setConstant(options_.bandwidth);
  }
  forward_.advance();
  if (!root.covariance.allFinite()) root.covariance.setIdentity();
  result.loadings = chart_.loadings(root);
  IndexFit& found = root.fit;
  measure_information(*search_->subsample(judging_rows), found);
  to_principal_axes(found);
  result.reduction = forward_.whitening().reduction(Matrix(found.basis.transpose()),
                                                    found.information.diagonal(), dimension);
  result.reduction.status = {result.root == RootStatus::solved,
                             std::max<Index>(found.iterations, 1)};
  result.bandwidth = to_std(found.bandwidth);
  result.losses = pilot_->losses;
  forward_.advance();
  return result;
}

std::vector<double> EquationProblem::empirical_likelihood(const MatrixView& directions) {
  const Index p = forward_.sample().cols();
  if (pilot_->dimension != 1) {
    fail("Empirical likelihood is for a single index, but the dimension is ", pilot_->dimension,
         ".");
  }
  if (directions.cols() != p) {
    fail("A direction has ", directions.cols(), " loadings, but X has ", p, " columns.");
  }
  require_finite(directions, "The direction");
  std::vector<double> statistics(static_cast<std::size_t>(directions.rows()), 0);
  if (rows().features() == 1 || statistics.empty()) return statistics;
  SemiparametricFit unused;
  const Root root = find_root(unused);
  const Matrix whitened = whitened_directions(forward_.sample(), forward_.whitening(),
                                              to_matrix(directions).transpose());
  for (Index k = 0; k < directions.rows(); ++k) {
    if (!(whitened.col(k).norm() > 0)) fail("A direction gives scores that are constant.");
    IndexFit at = root.fit;
    at.basis = whitened.col(k).normalized();
    if (at.basis.col(0).dot(root.fit.basis.col(0)) < 0) at.basis *= -1;
    const bool ruled_out =
        separation(at.basis, root.fit.basis) > same_basin && excess(at.basis, root.fit.basis) > 4;
    statistics[static_cast<std::size_t>(k)] =
        ruled_out ? std::numeric_limits<double>::infinity()
                  : likelihood_ratio(influences_at(system(), at, refinement_), counts_);
  }
  return statistics;
}

Loadings EquationProblem::mave_loadings(const std::vector<double>& bandwidth,
                                        const ThinnedRows* part, double widening) {
  const Index d = start_.cols();
  if (d == 0 || length(bandwidth) != d) fail("There must be one bandwidth for each component.");
  if (part) counts_ = kept_rows(part->counts, "The counts");
  forward_.aim_at({Target::mean});
  function_ = mean_score(true);
  IndexFit fit(start_);
  const Vector reference = reference_bandwidth(rows().index(start_), rows().weights);
  for (Index a = 0; a < d; ++a) {
    const double width = bandwidth[static_cast<std::size_t>(a)];
    if (!(width > 0 && width < 1e7)) fail("A bandwidth must be positive, but is ", width, ".");
    fit.stretch[a] = widening * width / reference[a];
  }
  if (d == rows().features()) return chart_.loadings({fit, Matrix(d, 0), {}});
  System mave = system();
  mave.adaptivity = 0;
  return chart_.loadings(sandwich_at(mave, fit, {}));
}

SemiparametricFit fit(const GmmOptions& options, const Data& data, const Context& context) {
  EquationProblem problem(data, options, "Semiparametric", context);
  problem.set_up(options.equation);
  return problem.fit();
}

SemiparametricFit fit(const EfficientScoreOptions& options, const Data& data,
                      const Context& context) {
  EquationProblem problem(data, options, "EfficientScore", context);
  problem.set_up(options.score);
  return problem.fit();
}

std::vector<double> empirical_likelihood(const Data& data, const MatrixView& directions,
                                         const SemiparametricOptions& options,
                                         const EquationOptions& equation, const Context& context) {
  EquationProblem problem(data, options, "Semiparametric", context);
  problem.set_up(equation);
  return problem.empirical_likelihood(directions);
}

std::vector<double> empirical_likelihood(const Data& data, const MatrixView& directions,
                                         const SemiparametricOptions& options,
                                         const ScoreOptions& score, const Context& context) {
  EquationProblem problem(data, options, "EfficientScore", context);
  problem.set_up(score);
  return problem.empirical_likelihood(directions);
}

Loadings mave_loadings(const Data& data, const MatrixView& components,
                       const std::vector<double>& bandwidth, const std::vector<Index>& pivots,
                       const Context& context) {
  SemiparametricOptions options;
  options.start = components;
  options.pivots = pivots;
  // On many rows MAVE itself takes hardly more than one pass, and a part is enough for its errors.
  const ContextScope scope(context);
  const Sample sample(data);
  const Index step =
      std::min<Index>(1 + sample.mass.count / std::max<Index>(7500, 100 * sample.cols()), 16);
  const auto rows_are_units = [&] {
    const Listing listing(sample);
    return listing.units.empty() && !listing.frequencies &&
           listing.weights.size() == sample.mass.count;
  };
  if (step > 1 && data.classes.empty() && components.cols() == sample.cols() && rows_are_units()) {
    const ThinnedRows part = thin_rows(sample, step);
    const double widening =
        std::pow(static_cast<double>(step), 1 / static_cast<double>(components.rows() + 4));
    Loadings found = EquationProblem(part.data(), options, "MAVE", context)
                         .mave_loadings(bandwidth, &part, widening);
    bool whole = true;  // unless the part has made a column redundant
    for (Index j = 0; j < components.cols(); ++j) {
      double kept = 0;
      for (Index a = 0; a < components.rows(); ++a) kept += std::abs(found.estimate(a, j));
      whole &= kept > 0 || components(0, j) == 0;
    }
    if (whole) return found;
  }
  return EquationProblem(data, options, "MAVE", context).mave_loadings(bandwidth, nullptr, 1);
}

}  // namespace suffice
