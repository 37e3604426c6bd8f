#include "platform/publishing.h"

#ifdef _WIN32

#include <algorithm>
#include <string>

#include "platform/windows_api.h"

namespace zmeta {
namespace {

namespace fs = std::filesystem;

bool Move(const fs::path& from, const fs::path& to, DWORD flags = 0) {
  return MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH) != 0;
}

// Gives `file` an unused name like that of `model`, and returns it.
fs::path MoveAside(const fs::path& file, const fs::path& model) {
  for (int number = 0;; ++number) {
    fs::path aside = model;
    aside.replace_extension(std::to_string(number) + model.extension().string());
    if (Move(file, aside)) return aside;
    if (GetLastError() != ERROR_ALREADY_EXISTS) windows::FailOn(file);
  }
}

}  // namespace

// A folder cannot be locked, so a mutex is named after its identity.
FolderLock::FolderLock(const fs::path& folder) {
  const windows::Handle opened = windows::Open(folder, 0, OPEN_EXISTING);
  BY_HANDLE_FILE_INFORMATION identity;
  if (!GetFileInformationByHandle(opened.get(), &identity)) windows::FailOn(folder);
  const std::string name = "Global\\zmeta-" + std::to_string(identity.dwVolumeSerialNumber) + '-' +
                           std::to_string(identity.nFileIndexHigh) + '-' +
                           std::to_string(identity.nFileIndexLow);
  windows::Handle mutex(CreateMutexA(nullptr, FALSE, name.c_str()));
  if (!mutex || WaitForSingleObject(mutex.get(), INFINITE) == WAIT_FAILED) windows::FailOn(folder);
  handle_ = reinterpret_cast<intptr_t>(mutex.release());
}

FolderLock::~FolderLock() {
  const windows::Handle mutex(reinterpret_cast<HANDLE>(handle_));
  ReleaseMutex(mutex.get());
}

void WriteNewFile(const fs::path& path, std::span<const uint8_t> bytes) {
  const windows::Handle file = windows::Open(path, GENERIC_WRITE, CREATE_NEW);
  while (!bytes.empty()) {
    const auto size = static_cast<DWORD>(std::min<size_t>(bytes.size(), 1 << 30));
    DWORD written = 0;
    if (!WriteFile(file.get(), bytes.data(), size, &written, nullptr)) windows::FailOn(path);
    bytes = bytes.subspan(written);
  }
}

// Windows will not replace a file that is mapped, but will rename it.
void RenameOver(const fs::path& from, const fs::path& to) {
  if (Move(from, to, MOVEFILE_REPLACE_EXISTING)) return;
  const DWORD refusal = GetLastError();
  std::error_code unknown;
  if (!fs::is_regular_file(to, unknown)) windows::FailOn(to, refusal);
  const fs::path aside = MoveAside(to, from);
  if (!Move(from, to)) {
    const DWORD error = GetLastError();
    Move(aside, to);
    windows::FailOn(to, error);
  }
  DeleteFileW(aside.c_str());
}

void SyncToDisk(const fs::path& path) {
  if (fs::is_directory(path)) return;  // Each rename was written through.
  const windows::Handle file = windows::Open(path, GENERIC_WRITE, OPEN_EXISTING);
  if (!FlushFileBuffers(file.get())) windows::FailOn(path);
}

}  // namespace zmeta

#endif
