// Threads, cancellation and progress. The only place that knows of OpenMP.
//
// Results keep their bits on any number of threads provided that tasks are cut by the problem's
// shape alone (Partition) and that sums across tasks are taken in order (parallel_reduce).
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "suffice/context.hpp"

namespace suffice {

struct Call;

// Makes `context` govern poll() and the parallel loops on this thread, and on their workers, while
// it lives. Every public entry point opens one. Inside another scope it does nothing, so an entry
// point may call others.
class ContextScope {
 public:
  explicit ContextScope(const Context& context);
  ~ContextScope();

 private:
  std::unique_ptr<Call> call_;
};

// Throws if the call was cancelled. Cheap; any thread may call it, and long tasks must.
void poll();

// Counts the steps of a job for the monitor. Only the outermost meter of a call is reported, so a
// resampling loop counts its resamples and not the iterations of each fit.
class ProgressMeter {
 public:
  explicit ProgressMeter(Index total);
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;
  ~ProgressMeter();
  void advance(Index steps = 1);  // from any thread; polls

 private:
  Call* call_ = nullptr;
};

struct Range {
  Index begin = 0, end = 0;
  Index size() const { return end - begin; }
};

// Cuts [0, items) into equal ranges of at least `grain` items. Their number is a power of two, at
// most `most`; a small problem is one range and so runs serially.
class Partition {
 public:
  Partition(Index items, Index grain, Index most = 64) : items_(items) {
    while (2 * count_ <= most && items / (2 * count_) >= std::max<Index>(grain, 1)) count_ *= 2;
  }
  Index size() const { return count_; }
  Range operator[](Index task) const {
    return {items_ * task / count_, items_ * (task + 1) / count_};
  }

 private:
  Index items_, count_ = 1;
};

// Calls body(block) for consecutive blocks of at most `size` items, polling between them.
template <class Body>
void for_each_block(Range range, Index size, Body body) {
  for (Index begin = range.begin; begin < range.end; begin += size) {
    poll();
    body(Range{begin, std::min(begin + size, range.end)});
  }
}

// How many threads a loop of `tasks` would use here: 1 inside another parallel loop.
int worker_count(Index tasks);

// Runs work(task, worker) for each task, then finish(task, worker), if given, on the same worker
// and in task order. The exception of the lowest failing task is rethrown.
using Task = std::function<void(Index task, int worker)>;
void run_tasks(Index tasks, const Task& work, const Task& finish = {});

template <class Body>
void parallel_for(Index tasks, Body body) {
  run_tasks(tasks, [&](Index task, int) { body(task); });
}

// Each worker holds one State from make(), reused across its tasks: work(state, task) fills it, and
// merge(state), called in task order and never concurrently, adds it to the caller's total.
template <class Make, class Work, class Merge>
void parallel_reduce(Index tasks, Make make, Work work, Merge merge) {
  std::vector<std::optional<decltype(make())>> states(worker_count(tasks));
  run_tasks(
      tasks,
      [&](Index task, int worker) {
        if (!states[worker]) states[worker].emplace(make());
        work(*states[worker], task);
      },
      [&](Index, int worker) { merge(*states[worker]); });
}

}  // namespace suffice
