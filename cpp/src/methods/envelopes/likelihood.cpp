#include "methods/envelopes/likelihood.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engines/row_blocks.hpp"
#include "engines/white_rows.hpp"
#include "linalg/bases.hpp"
#include "linalg/product.hpp"
#include "methods/envelopes/problem.hpp"

namespace suffice {
namespace {

constexpr int most_newton_steps = 200;
// Frequencies beyond this many tied events are summed by the midpoint rule.
constexpr double most_terms = 1e3;

Vector times_vector(const Matrix& design, const Vector& coefficients) {
  Vector eta(design.rows());
  for_row_blocks(design.rows(), design.cols() + 1, [&](Index begin, Index end) {
    eta.segment(begin, end - begin).noalias() =
        design.middleRows(begin, end - begin) * coefficients;
  });
  return eta;
}

}  // namespace

void check_response(const Sample& sample, const EnvelopeOptions& options) {
  const std::string_view method = name_of(options);
  const bool cox = options.model == EnvelopeModel::cox,
             counts = options.model == EnvelopeModel::poisson;
  const Index width = cox ? 2 : 1;
  if (cox) require_censored(sample);
  if (counts && !sample.classes.empty()) fail(method, " needs a numeric y, but y holds labels.");
  if (sample.responses != width)
    fail(method, " needs one column in y, but y has ", sample.responses, ".");
  double least = std::numeric_limits<double>::infinity(), most = -least;
  double earliest = least, latest = most;
  for (Index i = 0; i < sample.rows(); ++i) {
    if (sample.weight(i) == 0) continue;
    const double value = sample.y[i * width + width - 1];
    if (counts ? value < 0 || value > 1e100 : value != 0 && value != 1) {
      fail(method, " needs y to be ", counts ? "a count or a rate, not negative" : "0 or 1",
           ", but it is ", value, " in row ", i, ".");
    }
    least = std::min(least, value);
    most = std::max(most, value);
    earliest = std::min(earliest, sample.y[i * width]);
    latest = std::max(latest, sample.y[i * width]);
  }
  if (sample.mass.count == 1) require_more_rows(1, sample.cols(), 0, method);
  if (cox && most == 0) fail<InsufficientData>(method, " needs events, but every row is censored.");
  if (least == most && earliest == latest) {
    fail<InsufficientData>("y is constant", cox || counts ? "." : ": it has only one class.");
  }
}

OutcomeLikelihood::OutcomeLikelihood(const Sample& sample, const EnvelopeOptions& options,
                                     double unit)
    : model_(options.model), rows_(counted_rows(sample)) {
  const Index n = length(rows_), width = sample.responses;
  const bool cox = model_ == EnvelopeModel::cox;
  if (cox) {
    std::stable_sort(rows_.begin(), rows_.end(),
                     [&](Index a, Index b) { return sample.y[2 * a] > sample.y[2 * b]; });
  }
  outcomes_.resize(n);
  weights_.resize(n);
  times_.resize(cox ? n : 0);
  for (Index i = 0; i < n; ++i) {
    outcomes_(i) = sample.y[rows_[i] * width + width - 1];
    weights_(i) = unit * sample.weight(rows_[i]);
    if (cox) times_(i) = sample.y[2 * rows_[i]];
    if (model_ == EnvelopeModel::poisson) constant_ -= weights_(i) * std::lgamma(outcomes_(i) + 1);
  }
  for (Index begin = 0, end = 0; cox && begin < n; begin = end) {
    double events = 0, count = 0;
    for (; end < n && times_(end) == times_(begin); ++end) {
      events += weights_(end) * outcomes_(end);
      count += outcomes_(end);
    }
    const double tied =
        sample.mass.whole ? std::min(events / unit, std::max(count, most_terms)) : count;
    const double terms = options.ties == Ties::efron ? tied : std::min(tied, 1.0);
    ties_.push_back({begin, end, events, static_cast<Index>(std::round(terms))});
  }
}

double OutcomeLikelihood::null_intercept() const {
  const double total = weights_.dot(outcomes_);
  if (model_ == EnvelopeModel::poisson) return std::log(total / weights_.sum());
  return std::log(total / weights_.dot((1 - outcomes_.array()).matrix()));
}

OutcomeLikelihood::Terms OutcomeLikelihood::independent_terms(const Vector& eta) const {
  Terms terms{0, Vector(eta.size()), Vector(eta.size()), {}};
  const auto add = [&](Index begin, Index end, Matrix& sum) {
    const Index count = end - begin;
    const auto e = eta.segment(begin, count).array(), y = outcomes_.segment(begin, count).array();
    const auto w = weights_.segment(begin, count).array();
    if (model_ == EnvelopeModel::poisson) {
      const Eigen::ArrayXd mean = e.exp();
      sum(0, 0) += (w * (y * e - mean)).sum();
      terms.residuals.segment(begin, count) = w * (y - mean);
      terms.curvatures.segment(begin, count) = w * mean;
      return;
    }
    const Eigen::ArrayXd odds = (-e.abs()).exp(), likelier = (1 + odds).inverse();
    const Eigen::ArrayXd sign = 2 * y - 1, margin = sign * e;
    sum(0, 0) += (w * (margin.min(0) + likelier.log())).sum();
    terms.residuals.segment(begin, count) = w * sign * likelier * (margin > 0).select(odds, 1);
    terms.curvatures.segment(begin, count) = w * odds * likelier.square();
  };
  terms.value = constant_ + sum_row_blocks(eta.size(), 40, 1, 1, add)(0, 0);
  return terms;
}

// Efron (1977): the l-th of d tied events faces the risk set less l / d of the tied rows.
OutcomeLikelihood::Terms OutcomeLikelihood::risk_set_terms(const Vector& eta,
                                                           const Matrix& design) const {
  const Index n = eta.size(), k = design.cols();
  const Vector shifted = eta.array() - eta.maxCoeff();
  const Vector risks = weights_.array() * shifted.array().exp();
  const Vector events = weights_.cwiseProduct(outcomes_);
  Index mean_count = 0;
  for (const Tie& tie : ties_) mean_count += std::min<Index>(tie.terms, 2);
  Terms terms{events.dot(shifted), Vector(n), Vector(n), Matrix(mean_count, k)};
  Matrix hazards(length(ties_), 2);  // for the rows at risk, and the relief for the tied events
  Eigen::RowVectorXd at_risk = Eigen::RowVectorXd::Zero(k), failing(k);
  double total = 0;
  for (Index t = 0, row = 0; t < length(ties_); ++t) {
    const Tie& tie = ties_[t];
    double failed = 0;
    if (tie.terms > 1) failing.setZero();
    for (Index i = tie.begin; i < tie.end; ++i) {
      total += risks(i);
      at_risk += risks(i) * design.row(i);
      if (tie.terms < 2 || outcomes_(i) == 0) continue;
      failed += risks(i);
      failing += risks(i) * design.row(i);
    }
    // Sums over the risk sets of powers of the share removed, over powers of what is left.
    double hazard = 0, relief = 0, square = 0, mixed = 0, relief_square = 0;
    const double count = static_cast<double>(tie.terms), each = tie.events / std::max(count, 1.0);
    const double offset = count >= most_terms && each > 1 ? (1 - 1 / each) / 2 : 0;
    for (Index l = 0; l < tie.terms; ++l) {
      const double share = (static_cast<double>(l) + offset) / count;
      const double left = 1 - share * failed / total;
      terms.value -= each * std::log(total * left);
      hazard += each / left;
      relief += each * share / left;
      square += each / (left * left);
      mixed += each * share / (left * left);
      relief_square += each * share * share / (left * left);
    }
    hazards.row(t) << hazard / total, relief / total;
    if (tie.terms == 1) terms.means.row(row++) = std::sqrt(square) / total * at_risk;
    if (tie.terms < 2) continue;
    terms.means.row(row++) = std::sqrt(square) / total * (at_risk - mixed / square * failing);
    terms.means.row(row++) =
        std::sqrt(std::max(relief_square - mixed * mixed / square, 0.0)) / total * failing;
  }
  double cumulative = 0;
  for (Index t = length(ties_) - 1; t >= 0; --t) {
    cumulative += hazards(t, 0);
    for (Index i = ties_[t].begin; i < ties_[t].end; ++i) {
      terms.curvatures(i) = risks(i) * (cumulative - outcomes_(i) * hazards(t, 1));
    }
  }
  terms.residuals = events - terms.curvatures;
  return terms;
}

double OutcomeLikelihood::value(const Vector& eta) const {
  return (intercepts() ? independent_terms(eta) : risk_set_terms(eta, Matrix(eta.size(), 0))).value;
}

Derivatives OutcomeLikelihood::derivatives(const Matrix& design, const Vector& coefficients,
                                           double ridge) const {
  const Index k = design.cols(), slopes = k - intercepts();
  const Vector eta = times_vector(design, coefficients);
  const Terms terms = intercepts() ? independent_terms(eta) : risk_set_terms(eta, design);
  const auto add = [&](Index begin, Index end, Matrix& sums) {
    const auto rows = design.middleRows(begin, end - begin);
    Matrix weighted(end - begin, k + 1);
    weighted.leftCols(k) = terms.curvatures.segment(begin, end - begin).asDiagonal() * rows;
    weighted.col(k) = terms.residuals.segment(begin, end - begin);
    add_product(sums, rows.transpose(), weighted, 1, {true});
    if (begin >= terms.means.rows()) return;
    const auto means =
        terms.means.middleRows(begin, std::min<Index>(end, terms.means.rows()) - begin);
    add_product(sums.leftCols(k), means.transpose(), means, -1, {true});
  };
  Matrix sums = sum_row_blocks(design.rows(), k * k / 4 + k + 1, k, k + 1, add);
  // Frequencies can give a row two means.
  const auto left_over =
      terms.means.bottomRows(std::max<Index>(terms.means.rows() - eta.size(), 0));
  if (left_over.size() > 0) add_product(sums.leftCols(k), left_over.transpose(), left_over, -1);
  mirror_upper(sums.leftCols(k));
  Derivatives result{terms.value - ridge / 2 * coefficients.tail(slopes).squaredNorm(), sums.col(k),
                     sums.leftCols(k)};
  result.score.tail(slopes) -= ridge * coefficients.tail(slopes);
  result.information.diagonal().tail(slopes).array() += ridge;
  if (!std::isfinite(result.value) || !sums.allFinite()) {
    result.value = -std::numeric_limits<double>::infinity();
  }
  return result;
}

// Newton's method. Where the maximum is at infinity, the likelihood levels off while the steps
// still move some row's eta by about 1.
Maximum OutcomeLikelihood::maximise(const Matrix& design, Vector start, double ridge) const {
  if (design.cols() == 0) return {start, value(Vector::Zero(design.rows()))};
  Derivatives at = derivatives(design, start, ridge);
  for (int count = 0; count < most_newton_steps && std::isfinite(at.value); ++count) {
    const Axes axes = principal_axes(at.information);
    if (!(axes.values.minCoeff() > 1e-14 * axes.values(0))) break;
    Vector step = axes.vectors * (axes.vectors.transpose() * at.score).cwiseQuotient(axes.values);
    const double promise = at.score.dot(step) / 2;
    double reach = times_vector(design, step).cwiseAbs().maxCoeff();
    if (reach < 1e-6 || promise < 1e-13 * weights_.sum()) {
      return {start + step, at.value + promise, ridge > 0 || reach < 0.01};
    }
    Derivatives next = derivatives(design, start + step, ridge);
    // A short step is safe, even where rounding hides its gain.
    while (!(next.value >= at.value) && reach > 0.1) {
      step /= 4;
      reach /= 4;
      next = derivatives(design, start + step, ridge);
    }
    if (!std::isfinite(next.value)) break;
    start += step;
    at = std::move(next);
  }
  return {start, at.value, false};
}

void OutcomeLikelihood::baseline_hazard(const Vector& eta, std::vector<double>& times,
                                        std::vector<double>& cumulative) const {
  double total = 0;
  for (const Tie& tie : ties_) {
    for (Index i = tie.begin; i < tie.end; ++i) total += weights_(i) * std::exp(eta(i));
    if (tie.terms == 0) continue;
    times.push_back(times_(tie.begin));
    cumulative.push_back(tie.events / total);
  }
  std::reverse(times.begin(), times.end());
  std::reverse(cumulative.begin(), cumulative.end());
  for (Index t = 1; t < length(cumulative); ++t) cumulative[t] += cumulative[t - 1];
}

}  // namespace suffice
