// Refusing a job that cannot fit, before it allocates.
#include <algorithm>
#include <iomanip>
#include <limits>

#include "base/control_group.hpp"
#include "base/message.hpp"
#include "suffice/checks.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace suffice {
namespace {

double machine_limit() {
#ifdef _WIN32
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return static_cast<double>(status.ullTotalPhys);
#else
  const double physical = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  return std::min(physical, control_group_limit("/proc/self/cgroup", "/sys/fs/cgroup"));
#endif
}

// What `ulimit -v` and `ulimit -d` allow. A process may change it as it runs.
double process_limit() {
  double limit = std::numeric_limits<double>::infinity();
#ifndef _WIN32
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit given{}; getrlimit(resource, &given) == 0 && given.rlim_cur != RLIM_INFINITY)
      limit = std::min(limit, static_cast<double>(given.rlim_cur));
  }
#endif
  return limit;
}

}  // namespace

void require_memory(double doubles, std::string_view job) {
  const double bytes = doubles * sizeof(double);
  if (bytes <= 1e7) return;  // not worth a system call
  static const double machine = machine_limit();
  const double limit = std::min(machine, process_limit());
  if (bytes <= limit) return;
  fail<TooLarge>(
      job, " needs about ", std::fixed, std::setprecision(1), bytes / 1e9, " GB of memory, but ",
      limit < machine ? "this process may use " : "this machine has ", limit / 1e9, " GB.");
}

}  // namespace suffice
