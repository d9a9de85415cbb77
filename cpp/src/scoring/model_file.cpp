// Reading a model file, and replacing one atomically.
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include "scoring/size_limit.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace suffice {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

void require(bool success) {
  if (!success) throw std::system_error(errno ? errno : EIO, std::generic_category());
}

File open_file(const fs::path& path, const char* mode) {
#ifdef _WIN32
  File file(_wfopen(path.c_str(), fs::path(mode).c_str()));
#else
  File file(std::fopen(path.c_str(), mode));
#endif
  require(file != nullptr);
  return file;
}

void write_to_disk(std::FILE* file, const std::string& text) {
  require(std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0);
#ifdef _WIN32
  require(_commit(_fileno(file)) == 0);
#else
  require(fsync(fileno(file)) == 0);
#endif
}

void replace(const fs::path& given, const std::string& text) {
  const fs::file_status old = fs::status(given);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    throw std::system_error(std::make_error_code(fs::is_directory(old) ? std::errc::is_a_directory
                                                                       : std::errc::not_supported));
  }
  const fs::path path = fs::is_symlink(given) ? fs::weakly_canonical(given) : given;
  std::random_device random;
  const fs::path temporary =
      path.parent_path() / message(".suffice-", std::hex, random(), random(), ".tmp");
  File file = open_file(temporary, "wb");
  try {
    if (fs::exists(old)) fs::permissions(temporary, old.permissions());
    write_to_disk(file.get(), text);
    require(std::fclose(file.release()) == 0);
    fs::rename(temporary, path);
  } catch (...) {
    file.reset();
    std::error_code ignored;
    fs::remove(temporary, ignored);
    throw;
  }
}

std::string read_all(const fs::path& path) {
  const std::uintmax_t size = fs::file_size(path);  // which refuses folders, pipes and devices
  require_readable_size(size);
  const File file = open_file(path, "rb");
  std::string text;
  text.reserve(static_cast<std::size_t>(size));
  char block[1 << 14];
  while (const std::size_t count = std::fread(block, 1, sizeof block, file.get())) {
    require_readable_size(text.append(block, count).size());
  }
  require(!std::ferror(file.get()));
  return text;
}

FileError file_error(const char* verb, const fs::path& path, const std::system_error& error) {
  // On Windows, streaming a path throws if the code page lacks one of its characters.
  const auto name = path.u8string();
  return {message("Cannot ", verb, " \"", std::string(name.begin(), name.end()),
                  "\": ", error.code().message(), "."),
          error.code()};
}

}  // namespace

void save(const Model& model, const fs::path& path) {
  try {
    replace(path, to_json(model));
  } catch (const std::system_error& error) {
    throw file_error("write", path, error);
  }
}

Model load(const fs::path& path) {
  try {
    return from_json(read_all(path));
  } catch (const std::system_error& error) {
    throw file_error("read", path, error);
  }
}

}  // namespace suffice
