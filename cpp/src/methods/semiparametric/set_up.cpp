// What each estimator asks of its problem: the responses, the weights, the pilot and the equation.
#include <algorithm>
#include <utility>
#include <vector>

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "linalg/scaling.hpp"
#include "methods/forward/responses.hpp"
#include "methods/semiparametric/curves.hpp"
#include "methods/semiparametric/precision.hpp"
#include "methods/semiparametric/problem.hpp"

namespace suffice {
namespace {

constexpr Index few_rows = 5000, many_rows = 200000;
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

Matrix checked_values(const IndexFunction& g, const Matrix& y, const Matrix& u, const char* name) {
  const Array values = g(y, u);
  if (values.rows != u.rows() || length(values.values) != values.rows * values.cols) {
    fail(name, " must return a row for each of the ", u.rows(), " that it is given, but returns ",
         values.rows, ".");
  }
  require_between(message("The number of columns of ", name).c_str(), values.cols, 1, most_columns);
  require_finite(values, name);
  return to_matrix(values);
}

// The columns of g that depend on y. Centring would leave nothing of the others but its own error.
std::vector<Index> columns_of_y(const IndexFunction& g, const Matrix& y, const Matrix& u,
                                const char* name) {
  Matrix moved(y.rows(), y.cols());
  for (Index i = 0; i < y.rows(); ++i) moved.row(i) = y.row((i + 1) % y.rows());
  const Matrix values = checked_values(g, y, u, name), other = checked_values(g, moved, u, name);
  std::vector<Index> columns;
  for (Index j = 0; j < std::min(values.cols(), other.cols()); ++j) {
    if (values.col(j) != other.col(j)) columns.push_back(j);
  }
  if (columns.empty()) fail(name, " does not depend on y, so no direction explains it.");
  return columns;
}

// One column, standardised after gross outliers are pulled in, since it is fitted by least squares.
Matrix fenced(const Matrix& y, const Vector& weights) {
  const double tail = std::clamp(3 / weights.sum(), 0.005, 0.25);
  const double low = rough_quantile(y.col(0), weights, tail);
  const double high = rough_quantile(y.col(0), weights, 1 - tail);
  if (!(high > low)) return standardised(y, weights);
  return standardised(y.cwiseMax(2 * low - high).cwiseMin(2 * high - low), weights);
}

bool is_binary(const Matrix& y) {
  return y.cols() == 1 && (y.array() == y.minCoeff() || y.array() == y.maxCoeff()).all();
}

}  // namespace

// The listed rows.
Matrix EquationProblem::kept_rows(const MatrixView& values, const char* name) const {
  const Sample& sample = forward_.sample();
  if (values.rows() != sample.rows()) {
    fail(name, " has ", values.rows(), " rows, but X has ", sample.rows(), ".");
  }
  require_between(message("The number of columns of ", name).c_str(), values.cols(), 1,
                  most_columns);
  require_finite(values, name);
  const std::vector<Index>& source = forward_.listing().source;
  const Matrix all = to_matrix(values);
  return source.empty() ? all : all(source, Eigen::placeholders::all);
}

void EquationProblem::find_pilot(Index dimension) {
  Search& search = search_.emplace(rows(), options_.seed, true);
  if (dimension == automatic) {
    pilot_ = choose_dimension(search, options_.max_components, forward_.cv());
  } else {
    pilot_ = ChosenDimension{dimension, {}, search.approach(dimension, rows().size())};
    search.tune({}, pilot_->fit);
  }
  if (std::optional<IndexFit> linear = search.better_by_least_squares(pilot_->fit)) {
    search.refine_on(*search.subsample(many_rows), *linear);
    search.tune({}, *linear);
    pilot_->fit = std::move(*linear);
  }
}

// If g ignores the index it is evaluated once, and the pilot is that of its own mean subspace.
void EquationProblem::use_function(const IndexFunction& g, const char* name, Target target,
                                   bool centred) {
  const Index p = rows().features();
  const Index d = dimension_ == automatic ? std::min(options_.max_components, p) : dimension_;
  const Matrix& y = forward_.y();
  // g need not be finite at these made-up indices, unless it ignores them.
  const Matrix probe = rows().index(Matrix::Identity(p, d)).cwiseAbs();
  const Matrix shifted = 1.7 * probe.array() + 0.4;
  const Array first = g(y, probe), second = g(y, shifted);
  if (first.values == second.values) {
    const Matrix responses = whitened_columns(checked_values(g, y, probe, name), rows().weights);
    if (responses.size() == 0) fail(name, " is constant, so no direction explains it.");
    use_values(responses, rows());
    function_ = classical_function(Equation::sir, centred);
  } else {
    forward_.aim_at({target});
    auto at = [this, &y, g, name, kept = std::vector<Index>()](
                  const Matrix& adapted, const Matrix& basis, const Matrix& index) mutable {
      const Matrix u = chart_.scores(basis, chart_.pivots(adapted), index);
      if (kept.empty()) kept = columns_of_y(g, y, u, name);
      const Matrix all = checked_values(g, y, u, name);
      if (all.cols() <= kept.back()) fail(name, " must return as many columns at every call.");
      Matrix part(all.rows(), length(kept));
      for (Index j = 0; j < part.cols(); ++j) part.col(j) = all.col(kept[j]);
      return part;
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
    search_->refine_on(*search_->subsample(many_rows), pilot_->fit);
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
  const Index d = plain.fit.basis.cols(), weighted_d = pilot_->fit.basis.cols();
  if (rows().size() > few_rows || rows().weights == given || weighted_d < d ||
      weighted_d == rows().features()) {
    return;
  }
  // A direction that only the weights bring out has no rival, and need only have a usable root.
  const Root root =
      weighted_d > d ? solve_from(pilot_->fit) : sandwich_at(system(), pilot_->fit, refinement_);
  const Vector weighted = std::exchange(rows().weights, given);
  if (weighted_d > d
          ? !root.singular
          : root.fit.error < 1.5 * sandwich_at(system(), plain.fit, refinement_).fit.error) {
    rows().weights = weighted;
  } else {
    pilot_ = plain;
  }
}

void EquationProblem::set_up_density(WorkingModel model) {
  const bool normal = model != WorkingModel::estimated;
  if (normal) {
    forward_.require_numeric();
    forward_.require_one_response();
  }
  forward_.aim_at({Target::central});
  if (normal || rows().location.size() > 0) {
    rows().location = side_by_side(fenced(forward_.y(), rows().weights), rows().location);
  }
  function_ = central_score(model);
  find_pilot(dimension_);
}

void EquationProblem::set_up_mean(WorkingModel model, const MatrixView& known) {
  forward_.aim_at({Target::mean});
  function_ = mean_score();
  if (known.rows() > 0) {
    const Matrix variances = kept_rows(known, "The working variance");
    if (variances.cols() != 1 || !(variances.minCoeff() > 0)) {
      fail("The working variance must be one positive number for each row.");
    }
    const Vector precisions = variances.minCoeff() / variances.col(0).array();
    rows().weights = in_effective_rows(rows().weights.cwiseProduct(precisions)).cwiseMax(1e-100);
    if (rows().weights.sum() < 2) {
      fail("The working variance puts nearly all the weight on one row.");
    }
  } else if (model == WorkingModel::estimated && is_binary(forward_.y())) {
    return set_up_density(model);  // the mean of such a y is its whole distribution
  } else if (model != WorkingModel::homoscedastic) {
    return weight_unless_worse(model == WorkingModel::estimated);
  }
  find_pilot(dimension_);
}

void EquationProblem::set_up_variance() {
  forward_.aim_at({Target::mean});
  forward_.require_one_response();
  const Vector given = rows().weights;
  find_pilot(automatic);
  const Vector residuals = weight_by_precision(automatic, true);
  rows().weights = given;
  rows() = size_rows(rows(), residuals);
  rows().location = residuals;
  function_ = variance_score();
  find_pilot(dimension_);
}

void EquationProblem::set_up(const ScoreOptions& score) {
  const Target target = score.target;
  const WorkingModel model = score.working_model;
  if (target == Target::moments) fail("The target must be central, mean or variance.");
  if (score.score && target != Target::central) fail("A working score needs the central target.");
  if (score.variances.rows() > 0 && target != Target::mean) {
    fail("Working variances need the mean target.");
  }
  if (target == Target::variance) {
    if (model != WorkingModel::estimated) fail("The variance target takes no working model.");
    return set_up_variance();
  }
  if (score.score) return use_function(score.score, "The working model", target, true);
  // Under normal noise of constant variance the two targets have the same score.
  if (target == Target::mean || model == WorkingModel::homoscedastic) {
    return set_up_mean(model, score.variances);
  }
  set_up_density(model);
}

}  // namespace suffice
