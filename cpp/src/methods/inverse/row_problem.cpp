#include "methods/inverse/row_problem.hpp"

#include "engines/significance.hpp"
#include "methods/inverse/evidence.hpp"

namespace suffice {
namespace {

Sample checked(const char* name, const Data& data, bool needs_numbers) {
  Sample sample(data);
  require_response(name, sample, needs_numbers);
  const double* first = nullptr;
  for (Index i = 0; i < sample.rows(); ++i) {
    if (sample.weight(i) == 0) continue;
    if (first && *first != sample.y[i]) return sample;
    first = sample.y + i;
  }
  if (sample.mass.count == 1) return sample;
  fail<InsufficientData>("y is constant (one class or value), so ", name,
                         " has nothing to explain.");
}

}  // namespace

RowProblem::RowProblem(const char* name, Index n_components, const Data& data, bool needs_numbers,
                       WildCells wild)
    : sample(checked(name, data, needs_numbers)), whitening(whiten(sample, name, 0, wild)) {
  require_components(
      name, n_components, whitening.rank(),
      message("in X, which has n_features=", sample.cols(), " and rank ", whitening.rank()));
}

void require_components(const char* name, Index n_components, Index most,
                        const std::string& limit) {
  validate({Kernel::sir, n_components});
  if (n_components <= most) return;
  fail<InsufficientData>(name, " finds at most ", counted(most, "direction", "directions"), " ",
                         limit, ", but n_components=", n_components, ".");
}

Choice choose_by(const MomentOptions& options, const Sample& sample, const Proposal& propose) {
  const CountedSample counted(sample);
  Summarized rows = summarize(options, counted);
  return Problem(options, rows, counted).choose(propose);
}

Choice choose_like(Kernel kernel, Index n_components, const RowProblem& problem,
                   const Spectrum& spectrum) {
  Choice choice = leading(spectrum, n_components);
  try {
    if (n_components == automatic ||
        !spiky_coordinates(problem.sample, problem.whitening, choice.directions).empty())
      choice =
          choose_by({std::move(kernel), n_components}, problem.sample, eigenvectors_of(spectrum));
  } catch (const InsufficientData&) {
    if (n_components == automatic) throw;
  }
  return choice;
}

Reduction reduce_like(Kernel kernel, Index n_components, const RowProblem& problem,
                      const Spectrum& spectrum) {
  return result_of(problem.whitening, spectrum.values(),
                   choose_like(std::move(kernel), n_components, problem, spectrum));
}

ChiSquare allow_for_groups(const ChiSquare& test, const Standardized& z, Index k) {
  if (!z.sample || !z.sample->groups || !(test.freedom > 0)) return test;
  const FeatureMoments first = first_moments(z);
  k = std::min({k, first.contrasts - 1, z.whitening.rank() - 1});
  const TailEvidence evidence(z, Spectrum::of_factor(first.means).vectors(k), &first, nullptr);
  const NullMoments grouped = evidence.measured_null(quick_pair_rows(*z.sample));
  const double mean = grouped.mean(k), effect = mean / evidence.normal_null().mean(k);
  if (!(mean > 0 && grouped.variance(k) > 0)) return {test.statistic, test.freedom, 0};
  return with_score(
      test.statistic, test.freedom,
      normal_score(test.corrected / (test.freedom * effect), grouped.variance(k) / (mean * mean)));
}

Eigen::ArrayXd unit_shares(const Vector& weights, const Mass& mass) {
  return weights.array().min(mass.frequencies() ? 1 : HUGE_VAL) / mass.weight;
}

ChiSquare with_score(double statistic, double freedom, double score) {
  const double variance = 2 / (9 * std::max(freedom, 1.0));
  const double root = std::max(1 - variance + score * std::sqrt(variance), 0.0);
  return {statistic, freedom, freedom * root * root * root};
}

Index test_sequentially(Index n_components, Index n_tests, Index most, double size,
                        const std::function<ChiSquare(Index)>& test,
                        std::vector<ChiSquare>& tests) {
  Index dimension = n_components;
  for (Index k = 0; k < most && (k < n_tests || dimension == automatic); ++k) {
    const ChiSquare result = tests.emplace_back(test(k));
    if (dimension == automatic && !significant(result.corrected, result.freedom, size))
      dimension = k;
  }
  return dimension == automatic ? most : dimension;
}

}  // namespace suffice
