// The functions of Lua's libraries that a sandbox has only behind a check. Most of them could work
// for hours within one instruction, so their work is counted first.
#pragma once

#include <lua.hpp>

namespace zmeta::lua {

// Replaces each with a closure that checks its arguments, and then runs it.
void InstallCheckedFunctions(lua_State* L);

}  // namespace zmeta::lua
