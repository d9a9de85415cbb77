// Reduction without inverting the covariance: functions of y are regressed on X by a few steps of
// conjugate gradients (Cook, Li & Chiaromonte 2007; Zhu, Yin & Zhu 2010).
#include <algorithm>

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "methods/wide/outcome.hpp"
#include "methods/wide/steps.hpp"

namespace suffice {
namespace {

// The most directions that an automatic dimension tries, for an ordered y and for any other.
constexpr Index most_ordered = 4, most_unordered = 20;

// The regression of `scores` on X, on all rows and on the folds.
class KrylovProblem {
 public:
  KrylovProblem(const WideData& data, const Sample& sample, const KrylovOptions& options,
                Scores scores, const Vector& strata, bool ordered_strata)
      : options_(options),
        size_(sample.mass.size()),
        columns_(data, sample, options.scale),
        scores_(std::move(scores)) {
    if (scores_.values.cols() > 1) cross_ = columns_.measure(scores_.values);
    if (scores_.values.cols() == 1) columns_.measure(nullptr, {});
    const bool tuned = options.n_components == automatic || options.n_steps == automatic;
    splits = make_splits(columns_, strata, ordered_strata, tuned ? options.folds : 0);
  }

  double size() const { return size_; }
  const Scores& scores() const { return scores_; }
  const Columns& columns() const { return columns_; }

  // The number of responses to start with.
  Index width() const {
    if (options_.n_components != automatic) return options_.n_components;
    return std::min({scores_.values.cols(), columns_.varying(),
                     scores_.ordered ? most_ordered : most_unordered});
  }

  Matrix centred_scores(const Training& split) const {
    return split.centred(scores_.values, columns_.roots());
  }

  // Each split's responses become the combinations of the scores that covary most with X there.
  // Returns the combinations for all rows.
  Matrix seed_by_covariance() {
    const bool single = scores_.values.cols() == 1;
    const auto axes_of = [&](const Matrix& cross) {
      return single ? Matrix(Matrix::Ones(1, 1)) : principal_axes(gram(cross), width()).vectors;
    };
    const Matrix axes = axes_of(cross_);

    for (Training& split : splits) {
      const Matrix values = centred_scores(split);
      const bool own = !single && &split != &splits[0];
      split.responses =
          product(values, own ? axes_of(columns_.cross(split.trains.asDiagonal() * values)) : axes);
    }
    return axes;
  }

  Steps solve() {
    return take_steps(products_, splits, options_.n_steps, options_.max_steps, size_);
  }

  // Drops the responses beyond the dimension, which it returns.
  Index settle_dimension() {
    if (options_.n_components != automatic) return options_.n_components;
    const Index found = predicted_responses(splits, size_);
    for (Training& split : splits) {
      split.responses = split.responses.leftCols(std::max<Index>(found, 1)).eval();
    }
    return found;
  }

  // Also sets the coefficients of the responses.
  KrylovFit finish(const Steps& steps, Index dimension, Matrix& coefficients) const {
    const Matrix& fitted = splits[0].fitted;
    const Axes axes = principal_axes(gram(fitted));
    const Index rank = (axes.values.array() > 1e-12 * axes.values[0]).count();
    if (rank == 0) fail<InsufficientData>("No column of X has any covariance with y.");
    if (rank < options_.n_components) {
      fail<InsufficientData>("These rows determine at most ",
                             counted(rank, "direction", "directions"),
                             ", but n_components=", options_.n_components, ".");
    }
    const Matrix kept = axes.vectors.leftCols(rank);
    const Matrix scores = product(fitted, kept);
    const Matrix both = columns_.cross(side_by_side(steps.duals, scores));
    coefficients = both.leftCols(fitted.cols());
    KrylovFit fit;
    static_cast<Reduction&>(fit) =
        columns_.reduction(product(coefficients, kept), scores, axes.values,
                           std::min(dimension, rank), both.rightCols(rank));
    fit.n_steps = steps.count;
    fit.losses = steps.losses;
    return fit;
  }

  std::vector<Training> splits;

 private:
  KrylovOptions options_;
  double size_;
  Columns columns_;
  Scores scores_;
  Matrix cross_;  // empty for a lone score
  RowProducts products_{columns_};
};

void validate(const KrylovOptions& options) {
  constexpr Index any = Index{1} << 62;
  if (options.n_components != automatic) {
    require_between("n_components", options.n_components, 1, any);
  }
  if (options.n_steps != automatic) require_between("n_steps", options.n_steps, 1, any);
  require_between("max_steps", options.max_steps, 1, any);
  require_between("n_folds", options.folds, 2, 100);
}

KrylovFit solve_seeded(KrylovProblem& problem, Matrix& coefficients) {
  const Matrix axes = problem.seed_by_covariance();
  Steps steps = problem.solve();
  const Index dimension = problem.settle_dimension();
  const Index kept = problem.splits[0].responses.cols();
  if (kept < axes.cols()) steps = problem.solve();
  KrylovFit fit = problem.finish(steps, dimension, coefficients);
  coefficients = product(coefficients, Matrix(axes.leftCols(kept).transpose()));
  return fit;
}

KrylovFit partial_least_squares(const WideData& data, const Sample& sample,
                                const KrylovOptions& options) {
  StandardResponse y = standard_response(sample);
  if (options.n_components > sample.responses) {
    fail(
        "Krylov with the covariance seed finds at most ",
        counted(sample.responses, "direction", "directions"),
        ", one for each column of y, but n_components=", options.n_components,
        ". The number of PLS components is n_steps; the seed \"slices\" can find more directions.");
  }
  if (!options.scale) {
    y.values = y.values * (y.scale / y.scale.maxCoeff()).asDiagonal();
    y.scale.setConstant(y.scale.maxCoeff());
  }
  const Vector strata = to_matrix(data.y).col(0);
  KrylovProblem problem(data, sample, options, {y.values, false}, strata, true);
  Matrix coefficients;
  KrylovFit fit = solve_seeded(problem, coefficients);
  coefficients = problem.columns().factors().asDiagonal() * coefficients * y.scale.asDiagonal();
  fit.coefficients = to_array(coefficients.transpose());
  fit.intercepts =
      to_std(y.mean - product(problem.columns().mean().transpose(), coefficients).transpose());
  return fit;
}

// The functions of y, among the scores, that best fit the split's index on its training rows.
Matrix transformed_response(const Matrix& scores, const Training& split) {
  const auto whitened = [&](const Matrix& values) {
    const Matrix covariance = gram(split.trains.asDiagonal() * values);
    const Vector noise = Vector::Constant(values.cols(), 1e-12 * covariance.trace());
    return product(values, inverse_cholesky(covariance, noise).whitener);
  };
  const Matrix basis = whitened(scores), index = whitened(split.fitted);
  const Index m = split.responses.cols();
  if (index.cols() < m || basis.cols() < m) return split.responses;
  const Matrix correlations = product(index.transpose(), split.trains.asDiagonal() * basis);
  return product(basis, principal_axes(gram(correlations), m).vectors);
}

// With a chosen number of steps, the alternation also stops once the held-out error stops falling:
// in a wide X it would go on to the function of y that is easiest to overfit.
Steps alternate(KrylovProblem& problem, const AlternationOptions& options, Status& status) {
  Steps steps = problem.solve();
  status.converged = problem.scores().values.cols() == 1;
  for (Index round = 0; !status.converged && round < options.max_iterations; ++round) {
    const std::vector<Training> before = problem.splits;
    for (Training& split : problem.splits) {
      split.responses = transformed_response(problem.centred_scores(split), split);
    }
    Steps next = problem.solve();
    if (!next.losses.empty() &&
        !gains(next.losses[next.count], steps.losses[steps.count], problem.size())) {
      problem.splits = before;
      status.converged = true;
      break;
    }
    steps = std::move(next);
    ++status.iterations;
    status.converged =
        separation(before[0].responses, problem.splits[0].responses) <= options.tolerance;
  }
  return steps;
}

}  // namespace

KrylovFit fit(const KrylovOptions& options, const WideData& data, const Context& context) {
  const ContextScope scope(context);
  validate(options);
  const KrylovSeed seed = options.seed_matrix;
  const Sample sample = wide_sample(data, "Krylov");
  if (seed == KrylovSeed::covariance && sample.classes.empty() && !data.censored) {
    return partial_least_squares(data, sample, options);
  }
  const Outcome outcome(sample, data.censored, "Krylov");
  const Scores scores = seed == KrylovSeed::slices || outcome.labelled()
                            ? outcome.slices(options.slicing)
                            : outcome.ranks();
  outcome.require_directions(options.n_components, scores);
  KrylovProblem problem(data, sample, options, scores, outcome.mid_ranks(), scores.ordered);
  Matrix coefficients;
  return solve_seeded(problem, coefficients);
}

KrylovFit fit(const AlternationOptions& alternation, const WideData& data, const Context& context) {
  const ContextScope scope(context);
  const KrylovOptions& options = alternation.krylov;
  const std::string name = "AlternatingInverseRegression";
  validate(options);
  require_between("n_knots", alternation.n_knots, 0, 50);
  const Sample sample = wide_sample(data, name);
  const Outcome outcome(sample, data.censored, name);
  const Scores scores = outcome.splines(alternation.n_knots);
  outcome.require_directions(options.n_components, scores);
  KrylovProblem problem(data, sample, options, scores, outcome.mid_ranks(), scores.ordered);
  const Index width = problem.width();
  if (scores.ordered) {
    for (Training& split : problem.splits) {
      split.responses = problem.centred_scores(split).leftCols(width);
    }
  } else {
    problem.seed_by_covariance();
  }
  Status status;
  Steps steps = alternate(problem, alternation, status);
  const Index dimension = problem.settle_dimension();
  if (problem.splits[0].responses.cols() < width) steps = alternate(problem, alternation, status);
  Matrix coefficients;
  KrylovFit fit = problem.finish(steps, dimension, coefficients);
  fit.status = status;
  fit.status.iterations += 1;
  return fit;
}

}  // namespace suffice
