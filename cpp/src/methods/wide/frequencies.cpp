// Stability selection (Meinshausen & Buehlmann 2010).
#include <optional>

#include "engines/resampling.hpp"
#include "suffice/sparse.hpp"

namespace suffice {

std::vector<double> selection_frequencies(const Selector& select, Index rows, Index cols,
                                          const MatrixView& weights,
                                          const SubsampleOptions& options, const Context& context) {
  if (rows < 0) fail("The number of rows cannot be negative.");
  Units units(std::vector<double>(rows, 1.0), {});
  if (weights.rows() > 0) units = units.reweighted(to_array(to_matrix(weights)).values);
  return selection_frequencies(select, units, cols, options, context);
}

std::vector<double> selection_frequencies(const Selector& select, const Units& units, Index cols,
                                          const SubsampleOptions& options, const Context& context) {
  const ContextScope scope(context);
  require_between("n_resamples", options.count, 1, 1'000'000);
  if (cols < 0) fail("The number of columns cannot be negative.");
  std::vector<std::optional<std::vector<Index>>> selections(options.count);
  for_each_resample({options.count, options.seed}, [&] {
    return [&](Index resample, Random& random) {
      const std::vector<double> kept = units.subsample(options.fraction, random.bits());
      try {
        selections[resample] = select(kept);
      } catch (const InsufficientData&) {  // such as a subsample with one class
      }
    };
  });
  std::vector<double> frequencies(cols);
  double fitted = 0;
  for (const auto& selection : selections) {
    if (!selection) continue;
    ++fitted;
    for (const Index j : *selection) {
      require_between("A selected column", j, 0, cols - 1);
      ++frequencies[j];
    }
  }
  if (fitted == 0) {
    fail<InsufficientData>("No subsample could be fitted. Raise fraction.");
  }
  for (double& frequency : frequencies) frequency /= fitted;
  return frequencies;
}

}  // namespace suffice
