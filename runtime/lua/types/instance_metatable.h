// The metatables of instances. A type's are made when its first instance is.
#pragma once

#include "runtime/lua/state/instance.h"

namespace zmeta::lua {

void PushNewInstanceMetatable(lua_State* L, TypeView& view, Form form);

// The __index and __newindex for members.
int IndexInstance(lua_State* L);
int AssignInstance(lua_State* L);

// These store an indexer in the metatable on top of the stack, with the upvalues that those two
// need. A dialect's own indexer must leave every name to them, and has `extra` at kIndexerExtra.
void SetIndex(lua_State* L, lua_CFunction indexer, TypeView& view, void* extra = nullptr);
void SetNewIndex(lua_State* L, lua_CFunction indexer, TypeView& view, void* extra = nullptr);
inline constexpr int kIndexerExtra = 3;

}  // namespace zmeta::lua
