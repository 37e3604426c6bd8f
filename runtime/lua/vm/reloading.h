// What a reload needs and Lua's `debug` library lacks. These are lua_CFunctions that never throw,
// and devtools/reload/reload_code.lua describes their arguments and results.
#pragma once

#include <lua.hpp>

namespace zmeta::lua::vm {

// The facts of a function's code, in code_facts.cc.
int IdentifyCode(lua_State* L);
int DescribeCode(lua_State* L);
int CopyCode(lua_State* L);

// Searches of the whole heap, and the change of code itself, in code_swap.cc.
int FindNewer(lua_State* L);
int FindOfSameChunk(lua_State* L);
int FindHolders(lua_State* L);
int SwapCode(lua_State* L);

}  // namespace zmeta::lua::vm
