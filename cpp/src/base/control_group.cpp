#include "base/control_group.hpp"

#include <algorithm>
#include <fstream>
#include <limits>

namespace suffice {

// Each line of `membership` is "number:controllers:path". Version 2 has no controllers there.
double control_group_limit(const std::string& membership, const std::string& root) {
  double least = std::numeric_limits<double>::infinity();
  std::ifstream lines(membership);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t first = line.find(':'), second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = "," + line.substr(first + 1, second - first - 1) + ",";
    const bool unified = controllers == ",,";
    if (!unified && controllers.find(",memory,") == std::string::npos) continue;
    // Any ancestor may set a limit. A container sees its own group as the root.
    for (std::string group = line.substr(second + 1);; group.erase(group.rfind('/'))) {
      std::ifstream file(unified ? root + group + "/memory.max"
                                 : root + "/memory" + group + "/memory.limit_in_bytes");
      if (double bytes = 0; file >> bytes) least = std::min(least, bytes);
      if (group.find('/') == std::string::npos) break;
    }
  }
  return least;
}

}  // namespace suffice
