// A profile for people and for scripts.
#pragma once

#include <lua.hpp>
#include <string>
#include <vector>

#include "runtime/devtools/profiler/profile.h"

namespace zmeta::profiler {

// It outlives the profile, so that pushing it needs no object with a destructor.
class Report {
 public:
  Report() = default;
  explicit Report(const Profile& profile);

  // The totals and the top rows.
  const std::string& text() const { return text_; }
  // Pushes a zmeta.Profile, which the stubs describe.
  void Push(lua_State* L) const;

 private:
  void WriteText();

  std::vector<Row> rows_;  // Ranked, and each has its title as its name.
  uint64_t elapsed_nanoseconds_ = 0;
  Cost totals_;
  uint64_t to_csharp_ = 0;
  uint64_t to_lua_ = 0;
  std::string text_;
};

}  // namespace zmeta::profiler
