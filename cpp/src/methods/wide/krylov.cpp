// Reduction without inverting the covariance: functions of y are regressed on X by a few steps of
// conjugate gradients (Cook, Li & Chiaromonte 2007; Zhu, Yin & Zhu 2010).
#include <algorithm>

#include "linalg/bases.hpp"
#include "linalg/cholesky.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/forward_check.hpp"
#include "methods/wide/compression.hpp"
#include "methods/wide/outcome.hpp"
#include "validation/design_effect.hpp"

namespace suffice {
namespace {

// The most directions that an automatic dimension tries, for an ordered y and for any other.
constexpr Index most_ordered = 4, most_unordered = 20;

// The regression of `scores` on X, on all rows and on the folds.
class KrylovProblem {
 public:
  // Without an outcome, the scores are y's own columns.
  KrylovProblem(const WideData& data, const Sample& sample, const KrylovOptions& options,
                Scores scores, const Outcome* outcome, bool alternating = false)
      : splits{{Vector::Ones(sample.rows()), Vector::Zero(sample.rows())}},
        data_(data),
        options_(options),
        given_(data, sample, options.scale),
        scores_(std::move(scores)) {
    if (scores_.values.cols() > 1) cross_ = given_.measure(scores_.values);
    if (scores_.values.cols() == 1) given_.measure(nullptr, {});
    const bool tuned = options.n_components == automatic || options.n_steps == automatic;
    if (tuned) {
      add_folds(sample, outcome ? outcome->mid_ranks() : Vector(to_matrix(data.y).col(0)),
                !outcome || scores_.ordered);
    }
    if (scores_.sketched) find_contrasts(*outcome);
    if (tuned || alternating) use_fewer_rows(sample.x);
    products_.emplace(columns());
  }

  double size() const { return size_; }
  const Scores& scores() const { return scores_; }
  const Columns& given() const { return given_; }
  // Z on the rows of the scores and the splits.
  const Columns& columns() const { return compressed_ ? *compressed_ : given_; }

  // The number of responses to start with.
  Index width() const {
    if (options_.n_components != automatic) return options_.n_components;
    return std::min<Index>(
        {scores_.values.cols(), given_.varying(), scores_.ordered ? most_ordered : most_unordered});
  }

  Matrix centred_scores(const Training& split) const {
    return split.centred(scores_.values, columns().roots());
  }

  // Each split's responses become the combinations of the scores that covary most with X there.
  // Returns the combinations for all rows.
  Matrix seed_by_covariance() {
    if (scores_.sketched) {
      const Index m = scores_.values.cols() / length(splits);
      for (Index s = 0; s < length(splits); ++s) {
        splits[s].responses =
            splits[s].centred(scores_.values.middleCols(s * m, m), columns().roots());
      }
      return Matrix::Identity(m, m);
    }
    const bool single = scores_.values.cols() == 1;
    const auto axes_of = [&](const Matrix& cross) {
      return single ? Matrix(Matrix::Ones(1, 1)) : principal_axes(gram(cross), width()).vectors;
    };
    const Matrix axes = axes_of(cross_);

    for (Training& split : splits) {
      const Matrix values = centred_scores(split);
      const bool own = !single && &split != &splits[0];
      split.responses = product(
          values, own ? axes_of(columns().cross(split.trains.asDiagonal() * values)) : axes);
    }
    return axes;
  }

  Steps solve() {
    return take_steps(*products_, splits, options_.n_steps, options_.max_steps, size_);
  }

  // Drops the responses beyond the dimension, which it returns.
  Index settle_dimension(const Steps& steps) {
    if (options_.n_components != automatic) return options_.n_components;
    Index found = predicted_responses(splits, size_ * held_share_, freedom_);
    if (found > 1 && scores_.ordered && !data_.censored)
      found = needed(steps.duals.leftCols(found));
    for (Training& split : splits) {
      split.responses = split.responses.leftCols(std::max<Index>(found, 1)).eval();
    }
    return found;
  }

  // Also sets the coefficients of the responses.
  KrylovFit finish(Steps steps, Index dimension, Matrix& coefficients) const {
    const Matrix& fitted = splits[0].fitted;
    Axes axes = principal_axes(gram(fitted));
    // A perfect fit ties the eigenvalues. The responses then keep their order, by covariance with
    // X.
    if (axes.values.minCoeff() > (1 - 1e-9) * axes.values[0]) axes.vectors.setIdentity();
    const Index rank = (axes.values.array() > 1e-12 * axes.values[0]).count();
    if (rank == 0) fail<InsufficientData>("No column of X has any covariance with y.");
    if (rank < options_.n_components) {
      fail<InsufficientData>("These rows determine at most ",
                             counted(rank, "direction", "directions"),
                             ", but n_components=", options_.n_components, ".");
    }
    const Matrix kept = axes.vectors.leftCols(rank);
    coefficients = complete_weights(steps);
    const Matrix covariances = (steps.weights.front() - steps.weights.back()).transpose();
    KrylovFit fit;
    static_cast<Reduction&>(fit) =
        given_.reduction(product(coefficients, kept), product(fitted, kept), axes.values,
                         std::min(dimension, rank), product(covariances, kept));
    fit.n_steps = steps.count;
    fit.losses = steps.losses;
    describe_steps(steps, fit);
    return fit;
  }

  std::vector<Training> splits;

 private:
  // Where X bends in an index, its linear functions predict further functions of y that the index
  // already determines. So a forward fit says how many of the fitted scores y depends on.
  Index needed(const Matrix& duals) const {
    const Matrix scores = without_roots(given_.times(columns().cross(duals)), given_.roots());
    const auto fewer = forward_instead_of(Matrix::Identity(scores.cols(), scores.cols()), {},
                                          {scores, data_.y, data_.weights, {}, data_.groups, true});
    return fewer ? fewer->dimension : scores.cols();
  }

  void add_folds(const Sample& sample, const Vector& strata, bool ordered) {
    const Units units(sample, given_.sparse());
    Vector held = splits[0].holds;
    for (Training& fold : training_folds(given_, units, strata, ordered, options_.cv)) {
      held += fold.holds;
      splits.push_back(std::move(fold));
    }
    held_share_ = held.cwiseMin(1).dot(given_.roots().cwiseAbs2());
    const Matrix leading = scores_.values.leftCols(std::min<Index>(scores_.values.cols(), 2));
    size_ = effective_size(units, without_roots(leading, given_.roots()));
    freedom_ = units.size() - 1;
  }

  // Subspace iteration (Halko, Martinsson & Tropp 2011) turns a sketch of many classes towards the
  // contrasts that covary most with X. The scores become those of each split, side by side.
  void find_contrasts(const Outcome& outcome) {
    constexpr Index spare = 12, for_fit = 6, for_folds = 2;
    const Index m = width();
    Matrix found = Matrix::Zero(given_.rows(), m * length(splits));
    for (Index s = 0; s < length(splits); ++s) {
      Matrix values = scores_.values.leftCols(std::min<Index>(m + spare, scores_.values.cols()));
      const auto trained = [&]() -> Matrix {
        return splits[s].trains.asDiagonal() * splits[s].centred(values, given_.roots());
      };
      for (Index k = 0; k < (s == 0 ? for_fit : for_folds); ++k) {
        values =
            outcome.class_means(splits[s].trains.asDiagonal() * given_.there_and_back(trained()))
                .values;
      }
      const Index count = std::min<Index>(m, values.cols());
      found.middleCols(s * m, count) =
          product(values, principal_axes(gram(given_.cross(trained())), count).vectors);
    }
    scores_.values = std::move(found);
  }

  void use_fewer_rows(const MatrixView& x) {
    rows_ = compress(x, given_, scores_.values, splits);
    if (!rows_) return;
    const WideData data{rows_->z, rows_->scores, rows_->weights};
    compressed_.emplace(data, wide_sample(data, "Krylov"), false).measure(nullptr, {});
    scores_.values = compressed_->roots().asDiagonal() * rows_->scores;
    splits = std::move(rows_->splits);
  }

  // One pass over X finds the weights that are lacking, up to those of one more step, and the
  // coefficients, which it returns.
  Matrix complete_weights(Steps& steps) const {
    const Index m = steps.duals.cols(), known = length(steps.weights);
    Matrix values(steps.duals.rows(), m * (steps.count - known + 2));
    values.leftCols(m) = steps.duals;
    Matrix residuals = splits[0].responses;
    for (Index s = 0; s <= steps.count; ++s) {
      if (s >= known) values.middleCols(m * (1 + s - known), m) = residuals;
      if (s == steps.count) break;
      const Range added = steps.added_by(s);
      add_product(residuals, steps.basis.middleCols(added.begin, added.size()),
                  steps.slopes.middleRows(added.begin, added.size()), -1);
    }
    const Matrix crosses = columns().cross(values);
    for (Index c = m; c < crosses.cols(); c += m)
      steps.weights.emplace_back(crosses.middleCols(c, m).transpose());
    return crosses.leftCols(m);
  }

  // A column's squared importance is p times its share of the weights, averaged by what the steps
  // explain of y. A step lowers the weights by slopes' loadings', which gives its loadings.
  void describe_steps(const Steps& steps, KrylovFit& fit) const {
    const double of_x = to_matrix(fit.scale).col(0).cwiseProduct(given_.factors()).squaredNorm();
    const double of_y = splits[0].responses.squaredNorm();
    Eigen::RowVectorXd squares = Eigen::RowVectorXd::Zero(given_.cols());
    Matrix fall;
    for (Index s = 0; s < steps.count; ++s) {
      const Matrix& weights = steps.weights[s];
      const Matrix slopes =
          steps.slopes.middleRows(steps.added_by(s).begin, steps.added_by(s).size());
      fit.y_shares.push_back(slopes.squaredNorm() / of_y);
      const double total = weights.squaredNorm();
      for (Index c = 0; total > 0 && c < weights.rows(); ++c)
        squares += fit.y_shares.back() / total * weights.row(c).cwiseAbs2();
      fall = weights - steps.weights[s + 1];
      // |loadings|^2 = tr(pinv(slopes' slopes) fall fall'). Slopes of rounding error show nothing.
      const Axes axes = principal_axes(gram(slopes));
      double& share = fit.x_shares.emplace_back(0);
      for (Index c = 0; c < slopes.rows(); ++c) {
        if (!(axes.values[c] > std::max(1e-26 * of_y, 1e-14 * axes.values[0]))) break;
        share += (axes.vectors.col(c).transpose() * fall).squaredNorm() / axes.values[c] / of_x;
      }
    }
    const auto varying = static_cast<double>(given_.varying());
    fit.importance = to_std((squares.transpose() * (varying / squares.sum())).cwiseSqrt());
    fit.region = region_of(steps, of_x);
  }

  // The principal axes of Z within the span of the weights, whose scores are known. That is the
  // model of X in the bidiagonal form of partial least squares (Pell, Ramos & Manne 2007).
  TrainingRegion region_of(const Steps& steps, double of_x) const {
    const Index m = steps.duals.cols(), count = steps.scores.cols(), p = given_.cols();
    Matrix weights(count, p), products(count, count);
    for (Index k = 0; k < count; ++k) {
      weights.row(k) = steps.weights[k / m].row(k % m);
      for (Index j = 0; j <= k; ++j)
        products(k, j) = products(j, k) = weights.row(k).dot(weights.row(j));
    }
    const Matrix root =
        inverse_cholesky(products, Vector::Constant(count, 1e-20 * products.trace())).whitener;
    const Axes axes = principal_axes(gram(product(steps.scores, root)));
    const double least = 1e-10 * of_x;
    TrainingRegion region{
        to_std(given_.mean()),
        to_std((given_.factors().array() > 0).select(given_.factors().cwiseInverse(), 1)),
        {root.cols(), p, std::vector<double>(root.cols() * p)},
        to_std(axes.values.cwiseMax(least)),
        std::max(of_x - axes.values.sum(), least)};
    Eigen::Map<Matrix> into(region.axes.values.data(), root.cols(), p);
    add_product(into, product(root, axes.vectors).transpose(), weights);
    return region;
  }

  const WideData& data_;
  KrylovOptions options_;
  double size_ = 1, freedom_ = 0, held_share_ = 0;  // known only if there are folds
  Columns given_;
  Scores scores_;
  Matrix cross_;  // empty for a lone score
  std::optional<CompressedRows> rows_;
  std::optional<Columns> compressed_;
  std::optional<RowProducts> products_;
};

void validate(const KrylovOptions& options) {
  constexpr Index any = Index{1} << 62;
  if (options.n_components != automatic) {
    require_between("n_components", options.n_components, 1, any);
  }
  if (options.n_steps != automatic) require_between("n_steps", options.n_steps, 1, any);
  require_between("max_steps", options.max_steps, 1, any);
  require_between("n_folds", options.cv.splits.empty() ? options.cv.folds : 2, 2, 100);
}

KrylovFit solve_seeded(KrylovProblem& problem, Matrix& coefficients) {
  const Matrix axes = problem.seed_by_covariance();
  Steps steps = problem.solve();
  const Index dimension = problem.settle_dimension(steps);
  const Index kept = problem.splits[0].responses.cols();
  if (kept < axes.cols()) steps = problem.solve();
  KrylovFit fit = problem.finish(std::move(steps), dimension, coefficients);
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
  KrylovProblem problem(data, sample, options, {y.values, false}, nullptr);
  Matrix coefficients;
  KrylovFit fit = solve_seeded(problem, coefficients);
  const double kept = problem.splits[0].responses.squaredNorm() / y.values.squaredNorm();
  for (double& share : fit.y_shares) share *= kept;
  coefficients = problem.given().factors().asDiagonal() * coefficients * y.scale.asDiagonal();
  fit.coefficients = to_array(coefficients.transpose());
  fit.intercepts =
      to_std(y.mean - product(problem.given().mean().transpose(), coefficients).transpose());
  return fit;
}

// The functions of y, among the scores, that best fit the split's index on its training rows.
Matrix transformed_response(const Matrix& scores, const Training& split) {
  const auto whitened = [&](const Matrix& values) {
    const Matrix covariance = gram(split.trains.cwiseSqrt().asDiagonal() * values);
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
  // Responses that span all the scores have nothing to learn.
  status.converged = problem.scores().values.cols() == problem.splits[0].responses.cols() ||
                     problem.scores().sketched;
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
  Scores scores = seed == KrylovSeed::slices || outcome.labelled()
                      ? outcome.slices(options.slicing, options.n_components)
                      : outcome.ranks();
  outcome.require_directions(options.n_components, scores);
  KrylovProblem problem(data, sample, options, std::move(scores), &outcome);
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
  Scores scores = outcome.splines(alternation.n_knots, options.n_components);
  outcome.require_directions(options.n_components, scores);
  KrylovProblem problem(data, sample, options, std::move(scores), &outcome, true);
  const Index width = problem.width();
  if (problem.scores().ordered) {
    for (Training& split : problem.splits) {
      split.responses = problem.centred_scores(split).leftCols(width);
    }
  } else {
    problem.seed_by_covariance();
  }
  Status status;
  Steps steps = alternate(problem, alternation, status);
  const Index dimension = problem.settle_dimension(steps);
  if (problem.splits[0].responses.cols() < width) steps = alternate(problem, alternation, status);
  Matrix coefficients;
  KrylovFit fit = problem.finish(std::move(steps), dimension, coefficients);
  fit.status = status;
  fit.status.iterations += 1;
  return fit;
}

}  // namespace suffice
