#include "methods/semiparametric/problem.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/memory.hpp"
#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/forward/responses.hpp"
#include "methods/semiparametric/likelihood_ratio.hpp"
#include "methods/semiparametric/precision.hpp"

namespace suffice {
namespace {

constexpr double same_basin = 0.3, other_basin = 0.5;  // separations
constexpr Index judging_rows = 20000;
constexpr Index most_columns = 1000;  // of a caller's g or a

// Uncorrelated combinations of the columns that are neither constant nor redundant, with
// variance 1.
Matrix whitened_columns(const Matrix& values, const Vector& weights) {
  const Matrix scaled = standardised(values, weights);
  const Matrix covariance =
      product(scaled.transpose(), (weights / weights.sum()).asDiagonal() * scaled, {true});
  const Matrix whitener =
      inverse_cholesky(covariance, Vector::Constant(scaled.cols(), 1e-12)).whitener;
  return whitener.size() > 0 ? product(scaled, whitener) : Matrix();
}

bool is_binary(const Matrix& y) {
  return y.cols() == 1 && (y.array() == y.minCoeff() || y.array() == y.maxCoeff()).all();
}

}  // namespace

EquationProblem::EquationProblem(const Data& data, const SemiparametricOptions& options,
                                 const std::string& method, const Context& context)
    : options_(options),
      forward_(data, options, method, context),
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
  const Sample& sample = forward_.sample();
  if (sample.weights && sample.mass.whole) {
    counts_ = kept_rows({sample.weights, sample.rows()}, "sample_weight");
  }
}

// Those of positive weight.
Matrix EquationProblem::kept_rows(const MatrixView& values, const char* name) const {
  const Sample& sample = forward_.sample();
  if (values.rows() != sample.rows()) {
    fail(name, " has ", values.rows(), " rows, but X has ", sample.rows(), ".");
  }
  require_between(message("The number of columns of ", name).c_str(), values.cols(), 1,
                  most_columns);
  require_finite(values, name);
  Matrix all = to_matrix(values);
  Index kept = 0;
  for (Index i = 0; i < all.rows(); ++i) {
    if (sample.weight(i) > 0) all.row(kept++) = all.row(i);
  }
  return all.topRows(kept);
}

Matrix EquationProblem::evaluate(const IndexFunction& g, const Matrix& u, const char* name) const {
  const Array values = g(forward_.y(), u);
  if (values.rows != u.rows() || length(values.values) != values.rows * values.cols) {
    fail(name, " must return a row for each of the ", u.rows(), " that it is given, but returns ",
         values.rows, ".");
  }
  require_between(message("The number of columns of ", name).c_str(), values.cols, 1, most_columns);
  require_finite(values, name);
  return to_matrix(values);
}

void EquationProblem::find_pilot(Index dimension) {
  Search& search = search_.emplace(rows(), options_.seed, true);
  if (dimension == automatic) {
    pilot_ = choose_dimension(search, std::min(options_.max_components, rows().features()));
  } else {
    pilot_ = ChosenDimension{dimension, {}, search.approach(dimension, rows().size())};
    search.tune({}, pilot_->fit);
  }
}

// If g ignores the index it is evaluated once, and the pilot is that of its own mean subspace.
void EquationProblem::use_function(const IndexFunction& g, const char* name, Target target,
                                   bool centred) {
  const Index p = rows().features();
  const Index d = dimension_ == automatic ? std::min(options_.max_components, p) : dimension_;
  const Matrix probe = rows().index(Matrix::Identity(p, d)).array().abs() + 1;
  const Matrix values = evaluate(g, probe, name), moved = evaluate(g, 0.37 * probe, name);
  if (values.cols() == moved.cols() && values == moved) {
    const Matrix responses = whitened_columns(values, rows().weights);
    if (responses.size() == 0) fail(name, " is constant, so no direction explains it.");
    use_values(responses, rows());
    function_ = classical_function(Equation::sir, centred);
  } else {
    forward_.aim_at({target});
    const auto at = [this, g, name](const Matrix& adapted, const Matrix& basis,
                                    const Matrix& index) {
      return evaluate(g, chart_.scores(basis, chart_.pivots(adapted), index), name);
    };
    function_ = custom_function(at, centred);
  }
  find_pilot(dimension_);
}

void EquationProblem::set_up(const EquationOptions& equation) {
  const Target target = equation.equation == Equation::phd ? Target::mean : Target::central;
  const bool centred = equation.centring != Centring::a, own_a = equation.a.cols() > 0;
  centre_instruments_ = equation.centring != Centring::g;
  if (own_a) {
    instruments_ = whitened_columns(kept_rows(equation.a, "a"), rows().weights);
    if (instruments_.size() == 0) fail("a is constant, so the equation holds for every subspace.");
  }
  if (equation.g) return use_function(equation.g, "g", target, centred);
  forward_.aim_at({target});
  function_ = classical_function(equation.equation, centred);
  find_pilot(dimension_);
}

// Alternates the mean and the variance, since each is found far better once the other is roughly
// known. Starts from an unweighted pilot, leaves the rows weighted, and returns the last residuals.
Vector EquationProblem::weight_by_precision(Index dimension, bool own_index) {
  const Vector given = rows().weights;
  const auto residuals = [&] {
    return MeanResiduals(rows(), pilot_->dimension > 0 ? &pilot_->fit : nullptr);
  };
  for (int round = 0; round < 2; ++round) {
    refine(*search_->subsample(10 * judging_rows), rough_options(), pilot_->fit);
    const MeanResiduals last = residuals();
    rows().weights = given;
    const Vector precisions =
        estimate_precisions(rows(), pilot_->fit.basis, last, own_index, options_.seed);
    if (precisions.size() == 0) return last.values;
    rows().weights = in_effective_rows(given.cwiseProduct(precisions)).cwiseMax(1e-100);
    if (round == 0 && (dimension == automatic || pilot_->fit.error > 0.1)) {
      find_pilot(dimension);
    } else {
      search_->tune({}, pilot_->fit);
    }
  }
  refine(rows(), rough_options(), pilot_->fit);
  return residuals().values;
}

// Where y is nearly constant, a few rows can take the weight and say nothing about the index.
void EquationProblem::weight_unless_worse(bool own_index) {
  find_pilot(dimension_);
  const Vector given = rows().weights;
  const ChosenDimension plain = *pilot_;
  weight_by_precision(dimension_, own_index);
  const Index d = plain.fit.basis.cols();
  if (rows().size() > judging_rows || rows().weights == given || d != pilot_->fit.basis.cols() ||
      d == rows().features()) {
    return;
  }
  const double weighted_error = sandwich_at(system(), pilot_->fit, refinement_).fit.error;
  const Vector weighted = std::exchange(rows().weights, given);
  if (weighted_error < 1.5 * sandwich_at(system(), plain.fit, refinement_).fit.error) {
    rows().weights = weighted;
  } else {
    pilot_ = plain;
  }
}

void EquationProblem::set_up(const ScoreOptions& score) {
  const Target target = score.target;
  const bool known = score.variances.rows() > 0;
  const bool estimated = score.working_model == WorkingModel::estimated;
  if (target == Target::moments) fail("The target must be central, mean or variance.");
  if (score.score && target != Target::central) fail("A working score needs the central target.");
  if (known && target != Target::mean) fail("Working variances need the mean target.");
  if (target == Target::variance && !estimated) fail("The variance target takes no working model.");
  if (score.score) return use_function(score.score, "The working model", target, true);

  // The mean of a y with two values is its whole distribution.
  const bool binary = target == Target::mean && estimated && !known && is_binary(forward_.y());
  if (binary) forward_.require_numeric();
  if (binary || (target == Target::central && score.working_model != WorkingModel::homoscedastic)) {
    if (!estimated) {
      forward_.require_numeric();
      forward_.require_one_response();
    }
    forward_.aim_at({Target::central});
    if (!estimated || rows().location.size() > 0) {
      rows().location = side_by_side(standardised(forward_.y(), rows().weights), rows().location);
    }
    function_ = central_score(score.working_model);
    return find_pilot(dimension_);
  }

  forward_.aim_at({Target::mean});
  function_ = mean_score();
  if (target == Target::variance) {
    forward_.require_one_response();
    const Vector given = rows().weights;
    find_pilot(automatic);
    const Vector residuals = weight_by_precision(automatic, true);
    rows().weights = given;
    rows() = size_rows(rows(), residuals);
    rows().location = residuals;
    function_ = variance_score();
  } else if (known) {
    const Matrix variances = kept_rows(score.variances, "The working variance");
    if (variances.cols() != 1 || !(variances.minCoeff() > 0)) {
      fail("The working variance must be one positive number for each row.");
    }
    const Vector precisions = variances.minCoeff() / variances.col(0).array();
    rows().weights = in_effective_rows(rows().weights.cwiseProduct(precisions)).cwiseMax(1e-100);
    if (rows().weights.sum() < 2)
      fail("The working variance puts nearly all the weight on one row.");
  } else if (score.working_model != WorkingModel::homoscedastic) {
    return weight_unless_worse(estimated);
  }
  find_pilot(dimension_);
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

// How much worse the responses are predicted along `basis` than along `other`, in standard errors.
double EquationProblem::loss_excess(const Matrix& basis, const Matrix& other) {
  const Subsample some = search_->subsample(judging_rows);
  const auto losses = [&](const Matrix& along) {
    return row_losses(*some, along, reference_bandwidth(some->index(along), some->weights));
  };
  const Vector gains = row_gains(*some, losses(basis), losses(other));
  return gains.sum() / ((gains.array() - gains.mean()).matrix().norm() + 1e-300);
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
  return outside && loss_excess(basis, pilot) > 3 ? RootStatus::wrong_root : RootStatus::solved;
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
    const bool last = result.starts == options_.n_starts && start_.size() > 0 && result.starts == 1;
    if (result.root == RootStatus::solved && !trusted &&
        separation(basis, pilot.basis) > same_basin &&
        loss_excess(basis, pilot.basis) > (last ? 2 : 0)) {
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
    const bool ruled_out = separation(at.basis, root.fit.basis) > same_basin &&
                           loss_excess(at.basis, root.fit.basis) > 4;
    statistics[static_cast<std::size_t>(k)] =
        ruled_out ? std::numeric_limits<double>::infinity()
                  : likelihood_ratio(influences_at(system(), at, refinement_), counts_);
  }
  return statistics;
}

Loadings EquationProblem::mave_loadings(const std::vector<double>& bandwidth) {
  const Index d = start_.cols();
  if (d == 0 || length(bandwidth) != d) fail("There must be one bandwidth for each component.");
  forward_.aim_at({Target::mean});
  function_ = mean_score(true);
  IndexFit fit(start_);
  const Vector reference = reference_bandwidth(rows().index(start_), rows().weights);
  for (Index a = 0; a < d; ++a) {
    const double width = bandwidth[static_cast<std::size_t>(a)];
    if (!(width > 0 && width < 1e7)) fail("A bandwidth must be positive, but is ", width, ".");
    fit.stretch[a] = width / reference[a];
  }
  if (d == rows().features()) return chart_.loadings({fit, Matrix(d, 0), {}});
  System mave = system();
  mave.adaptivity = rows().adaptivity();
  return chart_.loadings(sandwich_at(mave, fit, {}));
}

SemiparametricFit fit_semiparametric(const Data& data, const SemiparametricOptions& options,
                                     const EquationOptions& equation, const Context& context) {
  EquationProblem problem(data, options, "Semiparametric", context);
  problem.set_up(equation);
  return problem.fit();
}

SemiparametricFit fit_efficient_score(const Data& data, const SemiparametricOptions& options,
                                      const ScoreOptions& score, const Context& context) {
  EquationProblem problem(data, options, "EfficientScore", context);
  problem.set_up(score);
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
  return EquationProblem(data, options, "MAVE", context).mave_loadings(bandwidth);
}

}  // namespace suffice
