// Lua tables and functions that C# holds, as ZLua.LuaTable and ZLua.LuaFunction.
//
// C# holds the value through a "request": a ZLua.LuaRequest delegate for a C closure that has the
// value as an upvalue. So it lives, dies and fails as any callback does, and C# needs no finalizer.
// runtime/managed/LuaReference.cs is the other side.
#pragma once

#include "runtime/lua/values/converter.h"
#include "schema/model/ranking.h"

namespace zmeta::lua {

// `held` is what KindHeldBy says of the type.
const Converter& NewHolderConverter(Environment& environment, Type& type, LuaKind held);

// Leaves a request for the globals where ZLua.LuaReference, which has that token, looks for it.
void HandOverGlobals(Environment& environment, lua_State* L, uint32_t token);

// Makes a request for the value. `requests` converts to ZLua.LuaRequest.
void NewRequest(const Converter& requests, lua_State* L, int index, Object** result);
// Pushes the value that a request holds. It returns false if the request is not of this state.
bool PushRequested(Environment& environment, lua_State* L, Handle request);

}  // namespace zmeta::lua
