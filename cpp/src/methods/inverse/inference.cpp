// The public face of Analysis and of the null moments.
#include "suffice/inference.hpp"

#include "methods/inverse/analysis.hpp"
#include "suffice/checks.hpp"

namespace suffice {
namespace {

NullDistribution distribution_of(const NullMoments& moments) {
  return {to_std(moments.mean), to_std(moments.variance)};
}

}  // namespace

MomentAnalysis::MomentAnalysis(const MomentOptions& options, const Data& data,
                               const Context& context) {
  const ContextScope scope(context);
  analysis_ = std::make_shared<const Analysis>(options, data);
}

const MomentOptions& MomentAnalysis::options() const { return analysis_->z().options; }
double MomentAnalysis::size() const { return analysis_->sample().mass.size(); }
Index MomentAnalysis::rank() const { return analysis_->z().whitening.rank(); }
double MomentAnalysis::shrinkage() const { return analysis_->z().whitening.shrinkage(); }
Index MomentAnalysis::most_directions() const { return analysis_->problem().most_directions(); }
Index MomentAnalysis::contrasts() const { return suffice::contrasts(analysis_->z()); }
Index MomentAnalysis::n_slices() const { return analysis_->z().slice_count(); }

bool MomentAnalysis::second_order() const {
  return analysis_->problem().method().evidence != Evidence::first;
}

bool MomentAnalysis::tests_means() const {
  return suffice::tests_means(analysis_->problem().method());
}

std::vector<std::int32_t> MomentAnalysis::slice_of() const {
  const SliceIds* const slices = analysis_->z().slice_of;
  if (!slices) return {};
  return {slices->data(), slices->data() + slices->size()};
}

std::vector<double> MomentAnalysis::mean() const { return to_std(analysis_->z().whitening.mean()); }
Array MomentAnalysis::whitener() const { return to_array(analysis_->z().whitening.map()); }
Array MomentAnalysis::covariances() const { return to_array(analysis_->covariances()); }

std::vector<double> MomentAnalysis::eigenvalues() const {
  return to_std(analysis_->estimate().spectrum.values());
}

std::vector<double> MomentAnalysis::strengths() const {
  return to_std(suffice::strengths(analysis_->z(), analysis_->problem().method(),
                                   analysis_->estimate().spectrum));
}

std::vector<Array> MomentAnalysis::blocks() const {
  std::vector<Array> all;
  for (const Matrix& block : analysis_->estimate().second_order) all.push_back(to_array(block));
  return all;
}

Array MomentAnalysis::axes(Index count, const Context& context) const {
  const ContextScope scope(context);
  return to_array(analysis_->estimate().spectrum.vectors(count));
}

Array MomentAnalysis::features(const Context& context) const {
  const ContextScope scope(context);
  const Features functions = response_features(analysis_->z());
  const Index count = functions.count();
  require_memory(3.0 * static_cast<double>(count * count), "A test with so many slices");
  return to_array(functions.evaluate(Matrix::Identity(count, count)));
}

DimensionStatistics MomentAnalysis::statistics(Index count, const Context& context) const {
  const ContextScope scope(context);
  const auto tails = std::make_shared<const TailEvidence>(tail_tests(*analysis_, count));
  return {to_std(tails->statistic()), to_std(tails->tested()), to_std(tails->freedom()),
          to_array(tails->axes()), tails};
}

NullDistribution MomentAnalysis::null_distribution(const DimensionStatistics& statistics,
                                                   const Context& context) const {
  const ContextScope scope(context);
  if (!statistics.evidence) fail("The statistics must come from MomentAnalysis::statistics.");
  return distribution_of(
      statistics.evidence->measured_null(thorough_pair_rows(analysis_->sample())));
}

PermutedStatistics MomentAnalysis::permute(Index hypotheses, Index permutations, std::uint64_t seed,
                                           const Context& context) const {
  const ContextScope scope(context);
  const PermutedTails tails = permute_tails(*analysis_, hypotheses, {permutations, seed});
  return {to_array(tails.sum), to_array(tails.largest)};
}

Array MomentAnalysis::reweighted(const MatrixView& weights, Index count,
                                 const Context& context) const {
  const ContextScope scope(context);
  const Vector given = to_matrix(weights).reshaped();
  if (given.size() != analysis_->sample().rows()) fail("Each row needs a weight.");
  return to_array(reweighted_directions(*analysis_, given, count));
}

Array MomentAnalysis::bootstrap(Index count, Index resamples, std::uint64_t seed,
                                const Context& context) const {
  const ContextScope scope(context);
  return to_array(bootstrap_directions(*analysis_, count, {resamples, seed}));
}

NullDistribution null_distribution(const MatrixView& scores, const Units& units,
                                   const MatrixView& first, const MatrixView& second,
                                   const Context& context) {
  const ContextScope scope(context);
  for (const MatrixView* features : {&first, &second}) {
    if (features->rows() * features->cols() > 0 && features->rows() != scores.rows()) {
      fail("There are ", scores.rows(), " rows of scores, but ", features->rows(), " of features.");
    }
  }
  const Index p = scores.cols();
  if (p < 1) fail("The scores need a column.");
  const MatrixView unused_y({scores.column(0)}, scores.rows());
  const std::vector<double> weights = units.merged_weights(),
                            labels(units.labels().begin(), units.labels().end());
  Sample sample(
      {scores, unused_y, weights, {}, units.clustered() ? MatrixView(labels) : MatrixView()});
  sample.mass.squares = sample.mass.weight * (sample.mass.weight / units.size());
  if (units.frequencies()) sample.mass.squares = sample.mass.weight;
  const Vector mean = Vector::Zero(p);
  const Matrix identity = Matrix::Identity(p, p);
  const auto size = static_cast<double>(p);
  NullProblem problem{sample, mean, identity, identity, 0, Matrix(0, p), {{size, size}}};
  const Matrix a = to_matrix(first), c = to_matrix(second);
  if (a.size() > 0) problem.first = Features::of_rows(a, 1);
  if (c.size() > 0) problem.second = Features::of_rows(c, 1);
  problem.explained.resize(0, a.cols());
  return distribution_of(null_moments(problem, thorough_pair_rows(sample)));
}

void run_resamples(Index count, std::uint64_t seed,
                   const std::function<void(Index, std::uint64_t)>& task, const Context& context) {
  const ContextScope scope(context);
  const auto worker = [&](Index resample, Random& random) { task(resample, random.bits()); };
  for_each_resample({count, seed}, [&] { return worker; });
}

}  // namespace suffice
