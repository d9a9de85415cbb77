// Cross-validation of an envelope's dimension.
#include <algorithm>
#include <limits>

#include "engines/resampling.hpp"
#include "engines/white_rows.hpp"
#include "linalg/panel.hpp"
#include "methods/envelopes/dimension.hpp"
#include "methods/envelopes/likelihood.hpp"

namespace suffice {
namespace {

// Dealt in turn, so that every fold has its share of each class and of the events.
std::vector<Index> dealt_rows(const Sample& sample, const EnvelopeOptions& options) {
  std::vector<Index> rows = counted_rows(sample);
  Random(options.seed).shuffle(rows.data(), length(rows));
  if (is_linear(options.model)) return rows;
  std::stable_partition(rows.begin(), rows.end(),
                        [&](Index row) { return sample.y[(row + 1) * sample.responses - 1] > 0; });
  return rows;
}

// The etas of some rows, one column for each response.
Matrix etas(const Sample& sample, const LinearPredictor& predictor,
            const std::vector<Index>& rows) {
  const RowReader reader(sample.x, to_matrix(predictor.centre).col(0));
  Matrix result = reader.mapped({0, length(rows)}, to_matrix(predictor.coefficients).transpose(),
                                rows.data(), simd::unbounded);
  result.rowwise() += to_matrix(predictor.intercepts).col(0).transpose();
  return result;
}

double squared_error(const Sample& sample, const LinearPredictor& predictor,
                     const std::vector<Index>& rows, const Vector& scale) {
  const Matrix predicted = etas(sample, predictor, rows);
  double sum = 0;
  for (Index i = 0; i < length(rows); ++i) {
    for (Index j = 0; j < sample.responses; ++j) {
      const double error = sample.y[rows[i] * sample.responses + j] - predicted(i, j);
      const double unit = scale.size() > 0 && scale(j) > 0 ? scale(j) : 1;
      sum += sample.weight(rows[i]) * (error / unit) * (error / unit);
    }
  }
  return sum;
}

}  // namespace

// The loss of a likelihood is what the held-out rows take from it, which for Cox is the rule of
// Verweij & van Houwelingen (1993).
std::vector<double> cross_validate(const Sample& sample, const EnvelopeOptions& options,
                                   const Vector& response_scale, Index most) {
  require_between("cv", options.folds, 2, sample.mass.count);
  const std::vector<Index> rows = dealt_rows(sample, options);
  Matrix losses(options.folds, most + 1);
  const auto fit_fold = [&](Index fold) {
    std::vector<double> weights(sample.rows());
    std::vector<Index> held;
    for (Index i = 0; i < length(rows); ++i) {
      if (i % options.folds == fold) held.push_back(rows[i]);
      weights[rows[i]] = i % options.folds == fold ? 0 : sample.weight(rows[i]);
    }
    const Sample training = reweighted(sample, weights);
    const auto problem = make_problem(training, options);
    std::optional<OutcomeLikelihood> all, kept;
    if (!is_linear(options.model)) {
      all.emplace(sample, options, 1);
      kept.emplace(training, options, 1);
    }
    EnvelopePath path(*problem);
    for (Index k = 0; k <= most; ++k) {
      const LinearPredictor predictor = problem->predictor(path.reach(k).split);
      const auto value = [&](const OutcomeLikelihood& of) {
        return of.value(etas(sample, predictor, of.rows()).col(0));
      };
      losses(fold, k) =
          all ? value(*kept) - value(*all) : squared_error(sample, predictor, held, response_scale);
    }
  };
  try {
    for_each_resample({options.folds, options.seed},
                      [&] { return [&](Index fold, Random&) { fit_fold(fold); }; });
  } catch (const InsufficientData& error) {
    fail<InsufficientData>(
        "A training fold cannot be fitted, so use more folds or another "
        "criterion. ",
        error.what());
  }
  const double largest = std::numeric_limits<double>::max();
  const Vector mean = losses.colwise().sum().transpose() / sample.mass.weight;
  return to_std(mean.array().isFinite().select(mean, largest));
}

}  // namespace suffice
