// The names that scripts use, whatever they use them on. Any of them may be a C# member's.
#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace zmeta::check {

struct Mention {
  void Count(bool is_write) { ++(is_write ? blind_writes : reads); }

  uint32_t reads = 0;
  // Those into a value that is not known to be a Lua table.
  uint32_t blind_writes = 0;
  // A script gives that key to a Lua table. Such a table may fill an object, or stand in for one.
  bool is_key = false;
  // It is the text of a string, which may become a key or a type's name.
  bool is_text = false;
  // It is a step on the way to a type, as both names are in `CS.Game.Shop`.
  bool is_in_path = false;
};

using Mentions = std::unordered_map<std::string_view, Mention>;

}  // namespace zmeta::check
