// The metatables of instances. A type's are made when its first instance is.
#pragma once

#include "runtime/lua/environment.h"

namespace zmeta::lua {

void PushNewInstanceMetatable(lua_State* L, Facade& facade, Form form);

// The __index and __newindex for members. A dialect's own indexer may call them, if SetIndexer put
// it into the metatable on top of the stack; it finds `extra` at kIndexerExtra.
int IndexInstance(lua_State* L);
int AssignInstance(lua_State* L);
void SetIndexer(lua_State* L, const char* key, lua_CFunction indexer, Facade& facade,
                void* extra = nullptr);
inline constexpr int kIndexerExtra = lua_upvalueindex(3);

inline void PushInstanceMetatable(lua_State* L, Facade& facade, Form form) {
  facade.metatables[form == Form::kObject ? 0 : 1].PushOnce(
      L, [&] { PushNewInstanceMetatable(L, facade, form); });
}

}  // namespace zmeta::lua
