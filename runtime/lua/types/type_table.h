// Type tables: a type's static side.
//
// A type table is empty. Its __index is a plain table of the closures, constants and metadata that
// scripts have named so far, so a warm `T.Method` enters no C function. That table's own __index
// asks the plan about everything else.
#pragma once

#include "runtime/lua/state/type_view.h"

namespace zmeta::lua {

// Makes what all type tables share.
void InstallTypeTables(Environment& environment, lua_State* L);

// Throws if the host lacks the type.
void PushTypeTable(Environment& environment, lua_State* L, Type& type);

// The __call that the plan's constructors give. Throws if there is none.
void PushPlannedConstructor(lua_State* L, TypeView& called);
void PushFullName(lua_State* L, const Type& type);

// A struct's `_default`.
int MakeDefault(lua_State* L, TypeView& view);

}  // namespace zmeta::lua
