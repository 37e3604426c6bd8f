// C's files, by a path that may hold any letters. libzmeta uses no C++ stream, since streams would
// add a fifth to its size.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

namespace zmeta {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

// As fopen.
inline File OpenFile(const std::filesystem::path& path, const char* mode) {
#ifdef _WIN32
  return File(_wfopen(path.c_str(), std::filesystem::path(mode).c_str()));
#else
  return File(std::fopen(path.c_str(), mode));
#endif
}

}  // namespace zmeta
