// Lua tables and functions as the LuaTable and LuaFunction of ZLua.dll, each of which is one small
// object with the id of a held value.
#pragma once

#include "runtime/lua/values/converter.h"
#include "schema/model/ranking.h"

namespace zmeta::lua {

// `held` is what KindHeldBy says of the type.
const Converter& NewHolderConverter(Environment& environment, Type& type, LuaKind held);

// The field of a class of ZLua.dll that the runtime knows by name.
host::FieldSummary RequireZLuaField(host::Host& host, host::Class* klass, const char* name);

// A class of Support.cs, and one of its methods. They throw if the Player lacks it.
host::Class* RequireOwnClass(host::Host& host, const char* name);
host::Callee PrepareOwnMethod(host::Host& host, const char* klass, const char* name,
                              uint32_t parameter_count);

}  // namespace zmeta::lua
