// What a sandbox's limits need of Lua, so that no script runs out of their sight.
#pragma once

#include "runtime/lua/vm/slot.h"
#include "runtime/lua/vm/thread_hook.h"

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

inline constexpr size_t kStackValueSize = sizeof(StackValue);

// Whether the block is the stack of any of the state's threads. It may walk the whole heap.
inline bool IsStack(lua_State* L, const void* block) {
  bool is_stack = false;
  ForEachThread(L, [&](const lua_State* thread) { is_stack |= thread->stack.p == block; });
  return is_stack;
}

// Whether no function is running in the state.
inline bool IsIdle(lua_State* L) {
  const lua_State* main = G(L)->mainthread;
  return G(L)->running == main && main->ci == &main->base_ci;
}

}  // namespace zmeta::lua::vm
