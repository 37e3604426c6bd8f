#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

namespace zmeta {

// A part of a file. It may start at any byte.
struct FileRange {
  static constexpr uint64_t kToTheEnd = UINT64_MAX;

  uint64_t offset = 0;
  uint64_t length = kToTheEnd;
};

// A read-only mapping of a regular file, or of a part of one. It survives the file's being renamed
// over or removed, but not its being cut short in place.
class MappedFile {
 public:
  // Both throw std::system_error, whose message names the file. The code is
  // std::errc::result_out_of_range if the range does not lie within it.
  explicit MappedFile(const std::filesystem::path& path, FileRange range = {});
  // The descriptor stays the caller's, who may close it at once.
  MappedFile(int descriptor, FileRange range);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::span<const uint8_t> bytes() const {
    return {static_cast<const uint8_t*>(start_) + lead_, size_ - lead_};
  }

 private:
  // Returns an errno value, or 0.
  int Map(int descriptor, FileRange range);

  void* start_ = nullptr;
  size_t size_ = 0;
  size_t lead_ = 0;  // A mapping starts at a page, this far before the range.
};

}  // namespace zmeta
