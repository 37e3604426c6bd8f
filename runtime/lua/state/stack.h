// Lua's stack and registry, in the few ways in which the whole runtime uses them.
#pragma once

#include <lua.hpp>
#include <string>
#include <string_view>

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

inline void PushText(lua_State* L, std::string_view text) {
  lua_pushlstring(L, text.data(), text.size());
}
// For a temporary string. It takes the string's memory over, so that nothing leaks if Lua raises.
void PushOwnedText(lua_State* L, std::string&& text);

// The view's data() is null unless the value is a string. A number is not converted.
inline std::string_view ToText(lua_State* L, int index) {
  if (lua_type(L, index) != LUA_TSTRING) return {};
  size_t size = 0;
  const char* text = lua_tolstring(L, index, &size);
  return {text, size};
}

// Whether a table has the keys 1 to n and no others. `index` must be absolute.
bool IsSequence(lua_State* L, int index);

// With a value and then a table on top of the stack, does `table[key] = value`, and pops the table.
// `key` is an absolute index.
inline void StoreUnderKey(lua_State* L, int key) {
  lua_pushvalue(L, key);
  lua_pushvalue(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

// A Lua value that the registry keeps for the life of the state.
class RegistryRef {
 public:
  explicit operator bool() const { return reference_ != LUA_NOREF; }
  void Push(lua_State* L) const { lua_rawgeti(L, LUA_REGISTRYINDEX, reference_); }

  // Both pop the value. Set gives the first value, and Replace any later one.
  void Set(lua_State* L) { reference_ = luaL_ref(L, LUA_REGISTRYINDEX); }
  void Replace(lua_State* L) const { lua_rawseti(L, LUA_REGISTRYINDEX, reference_); }

  // Pushes the value. The first time, `make()` must push it. A finalizer that runs during `make()`
  // may have set the value by then, and that one is kept.
  template <typename Make>
  void PushOnce(lua_State* L, Make make) {
    if (!*this) [[unlikely]] {
      make();
      *this ? lua_pop(L, 1) : Set(L);
    }
    Push(L);
  }
  void PushTable(lua_State* L) {
    PushOnce(L, [L] { lua_newtable(L); });
  }

 private:
  int reference_ = LUA_NOREF;
};

}  // namespace zmeta::lua
