// What an envelope needs of its rows one by one: held-out losses, and errors within groups or
// under uneven noise.
#include <algorithm>
#include <cmath>

#include "engines/resampling.hpp"
#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "methods/envelopes/dimension.hpp"
#include "methods/envelopes/likelihood.hpp"
#include "validation/design_effect.hpp"

namespace suffice {
namespace {

struct RowErrors {
  Matrix residuals;  // y less its fitted mean; for Cox, the martingale residual
  Vector losses;     // the squared error or minus the log likelihood
};

// For Cox the event is a Poisson count under Breslow's hazard, which is that of the sample's rows.
RowErrors row_errors(const Sample& sample, const EnvelopeOptions& options,
                     const LinearPredictor& predictor, const Vector& scale = {}) {
  const Index n = sample.rows(), r = sample.responses;
  Matrix eta =
      RowReader(sample.x, to_matrix(predictor.centre).col(0))
          .mapped({0, n}, to_matrix(predictor.coefficients).transpose(), nullptr, simd::unbounded);
  eta.rowwise() += to_matrix(predictor.intercepts).col(0).transpose();
  const Eigen::Map<const Matrix> y(sample.y, n, r);
  if (is_linear(options.model)) {
    Vector factors = Vector::Ones(r);
    if (scale.size() > 0) factors = (scale.array() > 0).select(scale.cwiseInverse(), 1);
    return {y - eta, ((y - eta) * factors.asDiagonal()).rowwise().squaredNorm()};
  }
  std::vector<double> times, hazard;
  if (options.model == EnvelopeModel::cox) {
    const OutcomeLikelihood likelihood(sample, options, 1);
    likelihood.baseline_hazard(eta.col(0)(likelihood.rows()), times, hazard);
    hazard.insert(hazard.begin(), 0);
  }
  RowErrors errors{Matrix::Zero(n, 1), Vector::Zero(n)};
  for (Index i = 0; i < n; ++i) {
    if (sample.weight(i) == 0) continue;
    const double e = eta(i, 0), outcome = y(i, r - 1);
    double mean = std::exp(e), loss = -outcome * e;
    if (options.model == EnvelopeModel::logistic) {
      mean = 1 / (1 + std::exp(-e));
      loss += std::max(e, 0.0) + std::log1p(std::exp(-std::abs(e)));
    } else if (options.model == EnvelopeModel::poisson) {
      loss += mean + std::lgamma(outcome + 1);
    } else {
      const Index t = std::upper_bound(times.begin(), times.end(), y(i, 0)) - times.begin();
      mean *= hazard[t];
      loss += mean - (outcome > 0 ? std::log(hazard[t] - hazard[t - 1]) : 0);
    }
    errors.residuals(i, 0) = outcome - mean;
    errors.losses[i] = loss;
  }
  return errors;
}

}  // namespace

DimensionRule cross_validate(const Sample& sample, const EnvelopeOptions& options,
                             const Vector& response_scale, Index most) {
  const Units units(sample);
  if (options.cv.splits.empty()) require_between("cv", options.cv.folds, 2, sample.mass.count);
  const Folds folds(units, {sample.y, sample.rows(), sample.responses}, options.cv, options.seed);
  std::vector<std::vector<std::vector<double>>> losses(most + 1);
  for (auto& of_dimension : losses) of_dimension.resize(folds.size());
  const auto fit_fold = [&](Index k, Random&) {
    const Fold fold = folds[k];
    const std::vector<Index> held = fold.rows().test;
    const Vector both = to_matrix(fold.train) + to_matrix(fold.test);
    const std::vector<double> seen = to_std(both);
    const Sample training = reweighted(sample, fold.train), judged = reweighted(sample, seen);
    const auto problem = make_problem(training, options);
    EnvelopePath path(*problem);
    for (Index d = 0; d <= most; ++d) {
      const LinearPredictor predictor = problem->predictor(path.reach(d).split);
      const Vector found = row_errors(judged, options, predictor, response_scale).losses(held);
      losses[d][k] = to_std(found.array().isFinite().select(found, 1e100));
    }
  };
  try {
    for_each_resample({folds.size(), options.seed}, [&] { return fit_fold; });
  } catch (const InsufficientData& error) {
    fail<InsufficientData>(
        "A training fold cannot be fitted, so use more folds or another criterion. ", error.what());
  }
  DimensionRule rule(units);
  for (const auto& of_dimension : losses) rule.add(folds.pool(of_dimension));
  return rule;
}

// A row moves a coefficient by its residual times its entry of inverse(S) (x - mean). The design
// effect of that product is the ratio of the sandwich variances with groups and without.
Matrix group_inflation(const Sample& sample, const Units& units, const EnvelopeOptions& options,
                       const LinearPredictor& predictor) {
  const Whitening whitening = whiten(sample, name_of(options));
  const Matrix levers =
      RowReader(sample.x, whitening.mean())
          .mapped({0, sample.rows()}, gram(whitening.map().transpose()), nullptr, simd::unbounded);
  const Matrix residuals = row_errors(sample, options, predictor).residuals;
  Matrix factors(residuals.cols(), levers.cols());
  for (Index k = 0; k < factors.rows(); ++k) {
    for (Index j = 0; j < factors.cols(); ++j, poll()) {
      const double size = effective_size(units, levers.col(j).cwiseProduct(residuals.col(k)));
      factors(k, j) = std::sqrt(sample.mass.size() / size);
    }
  }
  return factors;
}

// With l the row's entry of inverse(S) (x - mean), the sandwich variance over the model's is
// avg(l^2 e^2) / (avg l^2 avg e^2), where e^2 gets back what its leverage took. A ratio below 1 is
// not used, since the residuals of a rare level show nothing of its noise.
Matrix uneven_noise_inflation(const Sample& sample, const Whitening& whitening,
                              const LinearPredictor& predictor) {
  constexpr Index most_rows = 4096;
  std::vector<Index> rows;
  const Index step = 1 + sample.mass.count / most_rows;
  for (Index i = 0, seen = 0; i < sample.rows(); ++i) {
    if (sample.weight(i) > 0 && seen++ % step == 0) rows.push_back(i);
  }
  const Index n = length(rows);
  const Matrix z = RowReader(sample.x, whitening.mean())
                       .mapped({0, n}, whitening.map(), rows.data(), simd::unbounded);
  Matrix squares = RowReader(sample.x, to_matrix(predictor.centre).col(0))
                       .mapped({0, n}, to_matrix(predictor.coefficients).transpose(), rows.data(),
                               simd::unbounded);
  squares.rowwise() += to_matrix(predictor.intercepts).col(0).transpose();
  squares -= Eigen::Map<const Matrix>(sample.y, sample.rows(), sample.responses)(
      rows, Eigen::placeholders::all);
  Matrix levers = product(z, whitening.map().transpose());
  // Columns of unit size, whose fourth powers cannot overflow.
  for (Matrix* each : {&squares, &levers}) {
    const Vector largest = each->cwiseAbs().colwise().maxCoeff().cwiseMax(1e-300).transpose();
    *each = (*each * largest.cwiseInverse().asDiagonal()).cwiseAbs2();
  }
  Vector weights(n);
  for (Index i = 0; i < n; ++i) {
    weights[i] = sample.weight(rows[i]);
    const double leverage = (1 + z.row(i).squaredNorm()) / sample.mass.size();
    squares.row(i) *= weights[i] / (1 - std::min(leverage, 0.5));
  }
  const Matrix sandwich = product(squares.transpose(), levers);
  const Matrix model =
      squares.colwise().sum().transpose() * (weights.transpose() * levers) / weights.sum();
  return (model.array() > 0).select(sandwich.cwiseQuotient(model), 1).cwiseMax(1).cwiseSqrt();
}

}  // namespace suffice
