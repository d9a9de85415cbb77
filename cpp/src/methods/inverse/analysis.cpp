#include "methods/inverse/analysis.hpp"

namespace suffice {
namespace {

MomentOptions validated(MomentOptions options) {
  validate(options);
  return options;
}

// A merged copy has weight 0 here, but its own weight in a refit, and so needs its true slice.
Summarized summarize_all(const MomentOptions& options, const Sample& sample) {
  Summarized rows = summarize(options, sample);
  for (Index i = 0; sample.weights && i < rows.bin_of_row.size(); ++i) {
    if (sample.weights[i] == 0)
      rows.bin_of_row(i) = static_cast<std::int32_t>(bin_of(rows.summary.bins, sample.y[i]));
  }
  return rows;
}

}  // namespace

Analysis::Analysis(MomentOptions options, const Data& data)
    : options_(validated(std::move(options))),
      sample_(Sample(data)),
      rows_(summarize_all(options_, sample_)),
      problem_(options_, rows_, sample_),
      estimate_(problem_.method().estimate(z())) {}

Matrix Analysis::covariances() const {
  const Whitening& whitening = z().whitening;
  const Index rank = whitening.rank();
  const Reduction all = whitening.reduction(Matrix::Identity(rank, rank), {}, rank);
  const Vector lengths = to_matrix(all.components)
                             .cwiseProduct(whitening.map().transpose())
                             .rowwise()
                             .sum()
                             .cwiseProduct(Eigen::Map<const Vector>(all.score_scale.data(), rank));
  return to_matrix(all.reconstruction).transpose() * lengths.cwiseInverse().asDiagonal();
}

TailEvidence tail_tests(const Analysis& analysis, Index count) {
  const Standardized& z = analysis.z();
  count = std::min(count, z.whitening.rank());
  std::optional<FeatureMoments> first;
  if (tests_means(z.method)) first = first_moments(z);
  if (z.method.evidence == Evidence::first) {
    const Spectrum spectrum = Spectrum::of_factor(first->means);
    return {z, spectrum.vectors(std::min(count, first->contrasts) - 1), &*first, nullptr};
  }
  const Estimate& estimate = analysis.estimate();
  const FeatureMoments second = second_moments(z, z.method.within_slices);
  return {z, estimate.spectrum.vectors(count - 1), first ? &*first : nullptr, &second,
          z.method.response == Method::Response::sliced ? &estimate.second_order : nullptr};
}

Vector strengths(const Standardized& z, const Method& method, const Spectrum& spectrum) {
  if (method.response != Method::Response::numeric || method.evidence == Evidence::first) {
    return spectrum.values().cwiseAbs();
  }
  return spectrum.values().cwiseAbs2() / (2 * residual_variance(z));
}

}  // namespace suffice
