#include "methods/inverse/dimension_rule.hpp"

#include "engines/significance.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/evidence.hpp"
#include "methods/inverse/variants.hpp"

namespace suffice {
namespace {

constexpr Index pair_rows = 96;
constexpr Index most_measured_slices = 256;  // for first moments; more would cost more than the fit

// With normal tails, this many rows give the mean to well within the statistic's own spread.
NullBudget quick_budget(const Standardized& z, bool second) {
  if (z.has_basis()) return {z.sample->rows(), pair_rows};  // powers of y have heavy tails
  if (!second) return {1024, pair_rows};
  return {std::max<Index>(2048, std::min(48 * z.whitening.rank(), z.sample->rows() / 6)),
          pair_rows};
}

Inflation inflation_of(const NullMoments& measured, const NullMoments& normal) {
  const double mean = measured.mean(0) / normal.mean(0);
  if (!(mean > 0)) return {};
  const double variance = measured.variance(0) / (mean * mean * normal.variance(0));
  return {mean, variance > 0 ? variance : 1, measured.error};
}

// (I - A'A) M (I - A'A) for the kernel M of the blocks once they are themselves so deflated.
Spectrum spectrum_outside(const std::vector<Matrix>& blocks, const Matrix& axes) {
  const Matrix axes_t = axes.transpose();
  Matrix kernel = sum_of_squares(blocks);
  for (const Matrix& block : blocks) {
    const Matrix side = product(axes, block);
    add_product(kernel, side.transpose(), side, -1);
  }
  for (int side = 0; side < 2; ++side) {
    add_product(kernel, product(kernel, axes_t), axes, -1);
    kernel.transposeInPlace();
  }
  return Spectrum(kernel);
}

class Rule {
 public:
  Rule(const Standardized& z, const Method& method, Inflation recorded)
      : z_(z), method_(method), recorded_(recorded) {
    critical_ = critical_score(z.moments.mass.size());
    if (method.evidence == Evidence::both) critical_ += 0.3;  // two stages share the level
  }

  // The first k from `first` to `most` at which the evidence is not significant. axes(count) gives
  // that many orthonormal rows. Without blocks, the evidence is that of first moments.
  template <class Axes>
  Index count(Index first, Index most, const std::vector<Matrix>& blocks, Axes axes) {
    for (Index k = first, batch = 2; k < most; batch *= 3) {
      const Index last = std::min(k + batch, most - 1);
      const TailEvidence evidence(z_, method_, axes(last), blocks.empty(), blocks);
      k = first_accepted(evidence, k, !blocks.empty());
      if (k <= last) return k;
    }
    return most;
  }

  // Whether there is more than noise after all of `axes`.
  bool anything_after(const Matrix& axes, const std::vector<Matrix>& blocks) {
    const TailEvidence evidence(z_, method_, axes, false, blocks);
    return first_accepted(evidence, axes.rows(), true) > axes.rows();
  }

  std::optional<Inflation> measured;

 private:
  Index first_accepted(const TailEvidence& evidence, Index from, bool second) {
    const auto scan = [&](const NullMoments& null) {
      Index k = from;
      while (k < null.mean.size() && significant(evidence.tested()(k), null, k)) ++k;
      return k;
    };
    if (!z_.sample || (!second && z_.slice_count() > most_measured_slices)) {
      NullMoments null = evidence.normal_null();
      if (!second) return scan(null);
      return scan({recorded_.mean * null.mean,
                   recorded_.mean * recorded_.mean * recorded_.variance * null.variance,
                   recorded_.error});
    }
    NullMoments null = evidence.measured_null(quick_budget(z_, second));
    // Under heavy tails all rows are read, unless missed ones could not change the answer.
    const Index k = scan(null);
    const bool clear =
        (k == from || evidence.tested()(k - 1) > 30 * null.mean(k - 1)) && null.error < 0.01;
    if (null.doubtful && !clear) null = evidence.measured_null({z_.sample->rows(), pair_rows});
    if (second) measured = inflation_of(null, evidence.normal_null());
    return scan(null);
  }

  // Refers the statistic to a scaled chi-square, by Wilson and Hilferty's cube root.
  bool significant(double statistic, const NullMoments& null, Index k) const {
    const double mean = null.mean(k), variance = null.variance(k) / (mean * mean) + null.error;
    return mean > 1e-7 * null.mean(0) && statistic > 0 &&
           normal_score(statistic / mean, variance) > critical_;
  }

  const Standardized& z_;
  const Method& method_;
  const Inflation recorded_;
  double critical_;
};

// Far from normal X the constant variance condition fails, and the spread in almost every direction
// changes with y. The tests then pass most of them and stop at no gap in the spectrum. Only those
// that are clearly stronger than the average count, so that a plateau is left out whole.
Index outstanding(const Estimate& estimate, const Method& method, Index rank, Index passed,
                  const Inflation& tails) {
  if (tails.mean < 2 || passed <= std::max<Index>(4, rank / 2)) return passed;
  const int power = method.response == Method::Response::numeric ? 2 : 1;
  const Eigen::ArrayXd strengths = estimate.spectrum.values().head(rank).array().abs().pow(power);
  const bool gap = passed < rank && strengths(passed - 1) > 3 * strengths(passed);
  // A column that is nearly constant leaves a gap of its own, far down in the spectrum.
  if (gap && strengths(passed - 1) > strengths.mean() / 5) return passed;
  return std::clamp<Index>((strengths > 1.25 * strengths.mean()).count(), 1, passed);
}

}  // namespace

Inflation measure_inflation(const Standardized& z, const Method& method) {
  const Index rank = z.whitening.rank();
  const TailEvidence evidence(z, method, Matrix(0, rank), false, {Matrix::Zero(rank, rank)});
  NullMoments null = evidence.measured_null(quick_budget(z, true));
  if (null.doubtful) null = evidence.measured_null({z.sample->rows(), pair_rows});
  Inflation inflation = inflation_of(null, evidence.normal_null());
  if (z.sample->mass.count < 8) inflation.variance = 1;
  return inflation;
}

AutomaticDimension automatic_dimension(const Standardized& z, const Method& method,
                                       const Estimate& estimate, Inflation recorded) {
  const Index rank = z.whitening.rank();
  Rule rule(z, method, recorded);
  Matrix found(0, rank);
  if (method.evidence != Evidence::second) {
    const bool own = method.evidence == Evidence::first &&
                     method.response != Method::Response::ordered && method.estimate != cov_k;
    const Spectrum means = own ? estimate.spectrum : Spectrum::of_factor(first_moments(z, method));
    const Index count =
        rule.count(0, std::min(rank, contrasts(z)), {}, [&](Index k) { return means.vectors(k); });
    if (method.evidence == Evidence::first) return {count};
    found = means.vectors(count);
  }
  const std::vector<Matrix>& blocks = estimate.second_order;
  const Index taken = found.rows();
  const auto result = [&](Index passed) -> AutomaticDimension {
    const Inflation tails = rule.measured.value_or(recorded);
    return {std::max(taken, outstanding(estimate, method, rank, passed, tails)), rule.measured};
  };
  if (taken == 0) {
    const auto axes = [&](Index k) { return estimate.spectrum.vectors(k); };
    return result(rule.count(0, rank, blocks, axes));
  }
  if (taken == rank || !rule.anything_after(found, blocks)) return {taken, rule.measured};
  const Spectrum rest = spectrum_outside(blocks, found);
  const Index count = rule.count(taken + 1, rank, blocks, [&](Index k) {
    Matrix axes(k, rank);
    axes << found, rest.vectors(k - taken);
    orthonormalize_rows(axes);
    return axes;
  });
  return result(count);
}

}  // namespace suffice
