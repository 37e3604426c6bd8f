// What a sandbox's limits need of Lua, so that no script runs out of their sight.
#pragma once

#include "runtime/lua/vm/slot.h"

namespace zmeta::lua::vm {

// Lua turns hooks off inside a hook and inside a finalizer.
inline void AllowHooks(lua_State* L) { L->allowhook = 1; }

// Raises the message, and calls no message handler. It may be called in a hook, where a coroutine
// that died would go on to run its <close> variables with hooks off.
[[noreturn]] inline void Abort(lua_State* L, const char* message) {
  AllowHooks(L);
  lua_pushstring(L, message);
  luaD_throw(L, LUA_ERRRUN);
}

// The string becomes the error of a failed allocation. It must be anchored.
inline void SetMemoryMessage(lua_State* L, Slot string) { G(L)->memerrmsg = tsvalue(string.raw()); }

inline size_t AllocatedBytes(lua_State* L) { return gettotalbytes(G(L)); }

// The size that Lua gives a stack which has overflowed, to have room for the error.
inline constexpr size_t kMostStackValues = LUAI_MAXSTACK;
inline constexpr size_t kOverflowedStackBytes =
    (kMostStackValues + 200 + EXTRA_STACK) * sizeof(StackValue);

// Whether no function is running in the state.
inline bool IsIdle(lua_State* L) {
  const lua_State* main = G(L)->mainthread;
  return G(L)->running == main && main->ci == &main->base_ci;
}

}  // namespace zmeta::lua::vm
