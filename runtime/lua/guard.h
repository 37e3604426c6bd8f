// The border between C++ exceptions and Lua errors.
//
// Our code fails by throwing, and a guard turns that into a Lua error once the frames are unwound.
// Lua itself raises by longjmp, whenever it allocates or runs a script. So no object with a
// destructor may be alive across such a call.
#pragma once

#include <exception>
#include <lua.hpp>
#include <string>

namespace zmeta::lua {

void KeepError(const std::exception& error) noexcept;
int RaiseKeptError(lua_State* L);

template <typename Body>
[[gnu::always_inline]] inline int Guard(lua_State* L, Body body) {
  try {
    return body();
  } catch (const std::exception& error) {
    KeepError(error);
  }
  return RaiseKeptError(L);
}

inline constexpr int kContextUpvalue = 1;

template <typename Context>
Context& ContextOf(lua_State* L, int (* /*function*/)(lua_State*, Context&),
                   int index = lua_upvalueindex(kContextUpvalue)) {
  return *static_cast<Context*>(lua_touserdata(L, index));
}

// The lua_CFunction for an `int Function(lua_State*, Context&)`.
template <auto kFunction>
int Entry(lua_State* L) {
  return Guard(L, [L] { return kFunction(L, ContextOf(L, kFunction)); });
}

// Any further upvalues are taken from the top of the stack.
template <auto kFunction, typename Context>
void PushClosure(lua_State* L, Context& context, int further_upvalues = 0) {
  static_assert(std::is_same_v<decltype(ContextOf(L, kFunction)), Context&>);
  lua_pushlightuserdata(L, &context);
  if (further_upvalues > 0) lua_insert(L, -1 - further_upvalues);
  lua_pushcclosure(L, Entry<kFunction>, 1 + further_upvalues);
}

// Into the table on top of the stack.
template <auto kFunction, typename Context>
void SetClosure(lua_State* L, const char* key, Context& context) {
  PushClosure<kFunction>(L, context);
  lua_setfield(L, -2, key);
}

// Takes the string's memory away, so that nothing is lost if Lua raises.
void PushText(lua_State* L, std::string&& text);

inline void PushView(lua_State* L, std::string_view text) {
  lua_pushlstring(L, text.data(), text.size());
}

// Empty unless the value is a string. Never converts a number in place.
inline std::string_view ToView(lua_State* L, int index) {
  if (lua_type(L, index) != LUA_TSTRING) return {};
  size_t size = 0;
  const char* text = lua_tolstring(L, index, &size);
  return {text, size};
}

// Throws unless there is room for that many more Lua values, and for recursion.
void ReserveStack(lua_State* L, int slots);

// A Lua value that the registry keeps for the life of the state.
class Kept {
 public:
  explicit operator bool() const { return reference_ != LUA_NOREF; }
  void Push(lua_State* L) const { lua_rawgeti(L, LUA_REGISTRYINDEX, reference_); }
  // Both pop the value.
  void Keep(lua_State* L) { reference_ = luaL_ref(L, LUA_REGISTRYINDEX); }
  void Replace(lua_State* L) const { lua_rawseti(L, LUA_REGISTRYINDEX, reference_); }

  // Pushes what `make()` pushed the first time. A finalizer may get there during it, and then wins.
  template <typename Make>
  void PushOnce(lua_State* L, Make make) {
    if (!*this) {
      make();
      *this ? lua_settop(L, -2) : Keep(L);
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
