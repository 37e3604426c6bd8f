// The way into hotfix.lua, which is compiled only when a script first uses one of its functions.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/lua/state/environment.h"

namespace zmeta::lua::xlua {

// Pushes one of our own chunks as a function, or raises.
void LoadOwnChunk(lua_State* L, std::span<const uint8_t> source, const char* name);

int Hotfix(lua_State* L, Environment& environment);
int HotfixEx(lua_State* L, Environment& environment);
int BaseOfObject(lua_State* L, Environment& environment);

// Runs the fixes of the finalizers that have run since the last call.
void TickHotfixes(lua_State* L);

}  // namespace zmeta::lua::xlua
