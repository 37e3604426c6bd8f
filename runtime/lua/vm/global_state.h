// What the patch adds to a Lua state as a whole.
#pragma once

#include "runtime/lua/vm/private_headers.h"

namespace zmeta::lua::vm {

// As luaL_newstate, with another allocator.
inline lua_State* NewState(lua_Alloc allocator, void* context) {
  return luai_newstate(allocator, context);
}

// False for a state that another copy of Lua 5.4 made, on which nothing else in this folder is
// safe.
inline bool IsOurs(lua_State* L) { return G(L)->ident == lua_ident; }

// The innermost of the state's threads that are being resumed or closed, or else its main thread.
inline lua_State* RunningThread(lua_State* L) { return G(L)->running; }

// One pointer that all the state's threads share. It starts as null.
inline void*& OwnerOf(lua_State* L) { return G(L)->owner; }

}  // namespace zmeta::lua::vm
