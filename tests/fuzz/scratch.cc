#include "tests/fuzz/scratch.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "tests/schema/file_editor.h"

namespace zmeta::fuzz {
namespace {

namespace fs = std::filesystem;

struct Folder {
  ~Folder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  const fs::path path = fs::temp_directory_path() / ("zmeta-fuzz-" + std::to_string(getpid()));
};

}  // namespace

fs::path SaveInput(std::string_view file_name, std::span<const uint8_t> bytes) {
  static const Folder folder;
  fs::remove_all(folder.path);
  fs::create_directories(folder.path);
  WriteBytes(folder.path / file_name, bytes);
  return folder.path / file_name;
}

void ReportFinding(std::string_view what) {
  std::fprintf(stderr, "finding: %s\n", std::string(what).c_str());
  std::abort();
}

}  // namespace zmeta::fuzz
