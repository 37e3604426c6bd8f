// Booleans, numbers and pointers between Lua's stack and C#'s memory.
#pragma once

#include <lua.hpp>
#include <type_traits>

#include "runtime/host/object_layout.h"

namespace zmeta::lua {

// Writes the value, extended, to the eight bytes at `word`, and returns that. Null if it is no T.
template <typename T>
[[gnu::always_inline]] inline void* ReadScalar(lua_State* L, int index, void* word) {
  const int type = lua_type(L, index);
  if constexpr (std::is_same_v<T, bool>) {
    if (type != LUA_TBOOLEAN) return nullptr;
    host::Store<int64_t>(word, lua_toboolean(L, index));
  } else if constexpr (std::is_pointer_v<T>) {
    if (type != LUA_TLIGHTUSERDATA && type != LUA_TNIL) return nullptr;
    host::Store<uint64_t>(word, reinterpret_cast<uintptr_t>(lua_touserdata(L, index)));
  } else if constexpr (std::is_floating_point_v<T>) {
    if (type != LUA_TNUMBER) return nullptr;
    host::Store(word, static_cast<T>(lua_tonumber(L, index)));
  } else {
    if (type != LUA_TNUMBER) return nullptr;
    int is_whole = 0;
    const lua_Integer number = lua_tointegerx(L, index, &is_whole);
    // Every integer makes the round trip through a 64-bit type, a negative one through ulong too.
    if (is_whole == 0 || static_cast<lua_Integer>(static_cast<T>(number)) != number) return nullptr;
    host::Store<int64_t>(word, number);
  }
  return word;
}

template <typename T>
[[gnu::always_inline]] inline void PushScalar(lua_State* L, const void* value) {
  if constexpr (std::is_same_v<T, bool>) {
    lua_pushboolean(L, host::Load<uint8_t>(value));
  } else if constexpr (std::is_pointer_v<T>) {
    lua_pushlightuserdata(L, host::Load<T>(value));
  } else if constexpr (std::is_floating_point_v<T>) {
    lua_pushnumber(L, host::Load<T>(value));
  } else {
    lua_pushinteger(L, static_cast<lua_Integer>(host::Load<T>(value)));
  }
}

}  // namespace zmeta::lua
