// What `require "zmeta"` gives. docs/memory.md and docs/lua.md describe its functions.
#pragma once

#include "runtime/lua/zlua/library.h"

namespace zmeta::lua {

void PreloadModule(Environment& environment, lua_State* L);

LibraryFunction CollectCycles, ListHeld, Reload;

int StartDebugger(lua_State* L, Environment& environment);
int StopDebugger(lua_State* L, Environment& environment);
int StartProfiler(lua_State* L, Environment& environment);
int StopProfiler(lua_State* L, Environment& environment);

}  // namespace zmeta::lua
