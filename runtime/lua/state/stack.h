// Lua's stack, in the few ways in which the whole runtime uses it.
#pragma once

#include <string>
#include <string_view>

#include "runtime/lua/state/anchor.h"

namespace zmeta::lua {

// The arguments of __index and __newindex. Other metamethods have the first too.
inline constexpr int kSelf = 1;
inline constexpr int kKey = 2;
inline constexpr int kValue = 3;

// Where on the stack the values of a call lie.
struct Arguments {
  int end() const { return first + count; }

  int receiver;  // Only an instance method reads it.
  int first;
  int count;
};

// Throws unless there is room for that many more Lua values, and room on the C stack to recurse.
void ReserveStack(lua_State* L, int count);

// As lua_settop, for a function that is nearly always given that many arguments.
inline void SetCount(lua_State* L, int count) {
  if (vm::Count(L) != count) lua_settop(L, count);
}

inline void PushText(lua_State* L, std::string_view text) {
  lua_pushlstring(L, text.data(), text.size());
}
// For a temporary string. It takes the string's memory over, so that nothing leaks if Lua raises.
void PushOwnedText(lua_State* L, std::string&& text);

// The view's data() is null unless the value is a string. A number is not converted.
inline std::string_view ToText(vm::Slot value) {
  return value.is_string() ? value.text() : std::string_view();
}
inline std::string_view ToText(lua_State* L, int index) { return ToText(vm::At(L, index)); }

// With a value and then a table on top of the stack, does `table[key] = value`, and pops the table.
// `key` is an absolute index.
inline void StoreUnderKey(lua_State* L, int key) {
  lua_pushvalue(L, key);
  lua_pushvalue(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

}  // namespace zmeta::lua
