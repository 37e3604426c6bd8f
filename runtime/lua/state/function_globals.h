// The table in which one function finds its globals, which Lua 5.1 calls its environment. Indices
// are absolute.
#pragma once

#include <lua.hpp>

namespace zmeta::lua {

// Both throw if stripped bytecode does not tell where the function keeps that table.

// Pushes nil for a function that uses no global.
void PushGlobalsOf(lua_State* L, int function);
// It changes no other function, except those that this one makes from now on.
void SetGlobalsOf(lua_State* L, int function, int globals);

}  // namespace zmeta::lua
