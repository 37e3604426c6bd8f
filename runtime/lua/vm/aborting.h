// What a sandbox's limits need of Lua, so that no script runs out of their sight.
#pragma once

#include "runtime/lua/vm/slot.h"

namespace zmeta::lua::vm {

// Lua turns hooks off inside a hook and inside a finalizer.
inline void AllowHooks(lua_State* L) { L->allowhook = 1; }

// Raises the value on top of the stack, and calls no message handler. It may be called in a hook: a
// coroutine that died there would otherwise run its <close> variables with hooks off.
[[noreturn]] inline void Abort(lua_State* L) {
  AllowHooks(L);
  luaD_throw(L, LUA_ERRRUN);
}

// The string becomes the error of a failed allocation. It must be anchored.
inline void SetMemoryMessage(lua_State* L, Slot string) { G(L)->memerrmsg = tsvalue(string.raw()); }

inline size_t AllocatedBytes(lua_State* L) { return gettotalbytes(G(L)); }

// Whether no function is running in the state.
inline bool IsIdle(lua_State* L) {
  const lua_State* main = G(L)->mainthread;
  return G(L)->running == main && main->ci == &main->base_ci;
}

}  // namespace zmeta::lua::vm
