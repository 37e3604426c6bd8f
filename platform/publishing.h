// What it takes to replace files so that neither a crash nor a second writer can damage them.
// Failures are std::system_error, whose message names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace zmeta {

// Waits until no other FolderLock holds the folder. The lock ends with the process at the latest,
// and leaves nothing in the folder.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

// Fails if anything, even a link, already has that name.
void WriteNewFile(const std::filesystem::path& path, std::span<const uint8_t> bytes);

// Returns once a file's bytes, or a folder's entries, are on the disk.
void SyncToDisk(const std::filesystem::path& path);

}  // namespace zmeta
