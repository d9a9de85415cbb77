// The one loop over resamples.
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

}  // namespace suffice
