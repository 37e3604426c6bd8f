// What a reload needs and Lua's `debug` library lacks. These are lua_CFunctions that never throw,
// and module/reload_code.lua describes their arguments and results.
#pragma once

#include <lua.hpp>

namespace zmeta::lua::vm {

// The facts of a function's code, in code_facts.cc.
[[gnu::cold]] int IdentifyCode(lua_State* L);
[[gnu::cold]] int DescribeCode(lua_State* L);
[[gnu::cold]] int CopyCode(lua_State* L);

// Searches of the whole heap, and the change of code itself, in code_swap.cc.
[[gnu::cold]] int FindNewer(lua_State* L);
[[gnu::cold]] int FindOfSameChunk(lua_State* L);
[[gnu::cold]] int FindHolders(lua_State* L);
[[gnu::cold]] int SwapCode(lua_State* L);

}  // namespace zmeta::lua::vm
