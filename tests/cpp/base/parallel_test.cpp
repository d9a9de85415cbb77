#include "base/parallel.hpp"

#include <atomic>
#include <numeric>

#include "support.hpp"

namespace suffice {

TEST_CASE("a reduction merges every task once, in order, on any number of threads") {
  std::vector<Index> expected(200);
  std::iota(expected.begin(), expected.end(), 0);
  for (const int threads : {1, 2, 7}) {
    const ContextScope scope({threads});
    std::vector<Index> order;
    parallel_reduce(
        200, [] { return Index{0}; }, [](Index& state, Index task) { state = task; },
        [&](Index state) { order.push_back(state); });
    CHECK(order == expected);
  }
}

TEST_CASE("the exception of the lowest failing task comes out") {
  const ContextScope scope({4});
  const Task failing = [](Index task, int) {
    if (task >= 13) fail("task ", task);
  };
  CHECK_THROWS_WITH_AS(run_tasks(100, failing), "task 13", InvalidArgument);
  CHECK_THROWS_WITH_AS(run_tasks(100, failing, [](Index, int) {}), "task 13", InvalidArgument);
}

TEST_CASE("a monitor sees progress and stops tasks that never end, even on other threads") {
  Progress seen;
  const ContextScope scope({3, [&](Progress progress) { return (seen = progress).done < 2; }});
  ProgressMeter meter(9);
  meter.advance(2);
  CHECK_THROWS_AS(parallel_for(3,
                               [](Index task) {
                                 while (task == 2) poll();
                               }),
                  Cancelled);
  CHECK(seen.total == 9);
}

TEST_CASE("a partition covers its items") {
  for (const Index items : {Index{0}, Index{5}, Index{1000}, Index{1} << 40}) {
    const Partition tasks(items, 7);
    Index next = 0;
    for (Index task = 0; task < tasks.size(); ++task)
      CHECK(std::exchange(next, tasks[task].end) == tasks[task].begin);
    CHECK(next == items);
  }
}

TEST_CASE("random streams are reproducible, distinct and standard") {
  CHECK(Random(1, 2).bits() == Random(1, 2).bits());
  CHECK(Random(1, 2).bits() != Random(2, 1).bits());
  const Matrix values = normal_matrix(100'000, 1);
  CHECK(std::abs(values.mean()) < 0.01);
  CHECK(std::abs(values.squaredNorm() / 100'000 - 1) < 0.015);
}

}  // namespace suffice
