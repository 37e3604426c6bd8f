// Lua tables and functions that C# holds, as ZLua.LuaTable and ZLua.LuaFunction.
//
// Each is a ZLua.LuaRequest: an ordinary delegate into a C closure that has the value as an
// upvalue. So it lives, dies and fails as any callback does, and C# needs no finalizer.
// runtime/managed/LuaReference.cs is the other side.
#pragma once

#include "runtime/lua/converter.h"

namespace zmeta::lua {

// LUA_TTABLE or LUA_TFUNCTION for those two classes, else LUA_TNONE.
int HeldLuaType(std::string_view class_name);
inline int HeldLuaType(const TypeBinding& type) {
  return type.kind == TypeKind::Class ? HeldLuaType(type.definition_name()) : LUA_TNONE;
}

const Converter& NewHolderConverter(Environment& environment, TypeBinding& type, int lua_kind);

// Leaves a request for the globals where ZLua.LuaReference, which has that token, looks for it.
void HandOverGlobals(Environment& environment, lua_State* L, uint32_t token);

// Makes a request for the value. `requests` converts to ZLua.LuaRequest.
void NewRequest(const Converter& requests, lua_State* L, int index, Object** result);
// Pushes the value of one of this state's requests, or nothing.
bool PushRequested(Environment& environment, lua_State* L, Handle request);

}  // namespace zmeta::lua
