#include "platform/publishing.h"

#ifndef _WIN32

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace zmeta {
namespace {

[[noreturn]] void Fail(const std::filesystem::path& path, int descriptor = -1) {
  const int error = errno;
  if (descriptor >= 0) close(descriptor);
  throw std::system_error(error, std::generic_category(), path.string());
}

int Open(const std::filesystem::path& path, int flags) {
  const int descriptor = open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (descriptor < 0) Fail(path);
  return descriptor;
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder) {
  const int descriptor = Open(folder, O_RDONLY | O_DIRECTORY);
  while (flock(descriptor, LOCK_EX) != 0) {
    if (errno != EINTR) Fail(folder, descriptor);
  }
  handle_ = descriptor;
}

FolderLock::~FolderLock() { close(static_cast<int>(handle_)); }

void WriteNewFile(const std::filesystem::path& path, std::span<const uint8_t> bytes) {
  const int descriptor = Open(path, O_WRONLY | O_CREAT | O_EXCL);
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) Fail(path, descriptor);
    if (written > 0) bytes = bytes.subspan(static_cast<size_t>(written));
  }
  if (close(descriptor) != 0) Fail(path);
}

void RenameOver(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) Fail(to);
}

void SyncToDisk(const std::filesystem::path& path) {
  const int descriptor = Open(path, O_RDONLY);
  // Some file systems cannot sync a folder, and say so with EINVAL.
  if (fsync(descriptor) != 0 && errno != EINVAL) Fail(path, descriptor);
  close(descriptor);
}

}  // namespace zmeta

#endif
