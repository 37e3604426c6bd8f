// Writes down each type and member that scripts use, for `zmeta link-xml`. docs/check.md has the
// format. A line is written at the first use, since a game is often killed and seldom closed.
#pragma once

#include <fstream>
#include <set>
#include <string>

#include "runtime/binding/bindings.h"

namespace zmeta {

class UsageLog {
 public:
  // Adds to the file, so that several runs build up one record.
  explicit UsageLog(const std::string& path);

  void Note(const TypeBinding& type);
  void Note(const MemberBinding& member);

 private:
  void Write(std::string line);

  std::string path_;
  std::ofstream file_;
  std::set<std::string> lines_;
};

}  // namespace zmeta
