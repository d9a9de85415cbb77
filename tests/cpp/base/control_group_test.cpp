#include "base/control_group.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>

#include "support.hpp"

namespace suffice {

TEST_CASE("The memory limit is the least of a control group's and its ancestors'") {
  namespace fs = std::filesystem;
  const fs::path root = fs::temp_directory_path() / std::to_string(std::random_device()());
  const auto write = [&](const char* name, const char* text) {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  };
  const auto limit = [&](const char* membership) {
    write("membership", membership);
    return control_group_limit((root / "membership").string(), root.string());
  };
  write("job/memory.max", "2000\n");
  write("job/step/memory.max", "max\n");
  write("memory/memory.limit_in_bytes", "3000\n");
  write("memory/job/memory.limit_in_bytes", "9223372036854771712\n");

  CHECK(limit("0::/job/step\n") == 2000);
  CHECK(limit("5:cpu:/other\n4:memory,hugetlb:/job\n") == 3000);
  CHECK(limit("4:memory:/not/mounted/here\n") == 3000);
  CHECK(std::isinf(limit("0::/\n")));
  CHECK(std::isinf(limit("junk")));
  fs::remove_all(root);
}

}  // namespace suffice
