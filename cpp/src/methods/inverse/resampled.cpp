#include <limits>

#include "linalg/panel.hpp"
#include "linalg/product.hpp"
#include "methods/inverse/analysis.hpp"
#include "suffice/checks.hpp"
#include "suffice/validation.hpp"

namespace suffice {
namespace {

// Refits a method to rows whose slices are known. Nothing is validated, sorted or sliced again.
class Refit {
 public:
  Refit(const Analysis& analysis, Sample rows, SliceIds slice_of)
      : sample(std::move(rows)),
        z_(analysis.z()),
        method_(analysis.problem().method()),
        needs_(method_.needs) {
    if (needs_.third == MomentNeeds::Third::by_all) needs_.third = MomentNeeds::Third::none;
    slices_.bins = z_.slices;
    slices_.of_row = std::move(slice_of);
    for (const Group& slice : z_.moments.slices) slices_.weights.push_back(slice.weight);
  }

  void set_weights(const double* weights) {
    sample.weights = weights;
    const Eigen::Map<const Vector> all(weights, sample.rows());
    sample.mass.count = (all.array() > 0).count();
    // Four running sums for each slice keep the additions from waiting on one another.
    Matrix sums = Matrix::Zero(std::max<Index>(length(slices_.bins), 1), 4);
    const bool sliced = !slices_.bins.empty();
    for (Index i = 0; i < sample.rows(); ++i)
      sums(sliced ? slices_.of_row(i) : 0, i & 3) += weights[i];
    for (Index h = 0; h < length(slices_.bins); ++h) slices_.weights[h] = sums.row(h).sum();
    // The sample size stays as it was.
    const double growth = sums.sum() / z_.moments.mass.weight;
    sample.mass.weight = sums.sum();
    sample.mass.squares = z_.moments.mass.squares * growth * growth;
  }

  // Calls use(standardized moments, spectrum).
  template <class Use>
  void run(const std::vector<Substitution>& substitutions, Use use) const {
    Moments moments =
        accumulate(sample, slices_.bins.empty() ? nullptr : &slices_, needs_, substitutions);
    for (Group& slice : moments.slices) {
      if (slice.weight > 0) continue;  // a slice that was not drawn must only do no harm
      const Index size = needs_.slice_scatter ? moments.variables() : 0;
      slice = {1e-100 * moments.total.weight, moments.total.mean, Matrix::Zero(size, size)};
    }
    const Whitening whitening(moments, z_.whitening.shrinkage(), method_.name);
    const Standardized z{z_.options, moments,         whitening,     z_.slices,
                         &sample,    &slices_.of_row, z_.categorical};
    if (needs_.response && !(z.response_scale() > 0)) fail<InsufficientData>("y is constant.");
    if (needs_.third != method_.needs.third)
      moments.third = {residual_third(sample, moments, whitening)};
    use(z, method_.estimate(z).spectrum);
  }

  // The leading directions under these weights, in X's units; NaN where they are not determined.
  void find_directions(const double* weights, MatrixRef result) {
    set_weights(weights);
    result.setConstant(std::numeric_limits<double>::quiet_NaN());
    try {
      run(z_.moments.frame.substitutions, [&](const Standardized& z, const Spectrum& spectrum) {
        const Index found = std::min<Index>(result.rows(), z.whitening.rank());
        result.topRows(found) =
            product(spectrum.vectors(found), Matrix(z.whitening.map().transpose()));
      });
    } catch (const InsufficientData&) {
      // The rows stay NaN.
    }
  }

  Sample sample;

 private:
  const Standardized& z_;
  const Method& method_;
  MomentNeeds needs_;
  Slices slices_;
};

}  // namespace

PermutedTails permute_tails(const Analysis& analysis, Index count, const Resampling& plan) {
  const Standardized& z = analysis.z();
  const Sample& sample = analysis.sample();
  const Units units(sample);
  const std::vector<Index> rows = units.observations();
  const Index n = length(rows), rank = z.whitening.rank(), tasks = count * plan.count;
  require_memory(
      static_cast<double>(n) * static_cast<double>((rank + 3) * (1 + worker_count(tasks))) +
          2 * static_cast<double>(tasks),
      "The permutation test");
  const Matrix axes = analysis.estimate().spectrum.vectors(rank).transpose();
  const Matrix scores =
      RowReader(sample.x, z.whitening.mean())
          .mapped({0, n}, product(z.whitening.map(), axes), rows.data(), simd::unbounded);
  std::vector<double> y(n * sample.responses),
      weights(units.frequencies() || !sample.weights ? 0 : n);
  std::vector<Index> place_of(sample.rows());
  SliceIds slice_of(z.slice_count() > 0 ? n : 0);
  for (Index i = 0; i < n; ++i) {
    std::copy_n(sample.y + rows[i] * sample.responses, sample.responses, &y[i * sample.responses]);
    if (!weights.empty()) weights[i] = sample.weights[rows[i]];
    place_of[rows[i]] = i;
    if (slice_of.size() > 0) slice_of(i) = (*z.slice_of)(rows[i]);
  }
  Sample listed = sample;
  listed.y = y.data();
  listed.weights = weights.empty() ? nullptr : weights.data();
  listed.mass.count = n;

  PermutedTails tails{Matrix(count, plan.count), Matrix(count, plan.count)};
  const RowReader reader(scores, Vector::Zero(rank));
  for_each_resample({tasks, plan.seed}, [&] {
    return [&, refit = Refit(analysis, listed, slice_of), permuted = Matrix(n, rank)](
               Index task, Random& random) mutable {
      const Index k = task / plan.count, draw = task % plan.count;
      std::vector<Index> order = units.permutation(random.bits());
      for (Index& row : order) row = place_of[row];
      reader.read({0, n}, permuted, order.data());
      for (Index j = 0; j < k; ++j) permuted.col(j) = scores.col(j);
      refit.sample.x = permuted;
      refit.run({}, [&](const Standardized& resampled, const Spectrum& spectrum) {
        Vector values = strengths(resampled, analysis.problem().method(), spectrum);
        values.conservativeResizeLike(Vector::Zero(rank));
        tails.sum(k, draw) = values.tail(rank - k).sum();
        tails.largest(k, draw) = values(k);
      });
    };
  });
  return tails;
}

Matrix reweighted_directions(const Analysis& analysis, const Vector& weights, Index count) {
  Matrix directions(count, analysis.sample().cols());
  Refit(analysis, analysis.sample(), *analysis.z().slice_of)
      .find_directions(weights.data(), directions);
  return directions;
}

Matrix bootstrap_directions(const Analysis& analysis, Index count, const Resampling& plan) {
  const Standardized& z = analysis.z();
  const Sample& sample = analysis.sample();
  require_memory(static_cast<double>(plan.count) * static_cast<double>(count * sample.cols()),
                 "The bootstrap");
  const Units units(sample);
  Matrix directions(plan.count * count, sample.cols());
  for_each_resample(plan, [&] {
    return [&, refit = Refit(analysis, sample, *z.slice_of)](Index draw, Random& random) mutable {
      const std::vector<double> weights = units.bootstrap(random.bits());
      refit.find_directions(weights.data(), directions.middleRows(draw * count, count));
    };
  });
  return directions;
}

}  // namespace suffice
