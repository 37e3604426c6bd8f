// What the seam's Windows files share.
#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

// Other C++ libraries take a narrow path to be in the ANSI code page: see windows_paths.cc.
#ifndef __GLIBCXX__
#error "On Windows zmeta needs MinGW-w64 with libstdc++"
#endif

namespace zmeta::windows {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

[[noreturn]] inline void Fail(const std::string& subject, DWORD error = GetLastError()) {
  throw std::system_error(static_cast<int>(error), std::system_category(), subject);
}

[[noreturn]] inline void FailOn(const std::filesystem::path& path, DWORD error = GetLastError()) {
  Fail(path.string(), error);
}

// Opens a file or a folder, and keeps nobody from using, renaming or removing it.
inline Handle Open(const std::filesystem::path& path, DWORD access, DWORD disposition) {
  HANDLE handle =
      CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, disposition, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (handle == INVALID_HANDLE_VALUE) FailOn(path);
  return Handle(handle);
}

}  // namespace zmeta::windows
