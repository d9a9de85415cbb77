#include "base/memory.hpp"

#include <algorithm>
#include <iomanip>

#include "base/control_group.hpp"
#include "base/message.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace suffice {
namespace {

double memory_limit() {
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

}  // namespace

void require_memory(double doubles, std::string_view job) {
  static const double limit = memory_limit();
  const double bytes = doubles * sizeof(double);
  if (bytes <= limit) return;
  fail<TooLarge>(job, " needs about ", std::fixed, std::setprecision(1), bytes / 1e9,
                 " GB of memory, but this machine has ", limit / 1e9, " GB.");
}

}  // namespace suffice
