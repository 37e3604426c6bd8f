#include "builder/writer/replace_file.h"

#include <algorithm>
#include <random>
#include <string>
#include <system_error>

#include "platform/mapped_file.h"
#include "platform/publishing.h"

namespace zmeta::writer {
namespace {

namespace fs = std::filesystem;

bool Holds(const fs::path& path, std::span<const uint8_t> bytes) {
  try {
    const MappedFile old(path);
    return std::equal(bytes.begin(), bytes.end(), old.bytes().begin(), old.bytes().end());
  } catch (const std::system_error&) {
    return false;
  }
}

}  // namespace

void ReplaceFileWith(const fs::path& path, std::span<const uint8_t> bytes) {
  if (Holds(path, bytes)) return;
  const fs::path folder = fs::absolute(path).parent_path();
  // Builds into other folders of plans may be writing here too.
  fs::path temporary = path;
  temporary += "." + std::to_string(std::random_device()()) + ".tmp";
  try {
    fs::create_directories(folder);
    WriteNewFile(temporary, bytes);
    SyncToDisk(temporary);
    RenameOver(temporary, path);
  } catch (const std::system_error& error) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    throw std::system_error(error.code(), path.string());
  }
  SyncToDisk(folder);
}

}  // namespace zmeta::writer
