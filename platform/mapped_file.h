#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

namespace zmeta {

// A read-only mapping of a whole regular file. It survives the file's being renamed over or
// removed, but not its being cut short in place.
class MappedFile {
 public:
  // Throws std::system_error, whose message names the file.
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::span<const uint8_t> bytes() const { return {static_cast<const uint8_t*>(start_), size_}; }

 private:
  void* start_ = nullptr;
  size_t size_ = 0;
};

}  // namespace zmeta
