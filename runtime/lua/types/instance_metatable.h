// The metatables of instances. A type's are made when its first instance is.
#pragma once

#include "runtime/lua/state/instance.h"

namespace zmeta::lua {

void PushNewInstanceMetatable(lua_State* L, TypeView& view, Form form);

// The __index and __newindex for members.
int IndexInstance(lua_State* L);
int AssignInstance(lua_State* L);

// Stores an indexer in the metatable on top of the stack, with the upvalues that those two need. So
// a dialect's own indexer may call them. It finds `extra` at kIndexerExtra.
void SetIndexer(lua_State* L, const char* key, lua_CFunction indexer, TypeView& view,
                void* extra = nullptr);
inline constexpr int kIndexerExtra = lua_upvalueindex(3);

}  // namespace zmeta::lua
