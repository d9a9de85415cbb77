// The one loop over resamples, and the ways of drawing them.
#pragma once

#include <cstdint>
#include <vector>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/sample.hpp"
#include "linalg/matrix.hpp"

namespace suffice {

struct Resampling {
  Index count = 0;
  std::uint64_t seed = 0;
};

// Calls worker(resample, random) for each resample, in parallel, with progress and cancellation.
// Each thread has one worker from make_worker(), in which to keep its buffers, and each resample
// its own random stream. So results do not depend on the number of threads, provided that a worker
// writes them by resample and carries nothing from one to the next.
template <class MakeWorker>
void for_each_resample(const Resampling& plan, MakeWorker make_worker) {
  ProgressMeter meter(plan.count);
  std::vector<std::optional<decltype(make_worker())>> workers(worker_count(plan.count));
  run_tasks(plan.count, [&](Index resample, int thread) {
    if (!workers[thread]) workers[thread].emplace(make_worker());
    Random random(plan.seed, static_cast<std::uint64_t>(resample));
    (*workers[thread])(resample, random);
    meter.advance();
  });
}

// The observations behind weighted rows: a row of whole weight w is w of them, any other row of
// positive weight is one.
class Observations {
 public:
  // `weights` may be null.
  Observations(const double* weights, Index rows);

  // Sets the weight of each row in a bootstrap sample.
  void bootstrap(Random& random, double* weights) const;

  // The row of each observation, in order. Throws TooLarge if the frequencies are too many to list.
  const std::vector<Index>& rows() const;

  // The weight of one observation of a row.
  double weight(Index row) const { return mass_.whole ? 1 : weights_[row]; }

 private:
  const double* weights_;
  Index size_;
  Mass mass_;
  std::vector<Index> rows_;  // empty if they are too many
};

}  // namespace suffice
