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
  intptr_t handle_;
};

// Fails if anything, even a link, already has that name.
void WriteNewFile(const std::filesystem::path& path, std::span<const uint8_t> bytes);

// Whoever has `to` mapped keeps its old bytes. On Windows that can leave the old file behind, under
// a name with the extension of `from`, and it cannot be removed until it is unmapped.
void RenameOver(const std::filesystem::path& from, const std::filesystem::path& to);

// Returns once a file's bytes, or a folder's entries, are on the disk.
void SyncToDisk(const std::filesystem::path& path);

}  // namespace zmeta
