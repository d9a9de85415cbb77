#include "base/parallel.hpp"

#include <omp.h>

#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "base/message.hpp"

#if defined(_LIBGOMP_OMP_LOCK_DEFINED) && !defined(_WIN32)
#include <pthread.h>
#define SUFFICE_LIBGOMP_FORKS
#endif

namespace suffice {

using Clock = std::chrono::steady_clock;
constexpr auto poll_interval = std::chrono::milliseconds(50);

struct Call {
  explicit Call(const Context& settings) : context(settings) {}

  const Context context;
  const std::thread::id owner = std::this_thread::get_id();
  Clock::time_point next_poll = Clock::now() + poll_interval;
  std::atomic<bool> stopped{false}, metered{false};
  std::exception_ptr reason;  // written before `stopped` is set
  std::atomic<Index> done{0}, total{0};
};

namespace {

thread_local Call* current_call = nullptr;
thread_local bool inside_loop = false;

// When other processes hold the cores, a loop can wait milliseconds for a thread that is not
// running, and a fit has thousands of loops. So after such a stall, tasks run on the calling thread
// for a while, which keeps stalls to a small share of the time.
thread_local Clock::time_point serial_until;

void note_stall(Clock::duration lost) {
  if (lost < std::chrono::microseconds(500)) return;
  serial_until =
      Clock::now() + std::min<Clock::duration>(20 * lost, std::chrono::milliseconds(200));
}

#ifdef SUFFICE_LIBGOMP_FORKS
// A forked child would wait for ever on libgomp's pool, whose threads it does not inherit.
// Releasing the pool first lets parent and child each start a new one.
[[maybe_unused]] const int fork_handler =
    pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);
#endif

// Asks the monitor if it is time to, and returns whether the call has been stopped.
bool stop_requested() noexcept {
  Call* call = current_call;
  if (!call || !call->context.monitor) return false;
  if (call->stopped) return true;
  if (std::this_thread::get_id() != call->owner || Clock::now() < call->next_poll) return false;
  current_call = nullptr;  // a monitor that uses the library makes a call of its own
  try {
    if (!call->context.monitor({call->done, call->total})) throw Cancelled();
  } catch (...) {
    call->reason = std::current_exception();
    call->stopped = true;
  }
  current_call = call;
  call->next_poll = Clock::now() + poll_interval;
  return call->stopped;
}

// Spins briefly, then sleeps. The calling thread keeps serving the monitor while it waits.
template <class Condition>
void wait_until(Condition ready) {
  for (Index spins = 0; !ready(); ++spins) {
    stop_requested();
    if (spins < 2000) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(50));
    }
  }
}

class Loop {
 public:
  Loop(Range tasks, const Task& work, const Task& finish)
      : tasks_(tasks.end),
        work_(work),
        finish_(finish),
        next_(tasks.begin),
        turn_(tasks.begin),
        failed_task_(tasks.end) {}

  void run(int worker) noexcept {
    Call* const outer = std::exchange(current_call, call_);
    inside_loop = true;
    ++busy_;
    const Clock::time_point start = Clock::now();
    for (Index task = next_++; task < failed_task_; task = next_++) run_one(task, worker);
    worked_ += (Clock::now() - start).count();
    --busy_;
    if (worker == 0) wait_until([&] { return busy_ == 0; });
    inside_loop = false;
    current_call = outer;
  }

  Clock::duration worked() const { return Clock::duration(worked_); }

  void rethrow() const {
    if (failed_task_ < tasks_) std::rethrow_exception(failure_);
  }

 private:
  void run_one(Index task, int worker) noexcept {
    try {
      poll();
      work_(task, worker);
      if (!finish_) return;
      wait_until([&] { return turn_ == task || failed_task_ < task; });
      if (turn_ != task) return;
      finish_(task, worker);
      ++turn_;
    } catch (...) {
      const std::lock_guard<std::mutex> lock(mutex_);
      if (task > failed_task_) return;
      failure_ = std::current_exception();
      failed_task_ = task;
    }
  }

  const Index tasks_;
  const Task &work_, &finish_;
  Call* const call_ = current_call;
  std::atomic<Index> next_, turn_, busy_{0}, failed_task_;
  std::atomic<Clock::rep> worked_{0};
  std::mutex mutex_;
  std::exception_ptr failure_;
};

}  // namespace

ContextScope::ContextScope(const Context& context) {
  if (context.threads < 0) fail("threads must not be negative, but is ", context.threads, ".");
  if (current_call) return;
  call_ = std::make_unique<Call>(context);
  current_call = call_.get();
}

ContextScope::~ContextScope() {
  if (call_) current_call = nullptr;
}

void poll() {
  if (stop_requested()) std::rethrow_exception(current_call->reason);
}

ProgressMeter::ProgressMeter(Index total) {
  if (!current_call || current_call->metered.exchange(true)) return;
  call_ = current_call;
  call_->done = 0;
  call_->total = total;
}

ProgressMeter::~ProgressMeter() {
  if (call_) call_->metered = false;
}

void ProgressMeter::advance(Index steps) {
  if (call_) call_->done += steps;
  poll();
}

int worker_count(Index tasks) {
  if (inside_loop || tasks <= 1) return 1;
  const int asked = current_call ? current_call->context.threads : 0;
  return static_cast<int>(std::min<Index>(tasks, asked > 0 ? asked : omp_get_max_threads()));
}

void run_tasks(Index tasks, const Task& work, const Task& finish) {
  const int workers = worker_count(tasks);
  Index task = 0;
  for (; task < tasks && (workers == 1 || Clock::now() < serial_until); ++task) {
    if (task > 0) poll();
    work(task, 0);
    if (finish) finish(task, 0);
  }
  if (task == tasks) return;
  Loop loop({task, tasks}, work, finish);
  const Clock::time_point start = Clock::now();
#pragma omp parallel num_threads(workers)
  loop.run(omp_get_thread_num());
  note_stall(Clock::now() - start - loop.worked());
  loop.rethrow();
  poll();
}

}  // namespace suffice
