// A profile as a file in speedscope's own format.
#pragma once

#include <string>

#include "platform/open_file.h"
#include "runtime/devtools/profiler/profile.h"

namespace zmeta::profiler {

class ProfileFile {
 public:
  // Throws if the file cannot be written, or if it holds something other than a profile.
  explicit ProfileFile(std::string path);

  // Closes the file too. Throws if either fails.
  void Write(const Profile& profile);

 private:
  [[noreturn]] void FailToWrite() const;

  std::string path_;
  File file_;
};

}  // namespace zmeta::profiler
