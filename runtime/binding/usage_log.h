// Writes down each type and member that scripts use, for `zmeta link-xml`. docs/check.md has the
// format. A line is written at the first use, since a game is often killed and seldom closed.
#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

#include "platform/open_file.h"
#include "schema/model/types.h"

namespace zmeta {

class UsageLog {
 public:
  // Adds to the file, so that several runs build up one record. Throws, and leaves the file as it
  // is, if that holds something else.
  explicit UsageLog(const std::string& path);

  void Note(const Type& type);
  void Note(const Member& member);

 private:
  void NoteConstructors(std::span<const fb::GenericParameter> parameters, TypeList arguments);
  void WriteMember(const Type& owner, std::string_view key);
  void Write(std::string line);
  [[noreturn]] void FailToWrite() const;

  std::string path_;
  File file_;
  std::set<std::string> lines_;
};

}  // namespace zmeta
