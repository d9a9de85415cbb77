// Stability selection (Meinshausen & Buehlmann 2010).
#include <cmath>
#include <optional>

#include "engines/resampling.hpp"
#include "suffice/sparse.hpp"

namespace suffice {

std::vector<double> selection_frequencies(const Selector& select, Index rows, Index cols,
                                          const MatrixView& weights,
                                          const SubsampleOptions& options, const Context& context) {
  const ContextScope scope(context);
  require_between("n_resamples", options.count, 1, 1'000'000);
  if (!(options.fraction > 0 && options.fraction < 1)) {
    fail("fraction must lie strictly between 0 and 1, but is ", options.fraction, ".");
  }
  if (rows < 0 || cols < 0) fail("The numbers of rows and columns cannot be negative.");
  const double zero = 0;
  const Sample sample({{&zero, rows, cols, 0, 0}, {&zero, rows, 1, 0, 0}, weights});
  const Observations observations(sample.weights, rows);
  const std::vector<Index>& all = observations.rows();
  const Index taken =
      std::max<Index>(1, std::llround(options.fraction * static_cast<double>(all.size())));

  std::vector<std::optional<std::vector<Index>>> selections(options.count);
  for_each_resample({options.count, options.seed}, [&] {
    return [&](Index resample, Random& random) {
      std::vector<Index> order = all;
      random.shuffle(order.data(), length(order));
      std::vector<double> kept(rows);
      for (Index k = 0; k < taken; ++k) kept[order[k]] += observations.weight(order[k]);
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
    fail<InsufficientData>("No subsample of ", taken, " rows could be fitted. Raise fraction.");
  }
  for (double& frequency : frequencies) frequency /= fitted;
  return frequencies;
}

}  // namespace suffice
